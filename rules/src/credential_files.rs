//! The one list of files that hold credentials. `credential-files.yaml` explains its groups and its notation.

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CredentialFiles {
    pub certain: Vec<PathPattern>,
    pub dotenv: Vec<PathPattern>,
    pub likely: Vec<PathPattern>,
    pub possible: Vec<PathPattern>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathPattern(String);

impl CredentialFiles {
    pub fn all(&self) -> impl Iterator<Item = &PathPattern> {
        [&self.certain, &self.dotenv, &self.likely, &self.possible].into_iter().flatten()
    }

    /// Whether a file or folder with this name, in lower case, may hold credentials.
    pub fn includes_name(&self, name: &str) -> bool {
        self.all().any(|pattern| pattern.matches_name(name))
    }

    pub fn check(&self) -> Result<(), CredentialFileError> {
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "._-/* ".contains(c);
        for (index, pattern) in self.all().enumerate() {
            if !pattern.0.chars().all(is_allowed) || pattern.0.matches('*').count() > 1 || pattern.keyword().len() < 3 {
                return Err(CredentialFileError::Malformed(pattern.0.clone()));
            }
            if self.all().take(index).any(|earlier| earlier == pattern) {
                return Err(CredentialFileError::Repeated(pattern.0.clone()));
            }
        }
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum CredentialFileError {
    #[error("`{0}` must be a name in lower case, of three characters or more, with one `*` at most")]
    Malformed(String),
    #[error("`{0}` is listed twice")]
    Repeated(String),
}

impl PathPattern {
    /// A regular expression that finds any of these paths in a text that is in lower case.
    pub fn regex_for<'p>(patterns: impl IntoIterator<Item = &'p Self>) -> String {
        format!("(?:{})", patterns.into_iter().map(Self::regex).collect::<Vec<_>>().join("|"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A piece of text that every match holds.
    pub fn keyword(&self) -> &str {
        self.0
            .split(|c| c == '*' || (c == '/' && !self.is_unix_path()))
            .max_by_key(|part| part.len())
            .unwrap_or_default()
    }

    fn regex(&self) -> String {
        // The dot of `.aws` follows no letter, or `docs.aws.example` would match.
        let start = match self.0.chars().next() {
            Some('.') => r"\B",
            Some('/' | '*') => "",
            _ => r"\b",
        };
        let separator = if self.is_unix_path() { "/" } else { r"[/\\]+" };
        let body = self.0.trim_end_matches('/').replace('.', r"\.").replace('/', separator).replace('*', r"\w*");
        let inside = if self.0.ends_with('/') { r"(?:[/\\]+[\w.-]*\w)?" } else { "" };
        format!(r"{start}{body}\b{inside}")
    }

    fn is_unix_path(&self) -> bool {
        self.0.strip_prefix('/').is_some_and(|rest| rest.contains('/'))
    }

    fn matches_name(&self, name: &str) -> bool {
        let pattern = self.0.trim_end_matches('/');
        match pattern.split_once('*') {
            Some((start, end)) => name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
            None => name == pattern,
        }
    }
}
