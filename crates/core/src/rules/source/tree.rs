//! A syntax tree as one flat list.
//!
//! A walk asks for a node's kind, fields and children many times, and tree-sitter works each answer out anew.

use std::ops::Range;

/// A grammar's names for its kinds of node and its fields, by their ids.
pub(super) struct Names {
    kinds: Vec<(String, bool)>,
    fields: Vec<String>,
}

impl Names {
    pub fn of(grammar: &tree_sitter::Language) -> Self {
        let kind = |id| (grammar.node_kind_for_id(id).unwrap_or_default().into(), grammar.node_kind_is_named(id));
        let field = |id| grammar.field_name_for_id(id).unwrap_or_default().into();
        Self {
            kinds: (0..grammar.node_kind_count() as u16).map(kind).collect(),
            fields: (0..=grammar.field_count() as u16).map(field).collect(),
        }
    }
}

#[derive(Clone)]
struct Entry {
    kind: &'static str,
    /// What it is to its parent, or empty.
    field: &'static str,
    /// False for a keyword or a punctuation mark.
    is_named: bool,
    span: Range<u32>,
    /// How many entries it and its descendants take.
    size: u32,
}

/// Each node is followed by its descendants.
pub(super) struct Tree(Vec<Entry>);

impl Tree {
    pub fn of(parsed: &tree_sitter::Tree, names: &'static Names) -> Self {
        let (mut entries, mut cursor) = (Vec::with_capacity(parsed.root_node().descendant_count()), parsed.walk());
        loop {
            let node = cursor.node();
            let listed = names.kinds.get(usize::from(node.kind_id()));
            let (kind, is_named) = listed.map_or(("ERROR", true), |(kind, is_named)| (kind.as_str(), *is_named));
            let field = &names.fields[cursor.field_id().map_or(0, |id| usize::from(id.get()))];
            let (span, size) = (node.start_byte() as u32..node.end_byte() as u32, node.descendant_count() as u32);
            entries.push(Entry { kind, field, is_named, span, size });
            if size == 1 || !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        return Self(entries);
                    }
                }
            }
        }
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
    pub fn add(&mut self, kind: &'static str, span: Range<u32>, first: usize) {
        self.0.push(Entry {
            kind,
            field: "",
            is_named: kind != "operator",
            span,
            size: (self.len() - first + 1) as u32,
        });
    }

    /// Says what a node is to its parent.
    pub fn name(&mut self, index: usize, field: &'static str) {
        self.0[index].field = field;
    }

    pub fn name_last(&mut self, field: &'static str) {
        self.name(self.len() - 1, field);
    }

    /// Gives the last node another kind if `new_kind` has one for it, and then its children in the same way.
    pub fn rename_last(&mut self, new_kind: fn(&str) -> Option<&'static str>) {
        let mut left = self.0.last().map_or(0, |last| last.size as usize);
        let first = self.len() - left;
        while let Some(entry) = self.0[first..][..left].last_mut() {
            let renamed = new_kind(entry.kind).map(|kind| entry.kind = kind);
            left -= if renamed.is_some() { 1 } else { entry.size as usize };
        }
    }

    /// The last node must be the root.
    pub fn finish(self) -> Tree {
        let (mut ordered, mut ancestors) = (self.0.clone(), Vec::new());
        for (index, entry) in self.0.into_iter().enumerate().rev() {
            while ancestors.pop_if(|first| *first > index).is_some() {}
            // Before it stand its ancestors, and all that was finished before its first descendant.
            let first = index + 1 - entry.size as usize;
            ordered[first + ancestors.len()] = entry;
            ancestors.push(first);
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

    pub fn kind(self) -> &'static str {
        self.0[0].kind
    }

    pub fn span(self) -> Range<usize> {
        self.0[0].span.start as usize..self.0[0].span.end as usize
    }

    /// The number of its descendants, and one for itself.
    pub fn size(self) -> usize {
        self.0.len()
    }

    #[cfg(test)]
    pub fn field_name(self) -> &'static str {
        self.0[0].field
    }

    #[inline(always)]
    pub fn field(self, name: &str) -> Option<Self> {
        self.parts().find(|part| part.0[0].field == name)
    }

    /// Its children, with the keywords and punctuation marks among them.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size as usize).map(Self))
    }

    pub fn named_children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|part| part.0[0].is_named)
    }

    pub fn named_child(self, index: usize) -> Option<Self> {
        self.named_children().nth(index)
    }

    /// Itself first.
    pub fn named_descendants(self) -> impl Iterator<Item = Self> {
        let named = self.0.iter().enumerate().filter(|(_, entry)| entry.is_named);
        named.filter_map(move |(at, entry)| self.0.get(at..at + entry.size as usize).map(Self))
    }
}
