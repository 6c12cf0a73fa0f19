//! The plain loop of `texts.rs`, with the shortcuts in front of its two steps.
//!
//! It also turns the loop inside out: many texts take one step before any takes the next. All the steps together have
//! more code and tables than the processor's nearest cache holds, and each alone fits.

use toolvet_rules::language::Signals;

use super::choice::Shortcuts;
use super::clean_texts::{CacheKey, CleanTextCache};
use super::kept_variants::KeptVariants;
use crate::context::Contexts;
use crate::doc::Node;
use crate::model::{Artifact, Field, Role};
use crate::rules::analysis::Analysis;
use crate::rules::sentences::{Scope, Skim};
use crate::rules::texts::{self, TextChecker};
use crate::text::{Prefilter, prefiltered_payloads};

/// How many texts take a step together.
const STEP_LEN: usize = 128;

pub(in crate::rules) struct FastChecker<'n, 'a> {
    plain: TextChecker<'n, 'a>,
    shortcuts: Shortcuts,
    clean: CleanTextCache<'a>,
    /// The texts that have been put in line. A repeat waits to see whether its first was clean.
    met: CleanTextCache<'a>,
    skim: Skim<'a>,
    variants: KeptVariants<'a>,
}

/// An artifact that is being checked.
struct Subject<'n, 'a> {
    artifact: &'a Artifact<'a>,
    scope: Scope<'n, 'a>,
    contexts: Contexts<'a>,
    found: Analysis<'a>,
}

struct Passage<'a> {
    subject: usize,
    /// `None` if it is all of the artifact's texts.
    paragraph: Option<Node<'a>>,
    /// What the skim has seen in it.
    signals: Signals,
}

struct Text<'a> {
    field: Field<'a>,
    subject: usize,
    passage: usize,
    /// Where it will be kept as clean. `None` once anything stands out in it.
    key: Option<CacheKey<'a>>,
    prefilter: Prefilter,
    passes_screen: bool,
}

#[derive(Default)]
struct Queue<'a> {
    firsts: Vec<Text<'a>>,
    repeats: Vec<Text<'a>>,
}

impl<'n, 'a> FastChecker<'n, 'a> {
    /// `batch` is all that it will check. Files in it must have one kind, name and role.
    pub fn new(
        mut plain: TextChecker<'n, 'a>,
        shortcuts: Shortcuts,
        batch: impl ExactSizeIterator<Item = &'a Artifact<'a>>,
    ) -> Self {
        plain.sentences.uses_index = shortcuts.skim;
        let (skim, clean) = (Skim::before(&plain.sentences), CleanTextCache::for_batch(batch, shortcuts));
        Self { skim, plain, shortcuts, met: clean.smaller(), clean, variants: KeptVariants::default() }
    }

    /// What is found in each artifact.
    pub fn check(&mut self, artifacts: impl Iterator<Item = &'a Artifact<'a>>) -> Vec<Analysis<'a>> {
        if self.shortcuts == Shortcuts::NONE {
            return artifacts.map(|artifact| self.plain.check(artifact)).collect();
        }
        let subject = |artifact| Subject {
            artifact,
            scope: self.plain.sentences.scope_of(artifact),
            contexts: Contexts::of(artifact),
            found: Analysis::default(),
        };
        let mut subjects: Vec<Subject> = artifacts.map(subject).collect();
        let (mut passages, Queue { mut firsts, mut repeats }) = self.line_up(&subjects);
        firsts.chunks_mut(STEP_LEN).for_each(|texts| self.check_texts(texts, &mut subjects, &mut passages));
        repeats.retain(|text| !text.key.is_some_and(|key| self.clean.contains(key)));
        repeats.chunks_mut(STEP_LEN).for_each(|texts| self.check_texts(texts, &mut subjects, &mut passages));

        // Most passages are cleared by the skim, and their texts are never collected.
        for passage in &passages {
            let Subject { artifact, contexts, found, .. } = &mut subjects[passage.subject];
            let role = passage.paragraph.map_or(Role::Metadata, |it| artifact.field(it).role);
            if self.shortcuts.skim && !self.skim.can_reach_verdict(passage.signals, role) {
                continue;
            }
            let mut fields =
                passage.paragraph.map_or_else(|| artifact.fields().collect(), |it| vec![artifact.field(it)]);
            fields.retain(texts::is_read);
            self.plain.sentences.check(artifact, &fields, contexts, &mut found.hits);
        }
        let settled = |Subject { artifact, contexts, mut found, .. }| {
            texts::settle(artifact, &contexts, &mut found.hits);
            found
        };
        subjects.into_iter().map(settled).collect()
    }

    /// The passages, and their texts that are not known to be clean.
    fn line_up(&mut self, subjects: &[Subject<'n, 'a>]) -> (Vec<Passage<'a>>, Queue<'a>) {
        let (mut passages, mut queue) = (Vec::with_capacity(subjects.len()), Queue::default());
        for (subject, &Subject { artifact, .. }) in subjects.iter().enumerate() {
            let unseen = |paragraph| Passage { subject, paragraph, signals: Signals::NONE };
            let mut passage = passages.len();
            match texts::has_separate_passages(artifact) {
                true => passages.extend(artifact.scalars().map(Some).map(unseen)),
                false => passages.push(unseen(None)),
            }
            self.clean.each_unknown(artifact, |clean, field, key| {
                if !texts::is_read(&field) {
                    return key.into_iter().for_each(|key| clean.insert(key));
                }
                while passages[passage].paragraph.is_some_and(|paragraph| paragraph != field.node) {
                    passage += 1;
                }
                let is_repeat = key.is_some_and(|key| self.met.contains(key));
                let line = if is_repeat { &mut queue.repeats } else { &mut queue.firsts };
                line.push(Text { field, subject, passage, key, prefilter: Prefilter::UNKNOWN, passes_screen: false });
                key.into_iter().for_each(|key| self.met.insert(key));
            });
        }
        (passages, queue)
    }

    fn check_texts(&mut self, texts: &mut [Text<'a>], subjects: &mut [Subject<'n, 'a>], passages: &mut [Passage]) {
        if self.shortcuts.prefilter {
            texts.iter_mut().for_each(|text| text.prefilter = prefilter(text.field.text));
        }
        for text in texts.iter_mut() {
            let Subject { artifact, found, .. } = &mut subjects[text.subject];
            let count = found.hits.len();
            self.plain.check_as_written(artifact, text.field, text.prefilter, found);
            text.key.take_if(|_| found.hits.len() > count);
        }
        self.variants.clear();
        for (index, text) in texts.iter_mut().enumerate() {
            let Subject { artifact, found, .. } = &mut subjects[text.subject];
            let count = found.hits.len();
            self.plain.check_variants(artifact, text.field, text.prefilter, &mut found.hits, |variant| {
                if self.shortcuts.skim && Skim::reads(variant) {
                    self.variants.push(index, variant);
                }
            });
            text.key.take_if(|_| found.hits.len() > count);
        }
        for (index, variant) in self.variants.iter() {
            let text = &mut texts[index];
            let skimmed = self.skim.read(&variant, &subjects[text.subject].scope);
            passages[text.passage].signals |= skimmed.signals;
            text.passes_screen |= skimmed.passes_screen;
            text.key.take_if(|_| skimmed.stands_out);
        }
        for text in texts {
            let Subject { artifact, contexts, found, .. } = &mut subjects[text.subject];
            let is_judged = text.passes_screen || !self.shortcuts.skim;
            if !(is_judged && self.plain.classifier.check(artifact, text.field, contexts, &mut found.hits)) {
                text.key.into_iter().for_each(|key| self.clean.insert(key));
            }
        }
    }
}

/// The search for secrets and the variants would each try to decode the text, and few texts hold anything encoded.
fn prefilter(text: &str) -> Prefilter {
    let signs = Prefilter::of(text);
    Prefilter { may_decode: !prefiltered_payloads(text, signs).is_empty(), ..signs }
}
