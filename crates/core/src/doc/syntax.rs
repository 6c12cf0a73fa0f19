//! The three syntaxes, and telling which one a file has.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// With comments and trailing commas, as editors accept it.
    Json,
    Yaml,
    Toml,
}

impl Syntax {
    pub fn from_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" | "jsonc" | "code-workspace" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            "toml" => Some(Self::Toml),
            _ => None,
        }
    }

    pub(super) fn from_content(text: &str) -> Self {
        // A minified file is one long line, and its first byte says enough.
        if text.starts_with('{') {
            return Self::Json;
        }
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("{");
        let is_key = |key: &str| key.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-. \"'".contains(&b));
        let is_table = first.strip_prefix('[').is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic()));
        if is_table || first.split_once('=').is_some_and(|(key, _)| is_key(key)) {
            Self::Toml
        } else if first.starts_with(['{', '[', '/']) {
            Self::Json
        } else {
            Self::Yaml
        }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "JSON",
            Self::Yaml => "YAML",
            Self::Toml => "TOML",
        })
    }
}
