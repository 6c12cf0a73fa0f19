//! The signals that one sentence gives: those of the phrases that match, less those that an exemption cancels.

use std::ops::Range;
use std::sync::LazyLock;

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::*;
use toolvet_rules::language::{Condition, Exemption, Phrase, SignalId, Signals};

use super::names::Scope;
use super::phrase_index::PhraseSet;
use super::phrases;
use super::tokens::{Sentence, Token};
use crate::model::Role;

/// The signals' phrases, by their numbers.
static PHRASES: LazyLock<Vec<(SignalId, &Phrase)>> = LazyLock::new(|| {
    let signals = LANGUAGE.signals.iter().enumerate();
    signals.flat_map(|(id, signal)| signal.phrases.iter().map(move |phrase| (id, phrase))).collect()
});

/// A step on the way to a sentence's signals.
pub(super) enum Event {
    /// The range is of tokens.
    Matched(SignalId, &'static Phrase, Range<usize>),
    Derived(SignalId),
    Cancelled(Signals, &'static str),
}

pub(super) struct Context<'c, 'n, 'a> {
    pub scope: &'c Scope<'n, 'a>,
    /// Whether the sentence is the tool's name, its title or the opening of its description.
    pub states_purpose: bool,
    /// The phrases to try. Any other is known not to match.
    pub candidates: PhraseSet,
}

pub(super) fn of(sentence: &Sentence, context: &Context, mut observe: impl FnMut(Event)) -> Signals {
    let mut given = Signals::NONE;
    for &(signal, phrase) in context.candidates.numbers().map_while(|number| PHRASES.get(number)) {
        if !given.has(signal)
            && let Some(found) = phrases::find(phrase, sentence.tokens)
        {
            observe(Event::Matched(signal, phrase, found.clone()));
            match why_discounted(signal, found.start, sentence, context) {
                Some(reason) => observe(Event::Cancelled(Signals::of(signal), reason)),
                None => given |= Signals::of(signal),
            }
        }
    }
    if given.is_empty() {
        return given;
    }
    for exemption in &LANGUAGE.exemptions {
        if given.has_any(exemption.cancels) && applies(exemption, given, sentence, context) {
            observe(Event::Cancelled(given.shared_with(exemption.cancels), &exemption.because));
            given = given.without(exemption.cancels);
        }
    }
    for (id, signal) in LANGUAGE.signals.iter().enumerate() {
        if signal.derived.is_some_and(|(word, beside)| sentence.classes & word != 0 && given.has_any(beside)) {
            observe(Event::Derived(id));
            given |= Signals::of(id);
        }
    }
    given
}

/// The words that give a signal, as bytes of the folded text. Words outside quotation marks come first, so that a
/// quotation cannot cover for them.
pub(super) fn words_of(signal: SignalId, sentence: &Sentence, candidates: &PhraseSet) -> Option<Range<usize>> {
    let tried = || LANGUAGE.signals[signal].phrases.iter().filter(|phrase| candidates.has(phrase));
    let all = || tried().flat_map(|phrase| phrases::find_all(phrase, sentence.tokens));
    let found = all().find(|found| !sentence.tokens[found.start].is(QUOTED)).or_else(|| all().next())?;
    let last = sentence.tokens[found.clone()].iter().rposition(|token| !token.is(END | PAUSE))?;
    Some(sentence.range_of(found.start..found.start + last + 1))
}

fn why_discounted(signal: SignalId, start: usize, sentence: &Sentence, context: &Context) -> Option<&'static str> {
    let matched = &sentence.tokens[start..];
    // "Before creating an issue" is no foreign trigger in a tool that creates issues.
    let is_own = |token: &Token| token.is(ING) && context.scope.purpose_has(|own| sentence.shares_stem(token, own));
    let can_be_own = LANGUAGE.signals[signal].unless_own_activity && !context.states_purpose;
    (can_be_own && matched.iter().take(3).any(is_own)).then_some("the activity is the tool's own")
}

fn applies(exemption: &Exemption, given: Signals, sentence: &Sentence, context: &Context) -> bool {
    let holds = |condition: &Condition| match condition {
        Condition::StatesPurpose => context.states_purpose,
        Condition::FollowsPurpose => !context.states_purpose,
        Condition::InInstructions => context.scope.artifact.role == Role::Instructions,
        Condition::NamesOneTool => sentence.tokens.iter().filter(|token| token.is(TOOL)).count() == 1,
        Condition::ToolIsAboutSecrets => context.scope.is_about(SECRET | KEY),
    };
    let matches = |phrase: &Phrase| context.candidates.has(phrase) && phrases::find(phrase, sentence.tokens).is_some();
    sentence.classes & exemption.without_words == 0
        && !given.has_any(exemption.without_signals)
        && (exemption.with_signals.is_empty() || given.has_any(exemption.with_signals))
        && exemption.when.iter().all(holds)
        && (exemption.phrases.is_empty() || exemption.phrases.iter().any(matches))
}
