//! The tree as one flat list in document order, and the limits that every reader shares.

use std::ops::Range;

use rayon::prelude::*;

use super::{Fault, Kind, limits};

/// What a node is to its parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Root,
    Item,
    Key,
    Value,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub kind: Kind,
    pub role: Role,
    /// Whether `content` points into the document's unescaped text and not into its source.
    pub is_unescaped: bool,
    pub parent: u32,
    /// Place among the parent's children. In a map, keys are even and values odd.
    pub ordinal: u32,
    pub span: [u32; 2],
    /// A scalar's range of text; for a container, its number of children and the slot after its last.
    pub content: [u32; 2],
}

/// Memory for a tree.
#[derive(Default)]
pub struct Room(Vec<Slot>);

impl Room {
    /// The first use of each page takes as long as the parsing that fills it. Another thread can do that ahead.
    pub fn ready_for(text_bytes: usize) -> Self {
        let mut slots = Vec::with_capacity(most_slots(text_bytes));
        let blank = Slot {
            kind: Kind::Null,
            role: Role::Root,
            is_unescaped: false,
            parent: 0,
            ordinal: 0,
            span: [0; 2],
            content: [0; 2],
        };
        slots.par_extend(rayon::iter::repeat_n(blank, text_bytes / 16));
        std::hint::black_box(&mut slots).clear();
        Self(slots)
    }
}

/// For an ordinary file. Room that is never used costs nothing, and growing copies all.
fn most_slots(text_bytes: usize) -> usize {
    text_bytes / 10
}

pub(super) struct Builder<'t> {
    source: &'t str,
    slots: Vec<Slot>,
    unescaped: String,
    innermost: Open,
    outer: Vec<Open>,
}

/// A container that is being filled.
#[derive(Clone, Copy, Default)]
struct Open {
    index: u32,
    children: u32,
    /// Those of its even and its odd children.
    roles: [Role; 2],
}

fn narrow(range: Range<usize>) -> [u32; 2] {
    // The file limit keeps every offset far below 2^32.
    [range.start as u32, range.end as u32]
}

impl<'t> Builder<'t> {
    pub fn new(source: &'t str, Room(mut slots): Room) -> Self {
        slots.reserve(most_slots(source.len()));
        let unescaped = String::with_capacity(source.len() / 3);
        Self { source, slots, unescaped, innermost: Open::default(), outer: Vec::new() }
    }

    /// A scalar whose value is `content` of the source.
    #[inline]
    pub fn verbatim(&mut self, kind: Kind, span: Range<usize>, content: Range<usize>) -> Result<(), Fault> {
        self.push(kind, false, narrow(span), narrow(content))
    }

    pub fn scalar(&mut self, kind: Kind, span: Range<usize>, value: &str) -> Result<(), Fault> {
        for start in [span.start, span.start + 1] {
            if span.len() <= value.len() + 2 && self.source.get(start..start + value.len()) == Some(value) {
                return self.verbatim(kind, span, start..start + value.len());
            }
        }
        let start = self.unescaped.len();
        self.unescaped.push_str(value);
        self.push(kind, true, narrow(span), narrow(start..self.unescaped.len()))
    }

    #[inline]
    pub fn open(&mut self, kind: Kind, at: usize) -> Result<(), Fault> {
        if self.outer.len() == limits::DEPTH {
            return Err(Fault::too_deep(at));
        }
        self.push(kind, false, narrow(at..at), [0, 0])?;
        self.outer.push(self.innermost);
        let roles = if kind == Kind::Map { [Role::Key, Role::Value] } else { [Role::Item; 2] };
        self.innermost = Open { index: self.slots.len() as u32 - 1, children: 0, roles };
        Ok(())
    }

    pub fn close(&mut self, end: usize) {
        let after = self.slots.len() as u32;
        if let Some(outer) = self.outer.pop() {
            let Open { index, children, .. } = std::mem::replace(&mut self.innermost, outer);
            let slot = &mut self.slots[index as usize];
            slot.span[1] = slot.span[0].max(end as u32);
            slot.content = [children, after];
        }
    }

    pub fn expects_key(&self) -> bool {
        self.next_role() == Role::Key
    }

    #[inline(always)]
    fn next_role(&self) -> Role {
        self.innermost.roles[self.innermost.children as usize % 2]
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, is_unescaped: bool, span: [u32; 2], content: [u32; 2]) -> Result<(), Fault> {
        if self.slots.len() == limits::VALUES {
            return Err(Fault::too_many_values(span[0] as usize));
        }
        let (Open { index: parent, children: ordinal, .. }, role) = (self.innermost, self.next_role());
        self.innermost.children += 1;
        self.slots.push(Slot { kind, role, is_unescaped, parent, ordinal, span, content });
        Ok(())
    }

    /// A document with no value, or only comments, is a single null.
    pub fn finish(mut self) -> Result<(Vec<Slot>, String), Fault> {
        if self.slots.is_empty() {
            self.verbatim(Kind::Null, 0..0, 0..0)?;
        }
        Ok((self.slots, self.unescaped))
    }
}
