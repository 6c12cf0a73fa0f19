//! The plain loop of `texts.rs`, with the shortcuts in front of its two steps.

use super::choice::Shortcuts;
use super::clean_texts::{CacheKey, CleanTextCache};
use crate::context::Contexts;
use crate::doc::Node;
use crate::model::{Artifact, Field, Role};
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
    /// Files in one `batch` must have one kind, name and role.
    pub fn new(
        mut plain: TextChecker<'n, 'a>,
        shortcuts: Shortcuts,
        batch: impl ExactSizeIterator<Item = &'a Artifact<'a>>,
    ) -> Self {
        plain.sentences.uses_phrase_index = shortcuts.phrase_index;
        Self { skim: Skim::before(&plain.sentences), plain, shortcuts, clean: CleanTextCache::for_batch(batch) }
    }

    pub fn check(&mut self, artifact: &'a Artifact<'a>) -> Analysis<'a> {
        if self.shortcuts == Shortcuts::NONE {
            return self.plain.check(artifact);
        }
        let (mut found, contexts) = (Analysis::default(), Contexts::of(artifact));
        if texts::has_separate_passages(artifact) {
            for node in artifact.scalars() {
                self.check_passage(artifact, || std::iter::once(node), &contexts, &mut found);
            }
        } else {
            self.check_passage(artifact, || artifact.scalars(), &contexts, &mut found);
        }
        texts::settle(artifact, &contexts, &mut found.hits);
        found
    }

    /// Most passages are cleared by the skim, and their texts are never collected.
    fn check_passage<Nodes: Iterator<Item = Node<'a>>>(
        &mut self,
        artifact: &'a Artifact<'a>,
        nodes: impl Fn() -> Nodes,
        contexts: &Contexts<'a>,
        found: &mut Analysis<'a>,
    ) {
        self.skim.start(artifact);
        let is_all_metadata = artifact.role == Role::Metadata && !artifact.is_configured;
        nodes().for_each(|node| {
            if !(is_all_metadata && CacheKey::if_short(node).is_some_and(|key| self.clean.contains(key))) {
                self.check_text(artifact, artifact.field(node), contexts, found);
            }
        });
        if !self.shortcuts.skim || self.skim.can_reach_verdict() {
            let passage: Vec<Field> = nodes().map(|node| artifact.field(node)).filter(texts::is_read).collect();
            self.plain.sentences.check(artifact, &passage, contexts, &mut found.hits);
        }
    }

    #[inline(never)]
    fn check_text(
        &mut self,
        artifact: &'a Artifact<'a>,
        text: Field<'a>,
        contexts: &Contexts<'a>,
        found: &mut Analysis<'a>,
    ) {
        let key = if self.shortcuts.clean_texts { self.clean.key(&text) } else { None };
        if key.is_some_and(|key| self.clean.contains(key)) {
            return;
        }
        let (hit_count, mut stands_out) = (found.hits.len(), false);
        if texts::is_read(&text) {
            let prefilter = if self.shortcuts.prefilter { Prefilter::of(text.text) } else { Prefilter::UNKNOWN };
            self.plain.check_text(artifact, text, prefilter, found, |variant| {
                stands_out |= self.shortcuts.skim && self.skim.read(variant);
            });
            if std::mem::take(&mut self.skim.passed_screen) || !self.shortcuts.skim {
                stands_out |= self.plain.classifier.check(artifact, text, contexts, &mut found.hits);
            }
        }
        if let Some(key) = key.filter(|_| !stands_out && found.hits.len() == hit_count) {
            self.clean.insert(key);
        }
    }
}
