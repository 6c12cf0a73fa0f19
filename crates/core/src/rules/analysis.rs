//! What the rules found.

use crate::finding::Hit;

#[derive(Default)]
pub struct Analysis<'a> {
    pub hits: Vec<Hit<'a>>,
    /// Every credential met, so that it can be masked wherever else it appears.
    pub secrets: Vec<&'a str>,
    /// Every text, outside the files of bundles, with a credential in it or with something that may be one.
    pub texts_to_mask: Vec<&'a str>,
}

impl Analysis<'_> {
    #[inline]
    pub(super) fn append(&mut self, mut other: Self) {
        self.hits.append(&mut other.hits);
        self.secrets.append(&mut other.secrets);
        self.texts_to_mask.append(&mut other.texts_to_mask);
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        self.append(other);
        self
    }
}
