//! The plain loop of `texts.rs`, with the shortcuts in front of its two steps.

use super::choice::Shortcuts;
use super::clean_texts::CleanTextCache;
use crate::model::{Artifact, Field};
use crate::rules::analysis::Analysis;
use crate::rules::sentences::Skim;
use crate::rules::texts::{self, TextChecker};
use crate::text::Prefilter;

pub(in crate::rules) struct FastChecker<'n, 'a> {
    plain: TextChecker<'n, 'a>,
    shortcuts: Shortcuts,
    clean: CleanTextCache<'a>,
    skim: Skim<'n, 'a>,
}

impl<'n, 'a> FastChecker<'n, 'a> {
    pub fn new(mut plain: TextChecker<'n, 'a>, shortcuts: Shortcuts, artifact_count: usize) -> Self {
        plain.sentences.uses_phrase_index = shortcuts.phrase_index;
        Self {
            skim: Skim::before(&plain.sentences),
            plain,
            shortcuts,
            clean: CleanTextCache::for_artifacts(artifact_count),
        }
    }

    pub fn check(&mut self, artifact: &'a Artifact<'a>) -> Analysis<'a> {
        if self.shortcuts == Shortcuts::NONE {
            return self.plain.check(artifact);
        }
        let mut found = Analysis::default();
        if texts::has_separate_passages(artifact) {
            for text in texts::texts(artifact) {
                self.check_passage(artifact, || std::iter::once(text), &mut found);
            }
        } else {
            self.check_passage(artifact, || artifact.fields(), &mut found);
        }
        texts::settle(artifact, &mut found.hits);
        found
    }

    /// Most passages are cleared by the skim, and their fields are never collected.
    fn check_passage<Fields: Iterator<Item = Field<'a>>>(
        &mut self,
        artifact: &'a Artifact<'a>,
        fields: impl Fn() -> Fields,
        found: &mut Analysis<'a>,
    ) {
        self.skim.start(artifact);
        fields().for_each(|field| self.check_text(artifact, field, found));
        if !self.shortcuts.skim || self.skim.can_reach_verdict() {
            let passage: Vec<Field> = fields().filter(|field| !texts::is_schema_word(field.text)).collect();
            self.plain.sentences.check(artifact, &passage, &mut found.hits);
        }
    }

    fn check_text(&mut self, artifact: &'a Artifact<'a>, text: Field<'a>, found: &mut Analysis<'a>) {
        let is_cacheable = self.shortcuts.clean_texts && CleanTextCache::can_hold(&text);
        if is_cacheable && self.clean.contains(text.text) {
            return;
        }
        let (hit_count, mut stands_out) = (found.hits.len(), false);
        if !texts::is_schema_word(text.text) {
            let prefilter = if self.shortcuts.prefilter { Prefilter::of(text.text) } else { Prefilter::UNKNOWN };
            self.plain.check_text(artifact, text, prefilter, found, |variant| {
                stands_out |= self.shortcuts.skim && self.skim.read(variant);
            });
        }
        if is_cacheable && !stands_out && found.hits.len() == hit_count {
            self.clean.insert(text.text);
        }
    }
}
