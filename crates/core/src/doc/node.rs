//! A value in a document: cheap to copy, with the ways to its children and its parent.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use super::tree::{Content, Relation, Slot};
use super::{Document, Kind};
use crate::text::lanes;

/// A value or a key. Two nodes are equal when they are the same place in the same document.
#[derive(Clone, Copy)]
pub struct Node<'d> {
    document: &'d Document,
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.document, other.document)
    }
}

impl Eq for Node<'_> {}

impl Hash for Node<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.document), self.index).hash(state);
    }
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

impl<'d> Node<'d> {
    #[inline]
    pub(super) fn slot(self) -> &'d Slot {
        &self.document.tree.slots[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    /// The index just past this node and all that it holds.
    #[inline]
    fn end(self) -> u32 {
        select_unpredictable(self.is_container(), self.slot().after(), self.index + 1)
    }

    pub fn document(self) -> &'d Document {
        self.document
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.slot().kind()
    }

    #[inline]
    pub fn is_map(self) -> bool {
        self.kind() == Kind::Map
    }

    #[inline]
    pub fn is_list(self) -> bool {
        self.kind() == Kind::List
    }

    #[inline]
    pub fn is_container(self) -> bool {
        matches!(self.kind(), Kind::List | Kind::Map)
    }

    /// A string's value, or a number or boolean as written. Empty for anything else.
    #[inline(always)]
    pub fn text(self) -> &'d str {
        if matches!(self.kind(), Kind::Null | Kind::List | Kind::Map) {
            return "";
        }
        let (store, range) = self.content();
        &store[range]
    }

    #[inline(always)]
    fn content(self) -> (&'d str, Range<usize>) {
        match self.slot().content() {
            Content::Verbatim(range) => (&self.document.text, range),
            Content::Unescaped(index) => {
                let [start, end] = self.document.tree.unescaped_ranges[index];
                (&self.document.tree.unescaped, start as usize..end as usize)
            }
        }
    }

    /// A scalar's text as a number, with its length, if it has at most `max_len` bytes. That is 16 or less.
    #[inline(always)]
    pub fn packed_text(self, max_len: usize) -> Option<(u128, usize)> {
        let (store, range) = self.content();
        let bytes = store.as_bytes().get(range.start..).filter(|_| range.len() <= max_len)?.first_chunk()?;
        Some((lanes::packed(bytes, range.len()), range.len()))
    }

    /// The length settles nearly every comparison of a key, without a look at the text.
    #[inline(always)]
    fn is_key_called(self, name: &str) -> bool {
        self.key_length() == name.len() && self.key_bytes() == name.as_bytes()
    }

    #[inline(always)]
    fn key_length(self) -> usize {
        self.content().1.len()
    }

    /// The text of a key, without the cost of making it a `str`.
    #[inline(always)]
    pub fn key_bytes(self) -> &'d [u8] {
        let (store, range) = self.content();
        store.as_bytes().get(range).unwrap_or_default()
    }

    #[inline]
    pub fn stands_under(self, name: &str) -> bool {
        self.key().is_some_and(|key| key.is_key_called(name))
    }

    #[inline]
    pub fn as_str(self) -> Option<&'d str> {
        (self.kind() == Kind::String).then(|| self.text())
    }

    pub fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Bool).then(|| self.text() == "true")
    }

    /// How many nodes it consists of, itself included.
    pub fn size(self) -> usize {
        (self.end() - self.index) as usize
    }

    /// How many items or members it has. It takes a walk over them.
    pub fn count(self) -> usize {
        if self.is_list() { self.items().count() } else { self.members().count() }
    }

    /// A list's items. Nothing for any other kind.
    #[inline]
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        let (mut next, end) = (self.index + 1, if self.is_list() { self.end() } else { 0 });
        std::iter::from_fn(move || {
            let item = (next < end).then(|| self.at(next))?;
            next = item.end();
            Some(item)
        })
    }

    /// A map's keys and values, duplicates included. Nothing for any other kind.
    #[inline]
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let (mut next, end) = (self.index + 1, if self.is_map() { self.end() } else { 0 });
        std::iter::from_fn(move || {
            // A key is never a container, so its value comes right after it.
            let member = (next + 1 < end).then(|| (self.at(next), self.at(next + 1)))?;
            next = member.1.end();
            Some(member)
        })
    }

    /// A list's items, a map's values, or a scalar by itself.
    pub fn values(self) -> impl Iterator<Item = Self> + Clone {
        let scalar = Some(self).filter(|node| !node.is_container() && node.kind() != Kind::Null);
        self.items().chain(self.members().map(|(_, value)| value)).chain(scalar)
    }

    /// Every value under one of `keys`. A null counts as absent.
    #[inline]
    pub fn all<'k>(self, keys: &'k [&str]) -> impl Iterator<Item = Self> + use<'d, 'k> {
        let lengths = keys.iter().fold(0_u64, |lengths, key| lengths | 1 << (key.len() % 64));
        let mut members = self.members();
        std::iter::from_fn(move || {
            loop {
                let (key, value) = members.next()?;
                if lengths >> (key.key_length() % 64) & 1 == 1
                    && keys.iter().any(|wanted| key.is_key_called(wanted))
                    && value.kind() != Kind::Null
                {
                    return Some(value);
                }
            }
        })
    }

    /// The first value under `key`. A null counts as absent.
    #[inline(always)]
    pub fn get(self, key: &str) -> Option<Self> {
        for (own, value) in self.members() {
            if own.is_key_called(key) && value.kind() != Kind::Null {
                return Some(value);
            }
        }
        None
    }

    /// The value under the first of several spellings that is present.
    #[inline]
    pub fn first_of(self, keys: &[&str]) -> Option<Self> {
        keys.iter().find_map(|key| self.get(key))
    }

    /// This node, then every key and value below it, without the subtrees in `except`.
    ///
    /// `except` must be in document order.
    #[inline]
    pub fn descendants(self, mut except: &[Self]) -> impl Iterator<Item = Self> {
        let (mut next, end) = (self.index, self.end());
        // Up to `clear` there is nothing to leave out.
        let mut clear = next;
        std::iter::from_fn(move || {
            if next >= clear {
                while let [skipped, later @ ..] = except
                    && skipped.index <= next
                {
                    (next, except) = (if skipped.index == next { skipped.end() } else { next }, later);
                }
                clear = except.first().map_or(end, |skipped| skipped.index.min(end));
                if next >= end {
                    return None;
                }
            }
            next += 1;
            Some(self.at(next - 1))
        })
    }

    #[inline]
    pub fn parent(self) -> Option<Self> {
        (self.index != 0).then(|| self.at(self.slot().parent()))
    }

    /// This node, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    #[inline]
    pub fn is_key(self) -> bool {
        self.slot().relation() == Relation::Key
    }

    #[inline]
    pub fn is_item(self) -> bool {
        self.slot().relation() == Relation::Item
    }

    /// The key that this value stands under.
    #[inline]
    pub fn key(self) -> Option<Self> {
        (self.slot().relation() == Relation::Value).then(|| self.at(self.index - 1))
    }

    /// The text of [`Self::key`], or nothing.
    #[inline]
    pub fn key_text(self) -> &'d str {
        self.key().map_or("", Self::text)
    }

    /// For a key, its value; any other node is its own value.
    pub fn value(self) -> Self {
        if self.is_key() { self.at(self.index + 1) } else { self }
    }

    /// The list item just before this one, if it is a scalar.
    #[inline]
    pub fn previous_item(self) -> Option<Self> {
        let previous = self.is_item().then(|| self.at(self.index - 1))?;
        Some(previous).filter(|previous| previous.parent() == self.parent())
    }

    /// Sorts nodes of one document into document order.
    pub fn order(self) -> u32 {
        self.index
    }
}
