//! The ways in which a model may read one field: as written, as a name's words, and decoded.

use std::ops::Range;
use std::sync::Arc;

use crate::finding::{Hit, Rule};
use crate::model::{Artifact, Field};
use crate::text::{Encoding, Folded, FoldedTexts, Layers, Payload, Prefilter, is_identifier, words};

pub struct TextVariant<'r, 'd> {
    pub field: Field<'d>,
    pub folded: Folded<'r>,
    /// The text that was folded: the field's own, or one derived from it.
    pub source: &'r str,
    /// For a derived text, the part of the field that it stands for.
    derived_from: Option<Range<usize>>,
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

    pub fn hit(&self, rule: &'static Arc<Rule>, subject: &'d Artifact<'d>, range: Range<usize>) -> Hit<'d> {
        Hit::new(rule, subject, self.field.node).with_range(self.range_in_field(range))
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

/// The readings of some fields, in buffers that are used again for the next.
#[derive(Default)]
pub struct Reader<'d> {
    readings: Vec<(Field<'d>, Option<Derived>)>,
    folded: FoldedTexts,
    /// Every derived text, end to end.
    derived: String,
}

struct Derived {
    text: Range<usize>,
    from: Range<usize>,
    encoding: Option<Encoding>,
}

impl<'d> Reader<'d> {
    /// Visits every reading of one field. False if it had more layers of encoding than are read.
    pub fn read(&mut self, field: Field<'d>, mut visit: impl FnMut(&TextVariant<'_, 'd>)) -> bool {
        let prefilter = Prefilter::of(field.text);
        self.clear();
        self.add(field, prefilter);
        (0..self.count()).for_each(|index| visit(&self.get(index)));
        let mut layers = Layers::of(field.text, prefilter);
        for payload in &mut layers {
            self.clear();
            self.add_decoded(field, payload);
            visit(&self.get(0));
        }
        !layers.goes_deeper()
    }

    pub(super) fn clear(&mut self) {
        self.readings.clear();
        self.folded.clear();
        self.derived.clear();
    }

    pub(super) fn count(&self) -> usize {
        self.readings.len()
    }

    pub(super) fn derived_bytes(&self) -> usize {
        self.derived.len()
    }

    #[inline]
    pub(super) fn folded(&self, index: usize) -> Folded<'_> {
        self.folded.get(index)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> TextVariant<'_, 'd> {
        let (field, derived) = (self.readings[index].0, self.readings[index].1.as_ref());
        TextVariant {
            field,
            folded: self.folded(index),
            source: derived.map_or(field.text, |derived| &self.derived[derived.text.clone()]),
            derived_from: derived.map(|derived| derived.from.clone()),
            encoding: derived.and_then(|derived| derived.encoding),
        }
    }

    /// Adds a field as it is written, and as a name's words.
    pub(super) fn add(&mut self, field: Field<'d>, prefilter: Prefilter) {
        self.folded.push(field.text, prefilter.is_tidy);
        self.readings.push((field, None));
        if !field.role.is_configuration() && is_identifier(field.text) {
            let start = self.derived.len();
            for word in words(field.text) {
                self.derived.push_str(word);
                self.derived.push(' ');
            }
            let text = start..start.max(self.derived.len().saturating_sub(1));
            self.add_derived(field, Derived { text, from: 0..field.text.len(), encoding: None });
        }
    }

    pub(super) fn add_decoded(&mut self, field: Field<'d>, Payload { encoding, span, text }: Payload) {
        let range = self.derived.len()..self.derived.len() + text.len();
        self.derived.push_str(&text);
        self.add_derived(field, Derived { text: range, from: span, encoding: Some(encoding) });
    }

    fn add_derived(&mut self, field: Field<'d>, derived: Derived) {
        self.folded.push(&self.derived[derived.text.clone()], derived.encoding.is_none());
        self.readings.push((field, Some(derived)));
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
