//! Copies of variants, end to end, for a step that reads them after the reader has moved on.

use std::ops::Range;

use crate::model::Field;
use crate::rules::variants::TextVariant;
use crate::text::{Encoding, Folded, LineBreak};

/// It keeps its memory when it is cleared.
#[derive(Default)]
pub(super) struct KeptVariants<'a> {
    texts: String,
    line_breaks: Vec<LineBreak>,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    number: usize,
    field: Field<'a>,
    /// In `texts`, with the padding after it.
    folded: Range<usize>,
    is_ascii: bool,
    line_breaks: Range<usize>,
    /// The part of the field that it stands for, and where its source is in `texts`.
    derived: Option<[Range<usize>; 2]>,
    encoding: Option<Encoding>,
}

impl<'a> KeptVariants<'a> {
    pub fn clear(&mut self) {
        self.texts.clear();
        self.line_breaks.clear();
        self.entries.clear();
    }

    /// `number` is the caller's, and comes back with the variant.
    pub fn push(&mut self, number: usize, variant: &TextVariant<'_, 'a>) {
        let TextVariant { field, folded: Folded { text, is_ascii, line_breaks, .. }, encoding, .. } = *variant;
        let derived = variant.derived_from().map(|part| [part, self.keep(variant.source)]);
        let folded = self.keep(text);
        self.texts.push_str(Folded::PADDING);
        let first_break = self.line_breaks.len();
        self.line_breaks.extend(line_breaks);
        let line_breaks = first_break..self.line_breaks.len();
        self.entries.push(Entry { number, field, folded, is_ascii, line_breaks, derived, encoding });
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        self.texts.push_str(text);
        self.texts.len() - text.len()..self.texts.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, TextVariant<'_, 'a>)> {
        self.entries.iter().map(|entry @ &Entry { field, encoding, .. }| {
            let folded = Folded {
                text: &self.texts[entry.folded.clone()],
                padded: &self.texts.as_bytes()[entry.folded.start..entry.folded.end + Folded::PADDING.len()],
                is_ascii: entry.is_ascii,
                line_breaks: &self.line_breaks[entry.line_breaks.clone()],
            };
            let (derived_from, source) = match entry.derived.clone() {
                Some([part, source]) => (Some(part), &self.texts[source]),
                None => (None, field.text),
            };
            (entry.number, TextVariant { field, folded, source, derived_from, encoding })
        })
    }
}
