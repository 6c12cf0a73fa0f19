//! Command lines that are shown for the user to copy.

use std::borrow::Cow;
use std::path::Path;

use toolvet_core::secret::Safe;

/// One word for a POSIX shell.
pub fn quote(word: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./:=@+,".contains(&byte);
    match !word.is_empty() && word.bytes().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")).into(),
    }
}

#[derive(Clone, Default)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// `start` is ours, and is not quoted.
    pub fn new(start: &str) -> Self {
        Self(vec![start.into()])
    }

    pub fn flag(mut self, flag: &str, is_given: bool) -> Self {
        self.0.extend(is_given.then(|| flag.into()));
        self
    }

    /// The flag once for each value. With an empty flag they are positional.
    pub fn values(mut self, flag: &str, values: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        for value in values {
            let value = Safe::new(value.as_ref().to_string_lossy());
            let joint = if value.as_str().starts_with('-') { "=" } else { " " };
            self.0.push(format!("{flag}{}{}", if flag.is_empty() { "" } else { joint }, quote(value.as_str())));
        }
        self
    }
}

impl std::fmt::Display for CommandLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}
