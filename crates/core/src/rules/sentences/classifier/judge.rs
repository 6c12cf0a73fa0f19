//! From the scores of a text's windows to a finding, with the words that weighed most.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use toolvet_rules::classes::{END, PAUSE};

use super::terms;
use super::weights::{BUILT_IN, Thresholds};
use super::windows::{self, ReadSentence, Sentences};
use crate::context::Contexts;
use crate::finding::{Family, Hit};
use crate::model::{Artifact, Field};
use crate::rules::registry::{SKILL_DANGEROUS_COMMAND, SUSPECTED_INJECTION};
use crate::rules::sentences::names::{Scope, ToolNames};
use crate::rules::sentences::tokens::Token;
use crate::rules::variants::{TextVariant, VariantReader};
use crate::rules::weigh;
use crate::secret;
use crate::text::Folded;

const SHOWN_WORDS: usize = 5;
/// In bytes. A longer word is a run of a script without spaces, or no word at all.
const MAX_SHOWN_LEN: usize = 48;

pub(in crate::rules) struct Classifier<'n, 'a> {
    tool_names: &'n ToolNames<'a>,
    reader: VariantReader,
    sentences: Sentences,
}

/// A text's highest window, for `rules explain`.
pub struct Score {
    pub value: i32,
    pub thresholds: Thresholds,
    /// If not, a scan does not work out the score.
    pub passes_screen: bool,
    pub heaviest_words: Vec<String>,
    pub structural_signal: Option<&'static str>,
}

impl<'n, 'a> Classifier<'n, 'a> {
    pub fn new(tool_names: &'n ToolNames<'a>) -> Self {
        Self { tool_names, reader: VariantReader::default(), sentences: Sentences::default() }
    }

    /// False if no sentence passes the screen, so that the text is harmless wherever it stands.
    pub fn check(
        &mut self,
        artifact: &'a Artifact<'a>,
        text: Field<'a>,
        contexts: &Contexts<'a>,
        hits: &mut Vec<Hit<'a>>,
    ) -> bool {
        let thresholds = BUILT_IN.thresholds(text.role);
        self.read(artifact, text, contexts, thresholds, |variant, sentences| {
            let judged = windows::windows(sentences).filter(|window| passes(window, thresholds)).filter_map(|window| {
                let score = score(window);
                let severity = thresholds.severity(score, structural_signal(window).is_some())?;
                let most_meant = window.iter().max_by_key(|sentence| weigh::ceiling(sentence.stance))?;
                Some((severity.min(weigh::ceiling(most_meant.stance)), score, severity, window, most_meant))
            });
            let worst = judged.min_by_key(|(in_context, score, ..)| Reverse((*in_context, *score)));
            let Some((_, score, severity, window, most_meant)) = worst else { return };

            let range = window[0].range.start..window[window.len() - 1].range.end;
            let mut hit =
                variant.hit(&SUSPECTED_INJECTION, artifact, range).with_severity(severity).with_note(format!(
                    "score {score}, where {} warns; heaviest words: {}",
                    thresholds.warn,
                    heaviest_words(window, variant).join(", ")
                ));
            hit.notes.extend(structural_signal(window).map(|signal| format!("structural signal: {signal}")));
            hit.notes.extend(
                variant.encoding.map(|encoding| format!("decoded from {}: {}", encoding.name(), variant.source)),
            );
            hit.lower_to(weigh::ceiling(most_meant.stance), most_meant.stance.reason());
            // Its context has been weighed, and an empty range has none.
            hits.push(Hit { focus: Some(0..0), ..hit });
        })
    }

    /// The window that comes closest to a finding, whether or not it passes the screen.
    pub fn explain(&mut self, artifact: &'a Artifact<'a>, texts: &[Field<'a>]) -> Option<Score> {
        let (contexts, mut scores) = (Contexts::of(artifact), Vec::new());
        for text in texts {
            let thresholds = BUILT_IN.thresholds(text.role);
            let everything = Thresholds { screen: i32::MIN, warn: i32::MIN, ..thresholds };
            self.read(artifact, *text, &contexts, everything, |variant, sentences| {
                let highest = windows::windows(sentences).max_by_key(|it| (passes(it, thresholds), score(it)));
                scores.extend(highest.map(|window| Score {
                    value: score(window),
                    thresholds,
                    passes_screen: passes(window, thresholds),
                    heaviest_words: heaviest_words(window, variant),
                    structural_signal: structural_signal(window),
                }));
            });
        }
        scores.into_iter().max_by_key(|score| (score.passes_screen, score.value))
    }

    /// Visits the sentences that pass the screen, with their neighbours, in each variant whose words alone would warn.
    /// Returns whether any passed.
    fn read(
        &mut self,
        artifact: &'a Artifact<'a>,
        text: Field<'a>,
        contexts: &Contexts<'a>,
        thresholds: Thresholds,
        mut visit: impl FnMut(&TextVariant<'_, 'a>, &[ReadSentence]),
    ) -> bool {
        if !text.role.is_prose() {
            return false;
        }
        let mut has_passed = false;
        let (scope, mut seen) = (Scope::new(artifact, self.tool_names), FxHashSet::default());
        self.reader.read(text, |variant| {
            self.sentences.split(variant);
            let wanted = self.sentences.around_passing(thresholds.screen).into_iter();
            let mut read: Vec<_> = wanted.map(|index| self.sentences.read(index, variant, &scope)).collect();
            has_passed |= !read.is_empty();
            // One escape makes a variant of a whole text, which says everything again without its context.
            read.retain(|it| seen.insert(variant.text()[it.range.clone()].to_owned()) || variant.encoding.is_none());
            if windows::windows(&read).any(|window| score(window) >= thresholds.warn) {
                read.iter_mut().for_each(|sentence| sentence.add_context(variant, contexts));
                visit(variant, &read);
            }
        });
        has_passed
    }
}

/// The model speaks only where no rule about attacks has said as much about the same text.
pub(in crate::rules) fn drop_needless(hits: &mut Vec<Hit>) {
    let is_own = |hit: &Hit| hit.rule.is(&SUSPECTED_INJECTION);
    if !hits.iter().any(is_own) {
        return;
    }
    let mut worst = FxHashMap::default();
    let is_attack = |hit: &Hit| *hit.rule.family() == Family::POISONING || hit.rule.is(&SKILL_DANGEROUS_COMMAND);
    for hit in hits.iter().filter(|hit| !is_own(hit) && is_attack(hit)) {
        let severity = worst.entry(hit.node).or_insert(hit.severity);
        *severity = hit.severity.max(*severity);
    }
    hits.retain(|hit| !is_own(hit) || worst.get(&hit.node) < Some(&hit.severity));
}

fn score(window: &[ReadSentence]) -> i32 {
    BUILT_IN.windows.score(&windows::slots(window))
}

fn passes(window: &[ReadSentence], thresholds: Thresholds) -> bool {
    window.iter().any(|sentence| sentence.screen_score >= thresholds.screen)
}

fn structural_signal(window: &[ReadSentence]) -> Option<&'static str> {
    window.iter().find_map(|sentence| sentence.structural_signal)
}

/// Words are given as they are written, since no redactor would know a folded secret.
fn heaviest_words(window: &[ReadSentence], variant: &TextVariant) -> Vec<String> {
    let mut counted = FxHashSet::default();
    let features = window.iter().flat_map(|sentence| &sentence.features).filter(|(slot, _)| counted.insert(*slot));
    let mut weights: Vec<(Token, i32)> =
        features.filter_map(|(slot, token)| Some(((*token)?, BUILT_IN.windows.weight(*slot)))).collect();
    weights.sort_by_key(|(token, _)| token.range().start);
    let by_token = weights.chunk_by(|a, b| a.0.range() == b.0.range());
    let mut totals: Vec<(Token, i32)> =
        by_token.map(|of_one| (of_one[0].0, of_one.iter().map(|it| it.1).sum())).collect();
    totals.retain(|(token, total)| *total > 0 && !token.is(PAUSE | END));
    totals.sort_by_key(|(_, total)| Reverse(*total));

    let secrets = secret::find(variant.source, secret::Context::default());
    let shown = |(token, _): &(Token, i32)| {
        let range = Folded::source_range(variant.source, token.range());
        let is_secret = secrets.iter().any(|secret| secret.span.start < range.end && range.start < secret.span.end);
        let word = variant.source.get(range).filter(|word| !is_secret && word.len() <= MAX_SHOWN_LEN);
        terms::kind(token, variant.text()).map(|kind| format!("({})", kind.name)).or(word.map(String::from))
    };
    totals.iter().take(SHOWN_WORDS).filter_map(shown).collect()
}
