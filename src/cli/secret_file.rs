//! The file in which `fix --save-secrets` keeps what it takes out of configs, as lines that a shell can source.

use std::collections::BTreeMap;
use std::path::Path;

use super::shell::quote;
use toolvet_core::doc::{FileEncoding, Problem, decode};
use toolvet_fs::Rewrite;

pub struct SecretFile<'p> {
    path: &'p Path,
    /// `None` if it does not exist yet.
    bytes: Option<Vec<u8>>,
    text: String,
}

impl<'p> SecretFile<'p> {
    pub fn read(path: &'p Path) -> Result<Self, Problem> {
        let name = path.to_string_lossy();
        let bytes = path.symlink_metadata().is_ok().then(|| toolvet_fs::read(path, &name)).transpose()?;
        Ok(Self { path, text: decode(&name, bytes.clone().unwrap_or_default())?, bytes })
    }

    /// As the last line that sets it writes it.
    fn written(&self, variable: &str) -> Option<&str> {
        let lines = self.text.lines().map(|line| line.trim().trim_start_matches("export ").trim_start());
        lines.rev().find_map(|line| line.strip_prefix(variable)?.strip_prefix('='))
    }

    /// False if it gives the variable another value.
    pub fn can_hold(&self, variable: &str, value: &str) -> bool {
        let spellings = [quote(value).into_owned(), format!("'{value}'"), format!("\"{value}\"")];
        self.written(variable).is_none_or(|written| spellings.iter().any(|it| it == written))
    }

    /// A new file is readable by its owner alone.
    pub fn add(&self, secrets: &BTreeMap<String, String>) -> Result<(), Problem> {
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let missing = secrets.iter().filter(|(variable, _)| self.written(variable).is_none());
        let lines: String = missing.map(|(variable, value)| format!("{variable}={}{ending}", quote(value))).collect();
        let gap = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { ending };
        match &self.bytes {
            _ if lines.is_empty() => Ok(()),
            None => toolvet_fs::create(self.path, &lines),
            Some(old) => {
                let new = FileEncoding::of(old).encode(&format!("{}{gap}{lines}", self.text));
                toolvet_fs::rewrite(&[Rewrite { path: self.path, old, new: &new }])
            }
        }
    }
}
