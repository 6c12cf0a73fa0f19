//! A syntax tree as one flat list, without keywords and punctuation, and with all comments at its end.
//!
//! A walk asks for a node's kind, fields and children many times, and tree-sitter works each answer out anew.

use std::ops::Range;

use super::kinds::{Field, Kind};

#[derive(Clone)]
struct Entry {
    kind: Kind,
    /// What it is to its parent.
    field: Field,
    /// Whether it and all its descendants are passive.
    is_passive: bool,
    span: Range<u32>,
    /// How many entries it and its descendants take.
    size: u32,
}

/// Each node is followed by its descendants.
pub(super) struct Tree(Vec<Entry>);

impl Tree {
    /// One tree for the texts that start at these offsets of a longer one.
    pub fn joined(trees: Vec<(usize, Self)>) -> Self {
        let mut all = vec![Entry { kind: Kind::Other, field: Field::Other, is_passive: false, span: 0..0, size: 0 }];
        for (offset, Self(entries)) in trees {
            let offset = offset as u32;
            let moved = |entry: Entry| Entry { span: entry.span.start + offset..entry.span.end + offset, ..entry };
            all[0].span.end = offset + entries[0].span.end;
            all.extend(entries.into_iter().skip(1).map(moved));
        }
        all[0].size = all.len() as u32;
        Self(all)
    }

    pub fn root(&self) -> Node<'_> {
        Node(&self.0)
    }
}

/// Takes each node after its descendants, as a parser finishes them.
pub(super) struct Builder(Vec<Entry>);

impl Builder {
    pub fn with_capacity(nodes: usize) -> Self {
        Self(Vec::with_capacity(nodes))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The nodes from the index `first` on are its descendants.
    pub fn add(&mut self, kind: Kind, span: Range<u32>, first: usize) {
        let size = (self.len() - first + 1) as u32;
        self.0.push(Entry { kind, field: Field::Other, is_passive: kind.is_passive(), span, size });
    }

    /// A run of text and escapes is one node.
    pub fn add_text(&mut self, span: Range<u32>) {
        match self.0.last_mut().filter(|last| last.kind == Kind::Text && last.span.end == span.start) {
            Some(last) => last.span.end = span.end,
            None => self.add(Kind::Text, span, self.len()),
        }
    }

    /// Says what a node is to its parent.
    pub fn name(&mut self, index: usize, field: Field) {
        self.0[index].field = field;
    }

    pub fn name_last(&mut self, field: Field) {
        self.name(self.len() - 1, field);
    }

    /// Gives the last node another kind if `new_kind` has one for it, and then its children in the same way.
    pub fn rename_last(&mut self, new_kind: fn(Kind) -> Option<Kind>) {
        let mut left = self.0.last().map_or(0, |last| last.size as usize);
        let first = self.len() - left;
        while let Some(entry) = self.0[first..][..left].last_mut() {
            let renamed = new_kind(entry.kind).map(|kind| entry.kind = kind);
            left -= if renamed.is_some() { 1 } else { entry.size as usize };
        }
    }

    /// Puts all nodes, and then the comments, under a root that covers `length` bytes.
    pub fn finish(mut self, comments: Vec<Range<u32>>, length: usize) -> Tree {
        comments.into_iter().for_each(|span| self.add(Kind::Comment, span, self.len()));
        self.add(Kind::Other, 0..length as u32, 0);
        let (mut ordered, mut ancestors) = (self.0.clone(), Vec::new());
        for (index, entry) in self.0.into_iter().enumerate().rev() {
            while ancestors.pop_if(|first| *first > index).is_some() {}
            // Before it stand its ancestors, and all that was finished before its first descendant.
            let first = index + 1 - entry.size as usize;
            ordered[first + ancestors.len()] = entry;
            ancestors.push(first);
        }
        let mut next_active = usize::MAX;
        for (index, entry) in ordered.iter_mut().enumerate().rev() {
            next_active = if entry.is_passive { next_active } else { index };
            entry.is_passive = next_active >= index + entry.size as usize;
        }
        Tree(ordered)
    }
}

/// Its own entry, and then those of its descendants.
#[derive(Clone, Copy)]
pub(super) struct Node<'t>(&'t [Entry]);

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<'t> Node<'t> {
    /// No other node of any tree in memory has it.
    pub fn id(self) -> usize {
        self.0.as_ptr().addr()
    }

    pub fn kind(self) -> Kind {
        self.0[0].kind
    }

    /// Whether nothing in it binds a name or has an effect.
    pub fn is_passive(self) -> bool {
        self.0[0].is_passive
    }

    pub fn span(self) -> Range<usize> {
        self.0[0].span.start as usize..self.0[0].span.end as usize
    }

    /// The number of its descendants, and one for itself.
    pub fn size(self) -> usize {
        self.0.len()
    }

    #[cfg(test)]
    pub fn own_field(self) -> Field {
        self.0[0].field
    }

    pub fn field(self, field: Field) -> Option<Self> {
        self.children().find(|child| child.0[0].field == field)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size as usize).map(Self))
    }

    pub fn child(self, index: usize) -> Option<Self> {
        self.children().nth(index)
    }

    /// Itself first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.0.iter().enumerate().filter_map(move |(at, entry)| self.0.get(at..at + entry.size as usize).map(Self))
    }
}
