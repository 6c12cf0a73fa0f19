//! Where a node stands: its route from the root, and its span in the file.

use std::fmt::Write;
use std::ops::Range;

use super::tree::Content;
use super::{Document, Node, Problem, locate};

impl Node<'_> {
    /// The way down from `top` (or from the root), such as `inputSchema.required[1]`.
    pub fn route(self, top: Option<Self>) -> String {
        self.write_route(top, true)
    }

    /// The route without list positions, which reordering a list would change.
    pub fn stable_route(self, top: Option<Self>) -> String {
        self.write_route(top, false)
    }

    fn write_route(self, top: Option<Self>, with_positions: bool) -> String {
        let steps: Vec<Self> =
            self.value().ancestors().take_while(|node| Some(*node) != top && node.order() != 0).collect();
        let mut route = String::new();
        if self.document().is_plain {
            return route;
        }
        for step in steps.into_iter().rev() {
            let dot = if route.is_empty() { "" } else { "." };
            let _ = match step.key().map(Self::text) {
                Some(key) if key.len() > 200 => write!(route, "{dot}({} bytes)", key.len()),
                Some(key) => write!(route, "{dot}{key}"),
                None if with_positions => write!(route, "[{}]", step.position()),
                None => write!(route, "[]"),
            };
        }
        route
    }

    /// Of an item in its list.
    fn position(self) -> usize {
        const NEAR: usize = 64;
        let near = self.parent().and_then(|list| list.items().take(NEAR).position(|item| item == self));
        near.unwrap_or_else(|| {
            self.document().positions.get_or_init(|| positions(self.document()))[self.order() as usize] as usize
        })
    }

    pub fn span(self) -> Range<usize> {
        self.slot().span()
    }

    /// Where `range` of this scalar's text stands in the file.
    pub fn span_of(self, range: Range<usize>) -> Range<usize> {
        let span = self.span();
        if self.is_container() {
            return span;
        }
        if let Content::Verbatim(value) = self.slot().content() {
            return value.start + range.start..value.start + range.end;
        }
        let written = self.document().text.get(span.clone()).unwrap_or_default();
        locate::in_written(written, self.text(), range)
            .map_or(span.clone(), |found| span.start + found.start..span.start + found.end)
    }

    pub fn problem(self, cause: impl AsRef<str>) -> Problem {
        Problem::at(self.document().name(), self.document().region(self.span()).start, cause)
    }

    /// The error for a value of the wrong kind.
    pub fn mismatch(self, expected: &str) -> Problem {
        let place = if self.order() == 0 { "the document".into() } else { format!("`{}`", self.route(None)) };
        self.problem(format!("{place} must be {expected}, but is {}", self.kind().described()))
    }
}

fn positions(document: &Document) -> Vec<u32> {
    let mut positions = vec![0; document.tree.slots.len()];
    for (item, position) in document.root().descendants(&[]).flat_map(|node| node.items().zip(0..)) {
        positions[item.order() as usize] = position;
    }
    positions
}
