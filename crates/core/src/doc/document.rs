//! A file's text together with its values.

use std::ops::Range;
use std::sync::OnceLock;

use super::lines::{LineIndex, Position};
use super::syntax::Syntax;
use super::tree::Tree;

/// A parsed file: its text, and its values in document order.
pub struct Document {
    name: String,
    syntax: Syntax,
    /// Code or prose, whose places are lines and not routes.
    pub(super) is_plain: bool,
    pub(super) text: String,
    pub(super) tree: Tree,
    /// The readings of its front matter, the strictest first. Their offsets are this text's.
    pub(super) front_matter: Vec<Document>,
    /// Pieces of its text as values of their own, once they are asked for.
    pub(super) excerpts: OnceLock<Box<Document>>,
    /// Each item's position in its list, by node. Only a long list needs it.
    pub(super) positions: OnceLock<Vec<u32>>,
    lines: OnceLock<LineIndex>,
}

impl Document {
    pub(super) fn new(name: &str, syntax: Syntax, text: String, tree: Tree) -> Self {
        Self {
            name: name.into(),
            syntax,
            is_plain: false,
            text,
            tree,
            front_matter: Vec::new(),
            excerpts: OnceLock::new(),
            positions: OnceLock::new(),
            lines: OnceLock::new(),
        }
    }

    pub(super) fn into_plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// Whether it is code or prose, and not values.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether one place in the text may stand for several values.
    pub fn has_aliases(&self) -> bool {
        self.tree.has_aliases
    }

    pub fn region(&self, span: Range<usize>) -> Range<Position> {
        let lines = self.lines.get_or_init(|| LineIndex::new(&self.text));
        lines.position(&self.text, span.start)..lines.position(&self.text, span.end)
    }
}
