//! Allow and deny lists, and the names and globs that most of them hold.

use aho_corasick::BuildError;
use rustc_hash::FxHashSet;

use super::globs::Globs;
use crate::text::fold;

#[derive(Default)]
pub(super) struct Lists<T> {
    pub allow: T,
    pub deny: T,
}

/// Entries and the names tested against them must be spelt the same way beforehand.
#[derive(Default)]
pub(super) struct Names {
    exact: FxHashSet<String>,
    globs: Globs,
    written_globs: Vec<String>,
}

impl Names {
    pub fn new(entries: impl IntoIterator<Item = String>, with_globs: bool) -> Result<Self, BuildError> {
        let (globs, exact): (Vec<String>, Vec<String>) =
            entries.into_iter().partition(|entry| with_globs && is_glob(entry));
        Ok(Self { exact: exact.into_iter().collect(), globs: Globs::new(&globs)?, written_globs: globs })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.exact.contains(name) || self.globs.any_matches(name)
    }

    /// Whether an entry is this very text, wildcards and all.
    pub fn has_exactly(&self, name: &str) -> bool {
        self.exact.contains(name) || self.written_globs.iter().any(|glob| glob == name)
    }

    pub fn len(&self) -> usize {
        self.exact.len() + self.globs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// A deny list also catches a name that is padded or spelt with look-alike letters.
pub(super) fn denied_spelling(name: &str) -> String {
    fold(name).trim().into()
}

/// The entry that matches this name and no other.
pub(super) fn escape_glob(name: &str) -> String {
    name.replace('\\', "\\\\").replace('*', "\\*").replace('?', "\\?")
}

pub(super) fn is_glob(entry: &str) -> bool {
    entry.contains(['*', '?', '\\'])
}
