//! Retraces the steps from a text to its verdicts, for `toolvet rules explain`.

use std::sync::Arc;

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::END;
use toolvet_rules::language::Signals;

use super::analyzer::SentenceAnalyzer;
use super::matches::SignalMatch;
use super::phrase_index::PhraseSet;
use super::signals::{self, Context, Event};
use super::tokens::{self, Sentence};
use super::{marks, verdicts};
use crate::finding::{Rule, Severity};
use crate::model::{Artifact, Field, Role};
use crate::rules::rule_set::RuleVerdict;
use crate::rules::variants::VariantReader;
use crate::text::Encoding;

/// The steps for one passage.
#[derive(Default)]
pub struct Trace {
    pub sentences: Vec<ExplainedSentence>,
    /// Those on a signal that was given, less those that could add nothing to one that holds.
    pub verdicts: Vec<ExplainedVerdict>,
}

pub struct ExplainedSentence {
    /// Folded, as the phrases see it.
    pub text: String,
    pub decoded_from: Option<Encoding>,
    /// Each with the names of its classes.
    pub words: Vec<(String, Vec<&'static str>)>,
    pub steps: Vec<Step>,
}

pub enum Step {
    /// `matched` holds the words and the phrase, unless the signal is derived from others.
    Given {
        signal: &'static str,
        says: &'static str,
        matched: Option<(String, &'static str)>,
    },
    Cancelled {
        signals: Vec<&'static str>,
        because: &'static str,
    },
}

pub struct ExplainedVerdict {
    pub rule: Arc<Rule>,
    pub severity: Severity,
    pub signal: &'static str,
    /// The lists of which it lacks a signal next to that sentence, and anywhere.
    pub lacks_nearby: Vec<Vec<&'static str>>,
    pub lacks_anywhere: Vec<Vec<&'static str>>,
    /// Whether a verdict of this rule and severity is reported for a text of this role.
    pub applies: bool,
}

pub(in crate::rules) fn explain<'a>(
    analyzer: &mut SentenceAnalyzer<'_, 'a>,
    artifact: &'a Artifact<'a>,
    passage: &[Field<'a>],
) -> Trace {
    let (scope, mut trace) = (analyzer.scope_of(artifact), Trace::default());
    for field in passage.iter().filter(|field| field.role.is_prose()) {
        VariantReader::default().read(*field, |variant| {
            let mut states_purpose = scope.states_purpose(variant);
            tokens::each_sentence(variant.folded, &mut Vec::new(), |tokens| {
                let sentence = marks::mark(tokens, variant.text(), &scope);
                let context = Context { scope: &scope, states_purpose, candidates: PhraseSet::ALL };
                trace.sentences.push(explain_sentence(&sentence, &context, variant.encoding));
                states_purpose = false;
            });
        });
    }
    let matches = analyzer.signals(artifact, passage);
    let explained = analyzer.rules.verdicts().iter().filter_map(|it| explain_verdict(it, &matches, artifact.role));
    for verdict in explained {
        if !trace.verdicts.iter().any(|earlier| earlier.settles(&verdict)) {
            trace.verdicts.retain(|earlier| !verdict.settles(earlier));
            trace.verdicts.push(verdict);
        }
    }
    trace
}

impl ExplainedVerdict {
    pub fn holds(&self) -> bool {
        self.lacks_nearby.is_empty() && self.lacks_anywhere.is_empty()
    }

    fn settles(&self, other: &Self) -> bool {
        self.holds() && self.rule.is(&other.rule) && self.severity >= other.severity
    }
}

fn explain_sentence(sentence: &Sentence, context: &Context, decoded_from: Option<Encoding>) -> ExplainedSentence {
    let given = |signal: usize, matched| {
        let signal = &LANGUAGE.signals[signal];
        Step::Given { signal: &signal.name, says: &signal.says, matched }
    };
    let mut steps = Vec::new();
    signals::of(sentence, context, |event| {
        steps.push(match event {
            Event::Matched(signal, phrase, range) => {
                given(signal, Some((sentence.text_of(range).into(), phrase.notation.as_str())))
            }
            Event::Derived(signal) => given(signal, None),
            Event::Cancelled(signals, because) => Step::Cancelled { signals: names(signals), because },
        });
    });
    let words = sentence.tokens.iter().filter(|token| !token.is(END));
    let words = words.map(|it| (it.text(sentence.text).into(), LANGUAGE.lexicon.class_names(it.classes).collect()));
    ExplainedSentence { text: sentence.text[sentence.range()].into(), decoded_from, words: words.collect(), steps }
}

/// For the sentence that comes closest to meeting it.
fn explain_verdict(it: &RuleVerdict, matches: &[SignalMatch], role: Role) -> Option<ExplainedVerdict> {
    let RuleVerdict { rule, verdict } = it;
    let lacking = |lists: &[Signals], given: Signals| -> Vec<Vec<&'static str>> {
        lists.iter().filter(|list| !given.has_any(**list)).map(|list| names(*list)).collect()
    };
    let of_signal = matches.iter().filter(|found| found.signal == verdict.signal);
    Some(ExplainedVerdict {
        rule: Arc::clone(rule),
        severity: verdict.severity,
        signal: &LANGUAGE.signals[verdict.signal].name,
        lacks_nearby: of_signal.map(|found| lacking(&verdict.nearby, found.nearby)).min_by_key(Vec::len)?,
        lacks_anywhere: lacking(&verdict.anywhere, matches.iter().map(|found| found.signal).collect()),
        applies: rule.applies_to(role) && verdict.severity >= verdicts::lowest_reported(role),
    })
}

fn names(signals: Signals) -> Vec<&'static str> {
    signals.iter().map(|id| LANGUAGE.signals[id].name.as_str()).collect()
}
