//! A shortcut: texts in which nothing was found. A server's tools repeat their parameters, names and descriptions,
//! and skills carry copies of the same files.
//!
//! A text takes the place of any other with its slot, so no input can make a lookup slow.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::choice::Shortcuts;
use crate::doc::Node;
use crate::model::{Artifact, Field, Role};
use crate::secret;

/// Most repeats are close together, and a table that leaves the processor's cache costs more than it saves.
const MAX_SLOTS: usize = 1 << 12;

/// It serves one client, since what is harmless among one client's tools may name a tool of another.
pub(crate) struct CleanTextCache<'a> {
    is_in_use: bool,
    /// Most fields are a few bytes, which are compared as one number.
    short: Vec<u128>,
    long: Vec<&'a str>,
    /// Part of the hash of each long one. Most are new, and this smaller table says so.
    tags: Vec<u16>,
    /// It serves the copies of one file.
    holds_paragraphs: bool,
}

/// Where a text would be kept.
#[derive(Clone, Copy)]
pub(super) enum CacheKey<'a> {
    Short(u128),
    Long(u64, &'a str),
}

impl<'a> CacheKey<'a> {
    /// For a text that is metadata. Such a key may be looked up without asking whether the text can be kept.
    #[inline(always)]
    fn if_short(node: Node) -> Option<Self> {
        let (bytes, length) = node.packed_text(15)?;
        Some(Self::Short(bytes | (length as u128) << 120))
    }
}

impl<'a> CleanTextCache<'a> {
    pub(super) fn for_batch(mut batch: impl ExactSizeIterator<Item = &'a Artifact<'a>>, shortcuts: Shortcuts) -> Self {
        let count = batch.len();
        let copied = batch.next().filter(|first| first.is_file() && count > 1);
        let slots = MAX_SLOTS.min((16 * copied.map_or(count, |file| file.paragraphs().count())).next_power_of_two());
        Self::new(slots, copied.is_some(), shortcuts.clean_texts)
    }

    /// It keeps only metadata, so the artifacts may be of any kinds.
    pub fn for_metadata(artifact_count: usize) -> Self {
        Self::new(MAX_SLOTS.min((16 * artifact_count).next_power_of_two()), false, Shortcuts::in_use().clean_texts)
    }

    /// An empty one with half the slots.
    pub(super) fn smaller(&self) -> Self {
        Self::new(self.tags.len().div_ceil(2), self.holds_paragraphs, self.is_in_use)
    }

    fn new(slots: usize, holds_paragraphs: bool, is_in_use: bool) -> Self {
        // An unused slot holds the empty text, which is clean.
        Self { is_in_use, short: vec![0; slots], long: vec![""; slots], tags: vec![0; slots], holds_paragraphs }
    }

    /// Asks `is_clean` about each of the artifact's texts that is not known to be clean.
    pub fn check_others(&mut self, artifact: &Artifact<'a>, mut is_clean: impl FnMut(Field<'a>) -> bool) {
        self.each_unknown(artifact, |cache, field, key| {
            if let (true, Some(key)) = (is_clean(field), key) {
                cache.insert(key);
            }
        });
    }

    /// Visits each of the artifact's texts that is not known to be clean, with its key.
    #[inline(always)]
    pub(super) fn each_unknown(
        &mut self,
        artifact: &Artifact<'a>,
        mut visit: impl FnMut(&mut Self, Field<'a>, Option<CacheKey<'a>>),
    ) {
        let is_all_metadata = artifact.role == Role::Metadata && !artifact.is_configured;
        artifact.scalars().for_each(
            #[inline(always)]
            |node| {
                if !(is_all_metadata && CacheKey::if_short(node).is_some_and(|key| self.contains(key))) {
                    self.visit_if_unknown(artifact.field(node), &mut visit);
                }
            },
        );
    }

    #[inline(never)]
    fn visit_if_unknown(&mut self, field: Field<'a>, visit: impl FnOnce(&mut Self, Field<'a>, Option<CacheKey<'a>>)) {
        let key = if self.is_in_use { self.key(&field) } else { None };
        if !field.text.is_empty() && !key.is_some_and(|key| self.contains(key)) {
            visit(self, field, key);
        }
    }

    /// `None` if what the rules find in the text depends on where it stands. A label can make a secret of it.
    #[inline(always)]
    fn key(&self, field: &Field<'a>) -> Option<CacheKey<'a>> {
        let long = || CacheKey::Long(FxBuildHasher.hash_one(field.text.as_bytes()), field.text);
        if self.holds_paragraphs {
            let is_front_matter = field.node.document().is_in_front_matter(field.node.span().start);
            let has_label = field.secret_context().label.is_some();
            return (!is_front_matter && !has_label && !field.text.starts_with("---")).then(long);
        }
        let label_counts = secret::label_counts_in_prose(field.text);
        if field.role != Role::Metadata || (label_counts && field.secret_context().label.is_some()) {
            return None;
        }
        CacheKey::if_short(field.node).filter(|_| !label_counts).or_else(|| Some(long()))
    }

    #[inline(always)]
    pub(super) fn contains(&self, key: CacheKey) -> bool {
        match key {
            CacheKey::Short(text) => self.short[self.slot(key)] == text,
            CacheKey::Long(hash, text) => self.tags[self.slot(key)] == tag(hash) && self.long[self.slot(key)] == text,
        }
    }

    pub(super) fn insert(&mut self, key: CacheKey<'a>) {
        let slot = self.slot(key);
        match key {
            CacheKey::Short(text) => self.short[slot] = text,
            CacheKey::Long(hash, text) => (self.tags[slot], self.long[slot]) = (tag(hash), text),
        }
    }

    #[inline(always)]
    fn slot(&self, key: CacheKey) -> usize {
        let hash = match key {
            CacheKey::Short(text) => (text as u64 ^ (text >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52,
            CacheKey::Long(hash, _) => hash,
        };
        hash as usize & (self.short.len() - 1)
    }
}

fn tag(hash: u64) -> u16 {
    (hash >> 32) as u16
}
