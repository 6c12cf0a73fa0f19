//! The ways in which a model may read one field: as written, as a name's words, and decoded.

use std::ops::Range;

use crate::finding::{Hit, Rule};
use crate::model::{Field, Subject};
use crate::text::{Encoding, Folded, Survey, is_identifier, payloads, surveyed_payloads, words};

const ENCODING_LAYERS: usize = 4;

pub struct Reading<'r, 'd> {
    pub field: Field<'d>,
    pub folded: &'r Folded,
    /// The text that was folded: the field's own, or one derived from it.
    pub source: &'r str,
    /// For a derived text, the part of the field that it stands for.
    derived_from: Option<Range<usize>>,
    /// The outermost encoding that hid the text.
    pub encoding: Option<Encoding>,
}

impl<'d> Reading<'_, 'd> {
    pub fn text(&self) -> &str {
        self.folded.as_str()
    }

    pub fn derived_from(&self) -> Option<Range<usize>> {
        self.derived_from.clone()
    }

    /// Where a range of the folded text stands in the field.
    pub fn range_in_field(&self, range: Range<usize>) -> Range<usize> {
        self.derived_from.clone().unwrap_or_else(|| Folded::source_range(self.source, range))
    }

    pub fn hit(&self, rule: &'static Rule, subject: &'d Subject<'d>, range: Range<usize>) -> Hit<'d> {
        Hit::new(rule, subject, self.field.node).within(self.range_in_field(range))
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

    /// Whether the clause that leads up to `at` denies what follows.
    pub fn is_negated(&self, at: usize) -> bool {
        let lead = &self.text()[self.sentence_around(at..at).start..self.text().floor_char_boundary(at)];
        let clause = lead.rsplit([';', ':', '(']).next().unwrap_or_default();
        let denies = |word: &str| {
            matches!(word, "not" | "no" | "never" | "cannot" | "without" | "nor" | "instead") || word.ends_with("n't")
        };
        clause.rsplit(' ').take(6).any(denies)
    }
}

/// Holds the buffers that all of one thread's fields share.
#[derive(Default)]
pub struct Reader {
    folded: Folded,
    words: String,
}

impl Reader {
    /// Visits every reading of a field. False if it had more layers of encoding than are read.
    pub fn read<'d>(&mut self, field: Field<'d>, visit: impl FnMut(&Reading<'_, 'd>)) -> bool {
        self.read_surveyed(field, Survey::of(field.text), visit)
    }

    pub(super) fn read_surveyed<'d>(
        &mut self,
        field: Field<'d>,
        survey: Survey,
        mut visit: impl FnMut(&Reading<'_, 'd>),
    ) -> bool {
        let mut visit = |source: &str, is_tidy, derived_from, encoding| {
            if is_tidy {
                self.folded.set_tidy(source)
            } else {
                self.folded.set(source)
            }
            visit(&Reading { field, folded: &self.folded, source, derived_from, encoding });
        };
        visit(field.text, survey.is_tidy, None, None);
        if !field.is_setting && is_identifier(field.text) {
            self.words.clear();
            for word in words(field.text) {
                self.words.push_str(word);
                self.words.push(' ');
            }
            visit(self.words.trim_ascii_end(), true, Some(0..field.text.len()), None);
        }
        let mut layer = surveyed_payloads(field.text, survey);
        if layer.is_empty() {
            return true;
        }
        for _ in 0..ENCODING_LAYERS {
            for payload in std::mem::take(&mut layer) {
                visit(&payload.text, false, Some(payload.span.clone()), Some(payload.encoding));
                // An inline encoding yields the whole field again, with the blobs that were already read.
                let is_new = |inner: &crate::text::Payload| {
                    !payload.encoding.is_inline()
                        || inner.encoding == Encoding::Escapes
                        || !field.text.contains(&payload.text[inner.span.clone()])
                };
                for mut inner in payloads(&payload.text).into_iter().filter(is_new) {
                    inner.span = payload.span.clone();
                    inner.encoding = if payload.encoding.is_inline() { inner.encoding } else { payload.encoding };
                    layer.push(inner);
                }
            }
        }
        layer.is_empty()
    }
}

/// The words of JSON Schema and the protocol: most of a catalog's fields, and never a finding.
pub fn is_vocabulary(text: &str) -> bool {
    matches!(
        text,
        "type"
            | "string"
            | "description"
            | "properties"
            | "object"
            | "name"
            | "required"
            | "inputSchema"
            | "title"
            | "default"
            | "number"
            | "integer"
            | "boolean"
            | "array"
            | "items"
            | "enum"
            | "null"
            | "anyOf"
            | "additionalProperties"
            | "$schema"
            | "http://json-schema.org/draft-07/schema#"
            | "annotations"
            | "minimum"
            | "maximum"
            | "readOnlyHint"
            | "outputSchema"
    )
}
