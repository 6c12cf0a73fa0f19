//! Builds a tree, within the limits that every reader shares.

use std::ops::Range;

use rayon::prelude::*;

use super::error::SyntaxError;
use super::tree::{Content, Relation, Slot, Tree};
use super::{Kind, limits};

/// Memory for a tree.
#[derive(Default)]
pub struct NodeArena(Vec<Slot>);

impl NodeArena {
    /// The first use of each page takes as long as the parsing that fills it. Another thread can do that ahead.
    pub fn prefaulted(text_bytes: usize) -> Self {
        let mut slots = Vec::with_capacity(expected_slots(text_bytes));
        slots.par_extend(rayon::iter::repeat_n(Slot::default(), text_bytes / 16));
        std::hint::black_box(&mut slots).clear();
        Self(slots)
    }
}

/// For an ordinary file. Growing would copy all.
fn expected_slots(text_bytes: usize) -> usize {
    text_bytes / 10
}

pub(super) struct Builder<'t> {
    source: &'t str,
    tree: Tree,
    innermost: Open,
    outer: Vec<Open>,
}

/// A container that is being filled.
#[derive(Clone, Copy, Default)]
struct Open {
    index: u32,
    /// Those of its next child and of the one after.
    relations: [Relation; 2],
}

impl<'t> Builder<'t> {
    pub fn new(source: &'t str, NodeArena(mut slots): NodeArena) -> Self {
        slots.reserve(expected_slots(source.len()));
        let tree = Tree { slots, unescaped: String::with_capacity(source.len() / 3), ..Tree::default() };
        Self { tree, ..Self::for_plain_text(source) }
    }

    /// Prose has few nodes, and a repository many files of it: in huge pages, what each left unused would add up.
    pub fn for_plain_text(source: &'t str) -> Self {
        Self { source, tree: Tree::default(), innermost: Open::default(), outer: Vec::new() }
    }

    /// A scalar whose value is `content` of the source, which starts with `span` or after its quote.
    #[inline(always)]
    pub fn verbatim(&mut self, kind: Kind, span: Range<usize>, content: Range<usize>) -> Result<(), SyntaxError> {
        self.push(kind, span, Content::Verbatim(content))
    }

    pub fn scalar(&mut self, kind: Kind, span: Range<usize>, value: &str) -> Result<(), SyntaxError> {
        for start in [span.start, span.start + 1] {
            if span.len() <= value.len() + 2 && self.source.get(start..start + value.len()) == Some(value) {
                return self.verbatim(kind, span, start..start + value.len());
            }
        }
        self.unescaped(kind, |unescaped| {
            unescaped.push_str(value);
            Ok(span)
        })
    }

    /// A scalar whose value `write` adds to the text that it is given. It returns the span.
    pub fn unescaped(
        &mut self,
        kind: Kind,
        write: impl FnOnce(&mut String) -> Result<Range<usize>, SyntaxError>,
    ) -> Result<(), SyntaxError> {
        let Tree { unescaped, unescaped_ranges, .. } = &mut self.tree;
        let (start, content) = (unescaped.len(), Content::Unescaped(unescaped_ranges.len()));
        let span = write(unescaped)?;
        unescaped_ranges.push([start as u32, unescaped.len() as u32]);
        self.push(kind, span, content)
    }

    #[inline(always)]
    pub fn open(&mut self, kind: Kind, at: usize) -> Result<(), SyntaxError> {
        if self.outer.len() == limits::DEPTH {
            return Err(SyntaxError::too_deep(at));
        }
        self.push(kind, at..at, Content::Verbatim(at..at))?;
        self.outer.push(self.innermost);
        let relations = if kind == Kind::Map { [Relation::Key, Relation::Value] } else { [Relation::Item; 2] };
        self.innermost = Open { index: self.tree.slots.len() as u32 - 1, relations };
        Ok(())
    }

    #[inline(always)]
    pub fn close(&mut self, end: usize) {
        let after = self.tree.slots.len();
        if let Some(outer) = self.outer.pop() {
            let index = std::mem::replace(&mut self.innermost, outer).index;
            self.tree.slots[index as usize].close(end, after);
        }
    }

    pub fn note_alias(&mut self) {
        self.tree.has_aliases = true;
    }

    pub fn expects_key(&self) -> bool {
        self.innermost.relations[0] == Relation::Key
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, span: Range<usize>, content: Content) -> Result<(), SyntaxError> {
        if self.tree.slots.len() == limits::VALUES {
            return Err(SyntaxError::too_many_values(span.start));
        }
        let Open { index: parent, relations: [relation, next_relation] } = self.innermost;
        self.innermost.relations = [next_relation, relation];
        self.tree.slots.push(Slot::new(kind, relation, parent, span, content));
        Ok(())
    }

    /// A document with no value, or only comments, is a single null.
    pub fn finish(mut self) -> Result<Tree, SyntaxError> {
        if self.tree.slots.is_empty() {
            self.verbatim(Kind::Null, 0..0, 0..0)?;
        }
        Ok(self.tree)
    }
}
