//! Allow and deny lists, and the names and globs that most of them hold.

use globset::{GlobBuilder, GlobSet};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(super) struct Lists<T> {
    pub allow: T,
    pub deny: T,
}

/// Entries and the names tested against them must be spelt the same way beforehand.
#[derive(Default)]
pub(super) struct Names {
    exact: FxHashSet<String>,
    globs: GlobSet,
}

impl Names {
    pub fn new(entries: impl IntoIterator<Item = String>, with_globs: bool) -> Result<Self, globset::Error> {
        let (globs, exact): (Vec<String>, Vec<String>) =
            entries.into_iter().partition(|entry| with_globs && is_glob(entry));
        let globs: Result<Vec<_>, _> =
            globs.iter().map(|glob| GlobBuilder::new(&only_wildcards(glob)).backslash_escape(true).build()).collect();
        Ok(Self { exact: exact.into_iter().collect(), globs: GlobSet::new(globs?)? })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.exact.contains(name) || (!self.globs.is_empty() && self.globs.is_match(name))
    }

    pub fn len(&self) -> usize {
        self.exact.len() + self.globs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

pub(super) fn is_glob(entry: &str) -> bool {
    entry.contains(['*', '?', '\\'])
}

/// Only `*`, `?` and the backslash that escapes them are special: names hold brackets and braces.
fn only_wildcards(glob: &str) -> String {
    let mut out = String::new();
    let mut chars = glob.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => out.extend(['\\', chars.next().unwrap_or('\\')]),
            '[' | ']' | '{' | '}' => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}
