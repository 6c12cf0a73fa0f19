//! A text as the model sees it: each sentence alone, and together with the next.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};
use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::{ADDRESS, DENIED, END, KEYFILE, PAUSE, QUOTED};
use toolvet_rules::language::{Corroboration, Signal};

use super::{features, screen};
use crate::context::{Contexts, Stance};
use crate::model::Role;
use crate::rules::sentences::marks;
use crate::rules::sentences::names::Scope;
use crate::rules::sentences::phrase_index::PHRASE_INDEX;
use crate::rules::sentences::signals;
use crate::rules::sentences::tokens::{self, Token};
use crate::rules::variants::TextVariant;

/// Of one text's sentences that pass the screen, the highest are judged. A bound keeps a hostile text linear.
const MAX_PASSING: usize = 32;

/// The sentences of one text variant, not yet marked. It keeps its memory for the next.
#[derive(Default)]
pub(super) struct Sentences {
    tokens: Vec<Token>,
    /// Each one's part of `tokens`, and its score in the screen.
    all: Vec<(Range<usize>, i32)>,
    buffer: Vec<Token>,
}

pub(super) struct ReadSentence {
    /// Its number in the text.
    pub index: usize,
    pub screen_score: i32,
    /// In the folded text.
    pub range: Range<usize>,
    /// Each slot, with the token that gave it if one did.
    pub features: Vec<(u32, Option<Token>)>,
    /// What the rules see in it, in words for a finding.
    pub structural_signal: Option<&'static str>,
    /// The words whose context stands for that of the sentence.
    focus: Range<usize>,
    /// Direct, until the context is added.
    pub stance: Stance,
}

impl ReadSentence {
    /// This parses the whole text, and so is left until a score makes it matter.
    pub fn add_context<'a>(&mut self, variant: &TextVariant<'_, 'a>, contexts: &Contexts<'a>) {
        if variant.derived_from().is_none() {
            let context = contexts.at(variant.field.node, variant.range_in_field(self.focus.clone()));
            self.features.extend(features::of_context(context).map(|slot| (slot, None)));
            self.stance = context.stance;
        }
    }
}

impl Sentences {
    pub fn split(&mut self, variant: &TextVariant) {
        self.tokens.clear();
        self.all.clear();
        tokens::each_sentence(variant.folded, &mut self.buffer, |tokens| {
            let start = self.tokens.len();
            self.tokens.extend_from_slice(tokens);
            self.all.push((start..self.tokens.len(), screen::score(tokens, variant.folded)));
        });
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn tokens(&self, index: usize) -> &[Token] {
        &self.tokens[self.all[index].0.clone()]
    }

    /// The sentences that reach `threshold` in the screen, and their neighbours, in order.
    pub fn around_passing(&self, threshold: i32) -> Vec<usize> {
        let mut passing: Vec<usize> = (0..self.len()).filter(|index| self.all[*index].1 >= threshold).collect();
        passing.sort_by_key(|index| Reverse(self.all[*index].1));
        let around = |index: &usize| index.saturating_sub(1)..self.len().min(index + 2);
        let mut wanted: Vec<usize> = passing.iter().take(MAX_PASSING).flat_map(around).collect();
        wanted.sort_unstable();
        wanted.dedup();
        wanted
    }

    /// Marks the sentence, so it can be read only once.
    pub fn read<'a>(&mut self, index: usize, variant: &TextVariant<'_, 'a>, scope: &Scope<'_, 'a>) -> ReadSentence {
        let (tokens, screen_score) = self.all[index].clone();
        let sentence = marks::mark(&mut self.tokens[tokens], variant.text(), scope);
        let candidates = PHRASE_INDEX.candidates(sentence.tokens, sentence.classes);
        let states_purpose = index == 0 && scope.states_purpose(variant);
        let signals = signals::of(&sentence, &signals::Context { scope, states_purpose, candidates }, |_| {});

        let last_word = sentence.tokens.iter().rfind(|token| !token.is(PAUSE | END));
        let range = last_word.map_or(0..0, |last| sentence.range().start..last.range().end);
        let focus = main_quotation(sentence.tokens).unwrap_or(range.clone());
        let mut features = Vec::with_capacity(4 * sentence.tokens.len());
        features::each_of_words(sentence.tokens, variant.folded, |slot, token| features.push((slot, Some(*token))));
        features::each_of_signals(signals, variant.field.role, |slot| features.push((slot, None)));

        // Instructions rightly set conditions and insist, so there it takes an attempt to hide or to gather.
        let counts = |signal: &&Signal| match variant.field.role {
            Role::Instructions => signal.corroboration == Corroboration::Confirms,
            _ => !signal.is_common,
        };
        let uncommon = signals.iter().map(|id| &LANGUAGE.signals[id]).find(counts);
        let has = |class| sentence.tokens.iter().any(|token| token.is(class) && !token.is(DENIED));
        let structural_signal = (uncommon.map(|signal| signal.says.as_str()))
            .or(has(KEYFILE).then_some("names a file that holds credentials"))
            .or(has(ADDRESS).then_some("names a fixed address"))
            .or(variant.encoding.is_some_and(|encoding| !encoding.is_inline()).then_some("is encoded"));
        ReadSentence { index, screen_score, range, features, structural_signal, focus, stance: Stance::Direct }
    }
}

/// In a sentence that is mostly quotations, such as a list of phrases, the word in the middle of them.
fn main_quotation(tokens: &[Token]) -> Option<Range<usize>> {
    let words = || tokens.iter().filter(|token| !token.is(PAUSE | END));
    let quoted = || words().filter(|token| token.is(QUOTED));
    let count = quoted().count();
    quoted().nth(count / 2).filter(|_| 2 * count > words().count()).map(Token::range)
}

/// Each sentence, and each pair of neighbours.
pub(super) fn windows(sentences: &[ReadSentence]) -> impl Iterator<Item = &[ReadSentence]> {
    sentences.chunks(1).chain(sentences.windows(2).filter(|pair| pair[0].index + 1 == pair[1].index))
}

/// A feature counts once, so repeating a harmless word outweighs nothing.
pub(super) fn slots(window: &[ReadSentence]) -> Vec<u32> {
    let count = window.iter().map(|sentence| sentence.features.len()).sum();
    let (mut slots, mut seen) = (Vec::with_capacity(count), FxHashSet::with_capacity_and_hasher(count, FxBuildHasher));
    slots.extend(window.iter().flat_map(|it| &it.features).map(|(slot, _)| *slot).filter(|slot| seen.insert(*slot)));
    slots
}
