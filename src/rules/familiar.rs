//! Texts in which nothing was found. A server's tools repeat their parameters, names and descriptions alike.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// Most repeats are close together, and a table that leaves the cache costs more than it spares.
const SLOTS: usize = 1 << 10;

/// A text takes the place of any other with its slot, so no input can make a lookup slow.
#[derive(Default)]
pub(super) struct Familiar<'a> {
    slots: Vec<Entry<'a>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Entry<'a> {
    hash: u32,
    /// What is harmless among one client's tools may name a tool of another.
    client: u32,
    text: &'a str,
}

impl<'a> Entry<'a> {
    #[inline]
    pub fn new(text: &'a str, client: usize) -> Self {
        Self { hash: FxBuildHasher.hash_one(text.as_bytes()) as u32, client: client as u32, text }
    }
}

impl<'a> Familiar<'a> {
    #[inline]
    pub fn has(&self, entry: Entry) -> bool {
        self.slots.get(entry.hash as usize % SLOTS).is_some_and(|held| *held == entry)
    }

    pub fn add(&mut self, entry: Entry<'a>) {
        self.slots.resize(SLOTS, Entry::default());
        self.slots[entry.hash as usize % SLOTS] = entry;
    }
}
