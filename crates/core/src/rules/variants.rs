//! The ways in which a model may read one field: as written, as a name's words, and decoded.

use std::ops::Range;
use std::sync::Arc;

use crate::finding::{Hit, Rule};
use crate::model::{Artifact, Field};
use crate::text::{Encoding, FoldBuffer, Folded, Layers, Prefilter, is_identifier, words};

/// One of them.
pub struct TextVariant<'r, 'd> {
    pub field: Field<'d>,
    pub folded: Folded<'r>,
    /// The text that was folded: the field's own, or one derived from it.
    pub source: &'r str,
    /// For a derived text, the part of the field that it stands for.
    pub(super) derived_from: Option<Range<usize>>,
    /// The outermost encoding that hid the text.
    pub encoding: Option<Encoding>,
}

impl<'d> TextVariant<'_, 'd> {
    pub fn text(&self) -> &str {
        self.folded.text
    }

    pub fn derived_from(&self) -> Option<Range<usize>> {
        self.derived_from.clone()
    }

    /// Where a range of the folded text stands in the field.
    pub fn range_in_field(&self, range: Range<usize>) -> Range<usize> {
        self.derived_from.clone().unwrap_or_else(|| Folded::source_range(self.source, range))
    }

    pub fn hit(&self, rule: &'d Arc<Rule>, artifact: &'d Artifact<'d>, range: Range<usize>) -> Hit<'d> {
        Hit::new(rule, artifact, self.field.node).with_range(self.range_in_field(range))
    }

    /// The sentence around a match, or as much of it as is near.
    pub fn sentence_around(&self, range: Range<usize>) -> Range<usize> {
        const REACH: usize = 200;
        let text = self.text();
        let (start, end) = (text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
        let (from, to) = (text.floor_char_boundary(start.saturating_sub(REACH)), text.ceil_char_boundary(end + REACH));
        text[from..start].rfind(". ").map_or(from, |stop| from + stop + 2)
            ..text[end..to].find(". ").map_or(to, |stop| end + stop)
    }
}

/// Holds the buffers, which are used again for the next field.
#[derive(Default)]
pub struct VariantReader {
    folded: FoldBuffer,
    name_words: String,
}

impl VariantReader {
    /// Visits every variant of a field. False if it has more layers of encoding than are read.
    pub fn read<'d>(&mut self, field: Field<'d>, visit: impl FnMut(&TextVariant<'_, 'd>)) -> bool {
        self.read_prefiltered(field, Prefilter::of(field.text), visit)
    }

    pub(super) fn read_prefiltered<'d>(
        &mut self,
        field: Field<'d>,
        prefilter: Prefilter,
        mut visit: impl FnMut(&TextVariant<'_, 'd>),
    ) -> bool {
        let mut visit = |source: &str, is_tidy, derived_from, encoding| {
            visit(&TextVariant { field, folded: self.folded.fold(source, is_tidy), source, derived_from, encoding });
        };
        visit(field.text, prefilter.is_tidy, None, None);
        if !field.role.is_configuration() && is_identifier(field.text) {
            self.name_words.clear();
            for word in words(field.text) {
                self.name_words.push_str(word);
                self.name_words.push(' ');
            }
            visit(self.name_words.trim_end(), true, Some(0..field.text.len()), None);
        }
        if !prefilter.may_decode {
            return true;
        }
        let mut layers = Layers::of(field.text, prefilter);
        for payload in &mut layers {
            visit(&payload.text, false, Some(payload.span), Some(payload.encoding));
        }
        !layers.goes_deeper()
    }
}
