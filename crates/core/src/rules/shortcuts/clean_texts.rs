//! A shortcut: texts in which nothing was found. A server's tools repeat their parameters, names and descriptions.

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::model::{Field, Role};
use crate::secret;

/// Most repeats are close together, and a bound keeps texts with equal hashes from making a lookup slow.
const MAX_TEXTS: usize = 7000;

/// It serves one client, since what is harmless among one client's tools may name a tool of another.
pub(super) struct CleanTextCache<'a>(FxHashSet<&'a str>);

impl<'a> CleanTextCache<'a> {
    pub fn for_artifacts(count: usize) -> Self {
        Self(FxHashSet::with_capacity_and_hasher(MAX_TEXTS.min(16 * count), FxBuildHasher))
    }

    /// Whether what the rules find in a text is the same wherever it stands. A label can make a secret of it.
    pub fn can_hold(field: &Field) -> bool {
        field.role == Role::Metadata
            && !(secret::label_counts_in_prose(field.text) && field.secret_context().label.is_some())
    }

    pub fn contains(&self, text: &str) -> bool {
        self.0.contains(text)
    }

    pub fn insert(&mut self, text: &'a str) {
        if self.0.len() == MAX_TEXTS {
            self.0.clear();
        }
        self.0.insert(text);
    }
}
