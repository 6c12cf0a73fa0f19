//! Allow and deny lists, and the names and globs that most of them hold.

use regex::{RegexSet, RegexSetBuilder};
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
    globs: Option<RegexSet>,
}

impl Names {
    pub fn new(entries: impl IntoIterator<Item = String>, with_globs: bool) -> Result<Self, regex::Error> {
        let (globs, exact): (Vec<String>, Vec<String>) =
            entries.into_iter().partition(|entry| with_globs && is_glob(entry));
        let compile = || RegexSetBuilder::new(globs.iter().map(|glob| expression(glob))).size_limit(1 << 28).build();
        Ok(Self { exact: exact.into_iter().collect(), globs: (!globs.is_empty()).then(compile).transpose()? })
    }

    pub fn contains(&self, name: &str) -> bool {
        self.exact.contains(name) || self.globs.as_ref().is_some_and(|globs| globs.is_match(name))
    }

    pub fn len(&self) -> usize {
        self.exact.len() + self.globs.as_ref().map_or(0, RegexSet::len)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

pub(super) fn is_glob(entry: &str) -> bool {
    entry.contains(['*', '?', '\\'])
}

/// Not globset's: that is for paths, where brackets and braces are special and `?` is one byte.
fn expression(glob: &str) -> String {
    let (mut out, mut chars) = (String::from("(?s)^"), glob.chars());
    while let Some(c) = chars.next() {
        match c {
            // As in a path, `**/` may stand for nothing.
            '*' if chars.as_str().starts_with("*/") && out.ends_with(['^', '/']) => {
                out += "(?:.*/)?";
                chars.nth(1);
            }
            '*' => out += ".*",
            '?' => out += ".",
            '\\' => out += &regex::escape(&chars.next().unwrap_or('\\').to_string()),
            _ => out += &regex::escape(&c.to_string()),
        }
    }
    out + "$"
}
