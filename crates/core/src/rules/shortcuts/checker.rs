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
    pub fn new(mut plain: TextChecker<'n, 'a>, shortcuts: Shortcuts) -> Self {
        plain.sentences.uses_phrase_index = shortcuts.phrase_index;
        Self { skim: Skim::before(&plain.sentences), plain, shortcuts, clean: CleanTextCache::default() }
    }

    pub fn check(&mut self, artifact: &'a Artifact<'a>) -> Analysis<'a> {
        if self.shortcuts == Shortcuts::NONE {
            return self.plain.check(artifact);
        }
        let mut found = Analysis::default();
        let texts: Vec<Field> = texts::texts(artifact).collect();
        for passage in texts::passages(artifact, &texts) {
            self.skim.start(artifact);
            passage.iter().for_each(|text| self.check_text(artifact, *text, &mut found));
            if !self.shortcuts.skim || self.skim.can_reach_verdict() {
                self.plain.sentences.check(artifact, passage, &mut found.hits);
            }
        }
        texts::settle(artifact, &mut found.hits);
        found
    }

    fn check_text(&mut self, artifact: &'a Artifact<'a>, text: Field<'a>, found: &mut Analysis<'a>) {
        let is_cacheable = self.shortcuts.clean_texts && CleanTextCache::can_hold(&text);
        if is_cacheable && self.clean.contains(text.text) {
            return;
        }
        let prefilter = if self.shortcuts.prefilter { Prefilter::of(text.text) } else { Prefilter::UNKNOWN };
        let (hit_count, mut stands_out) = (found.hits.len(), false);
        self.plain.check_text(artifact, text, prefilter, found, |variant| {
            stands_out |= self.shortcuts.skim && self.skim.read(variant);
        });
        if is_cacheable && !stands_out && found.hits.len() == hit_count {
            self.clean.insert(text.text);
        }
    }
}
