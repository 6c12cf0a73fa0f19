//! How a document's values are stored: one flat list in document order, sixteen bytes a value.

use std::ops::Range;

use super::{Kind, limits};

#[derive(Default)]
pub(super) struct Tree {
    pub slots: Vec<Slot>,
    /// Scalars whose value is not a slice of the source, end to end, and the range of each.
    pub unescaped: String,
    pub unescaped_ranges: Vec<[u32; 2]>,
    pub has_aliases: bool,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Relation {
    #[default]
    Root,
    Item,
    Key,
    Value,
}

/// Where a scalar's value is.
pub(super) enum Content {
    Verbatim(Range<usize>),
    /// An index into [`Tree::unescaped_ranges`].
    Unescaped(usize),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// The file limit keeps every offset far below 2^31.
    span: [u32; 2],
    /// From the lowest bit up: kind, relation, whether the value starts after a quote, and the parent.
    packed: u32,
    /// For a container, the slot after its last. For a scalar, its value's length, or [`UNESCAPED`] and an index.
    extent: u32,
}

const RELATION_SHIFT: u32 = 3;
const QUOTE_SHIFT: u32 = 5;
const PARENT_SHIFT: u32 = 6;
const UNESCAPED: u32 = 1 << 31;
const _: () = assert!(limits::VALUES <= 1 << (u32::BITS - PARENT_SHIFT));

impl Slot {
    /// A value in the source starts with `span`, or one byte later.
    #[inline(always)]
    pub fn new(kind: Kind, relation: Relation, parent: u32, span: Range<usize>, content: Content) -> Self {
        let (quote, extent) = match content {
            Content::Verbatim(value) => ((value.start - span.start) as u32, value.len() as u32),
            Content::Unescaped(index) => (0, UNESCAPED | index as u32),
        };
        debug_assert!(quote <= 1);
        let packed = kind as u32 | (relation as u32) << RELATION_SHIFT | quote << QUOTE_SHIFT | parent << PARENT_SHIFT;
        Self { span: [span.start as u32, span.end as u32], packed, extent }
    }

    #[inline(always)]
    pub fn close(&mut self, span_end: usize, after: usize) {
        (self.span[1], self.extent) = (self.span[0].max(span_end as u32), after as u32);
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        match self.packed % (1 << RELATION_SHIFT) {
            0 => Kind::Null,
            1 => Kind::Bool,
            2 => Kind::Number,
            3 => Kind::String,
            4 => Kind::List,
            _ => Kind::Map,
        }
    }

    #[inline(always)]
    pub fn relation(&self) -> Relation {
        match self.packed >> RELATION_SHIFT & 3 {
            0 => Relation::Root,
            1 => Relation::Item,
            2 => Relation::Key,
            _ => Relation::Value,
        }
    }

    #[inline(always)]
    pub fn parent(&self) -> u32 {
        self.packed >> PARENT_SHIFT
    }

    #[inline(always)]
    pub fn span(&self) -> Range<usize> {
        self.span[0] as usize..self.span[1] as usize
    }

    /// For a container.
    #[inline(always)]
    pub fn after(&self) -> u32 {
        self.extent
    }

    /// For a scalar.
    #[inline(always)]
    pub fn content(&self) -> Content {
        if self.extent & UNESCAPED != 0 {
            std::hint::cold_path();
            return Content::Unescaped((self.extent - UNESCAPED) as usize);
        }
        let start = self.span[0] as usize + (self.packed >> QUOTE_SHIFT & 1) as usize;
        Content::Verbatim(start..start + self.extent as usize)
    }
}
