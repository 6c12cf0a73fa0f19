//! The small language that signals are written in, and its matcher.
//!
//! A phrase is a row of steps with spaces between them. The first must be a token:
//!
//! | Step | Matches |
//! |---|---|
//! | `word`, `CLASS`, `a\|B` | one token |
//! | `USE&ORDER` | one that has both |
//! | `USE!DENIED` | one that has the first and not the second |
//! | `step?` | that token, or nothing |
//! | `~3` | up to three tokens of the same clause |
//! | `*3` | up to three tokens of any kind |

use std::sync::LazyLock;

use super::lexicon::Lexicon;
use super::phrases::PHRASES;
use super::signals::Cue;
use super::tokens::Token;
use super::vocabulary::{CLASSES, Classes, END, PAUSE};

pub(super) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::new);

pub(super) struct Grammar {
    pub lexicon: Lexicon,
    phrases: Vec<(Cue, Vec<Step>)>,
    /// What each class supplies, and then each named word.
    supplies: Vec<Needs>,
    /// The phrases of the signals that are not common.
    uncommon: Phrases,
}

enum Step {
    Token { any_of: Choice, all_of: Classes, none_of: Classes, is_optional: bool },
    Gap { most: usize, stops_at: Classes },
}

#[derive(Clone, Default)]
struct Choice {
    classes: Classes,
    words: Vec<u16>,
}

/// The phrases that have each of the four things that they need. A phrase is tried only if a sentence has all four.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Needs([Phrases; 4]);

/// One bit a phrase.
type Phrases = [u64; PHRASE_WORDS];

/// Room for 256 phrases.
const PHRASE_WORDS: usize = 4;

impl Needs {
    #[inline]
    fn add(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(own, other)| *own |= other);
    }
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

impl Grammar {
    fn new() -> Self {
        let mut supplies = Vec::with_capacity(1024);
        supplies.resize(Classes::BITS as usize + 1, Needs::default());
        let mut grammar = Self { lexicon: Lexicon::new(), phrases: Vec::new(), supplies, uncommon: Phrases::default() };
        for (cue, phrase) in PHRASES.iter().flat_map(|(cue, phrases)| phrases.iter().map(move |phrase| (*cue, phrase)))
        {
            let steps: Vec<Step> = phrase.split_whitespace().map(|step| grammar.step(step)).collect();
            grammar.index(&steps);
            let index = grammar.phrases.len();
            grammar.uncommon[index / 64] |=
                u64::from(matches!(cue, Cue::Shows(signal) if !signal.is_common())) << (index % 64);
            grammar.phrases.push((cue, steps));
        }
        grammar
    }

    /// Records what the next phrase needs: its narrowest steps.
    fn index(&mut self, steps: &[Step]) {
        let mut needs = Vec::new();
        for step in steps {
            if let Step::Token { any_of, all_of, is_optional: false, .. } = step {
                needs.extend(
                    (*all_of != 0)
                        .then(|| Choice { classes: *all_of, words: Vec::new() })
                        .into_iter()
                        .chain([any_of.clone()]),
                );
            }
        }
        needs.sort_by_key(|choice| choice.classes.count_ones());
        let phrase = self.phrases.len();
        for (slot, choice) in needs.iter().cycle().take(4).enumerate() {
            for supplier in bits(choice.classes as u64)
                .chain(bits((choice.classes >> 64) as u64).map(|bit| 64 + bit))
                .chain(choice.words.iter().map(|id| Classes::BITS as usize + usize::from(*id)))
            {
                self.supplies[supplier].0[slot][phrase / 64] |= 1 << (phrase % 64);
            }
        }
    }

    fn step(&mut self, written: &str) -> Step {
        let class = |name: &str| -> Classes {
            1 << CLASSES.iter().position(|(known, _)| *known == name).expect("a test builds the grammar")
        };
        if let Some(most) = written.strip_prefix(['~', '*']).and_then(|digits| digits.parse().ok()) {
            return Step::Gap { most, stops_at: if written.starts_with('~') { PAUSE | END } else { END } };
        }
        let (written, is_optional) = written.strip_suffix('?').map_or((written, false), |step| (step, true));
        let mut excluded = written.split('!');
        let mut required = excluded.next().unwrap_or_default().split('&');
        let mut any_of = Choice::default();
        for choice in required.next().unwrap_or_default().split('|') {
            if choice.starts_with(|c: char| c.is_ascii_uppercase()) {
                any_of.classes |= class(choice);
                continue;
            }
            let next_id = self.supplies.len() as u16 - Classes::BITS as u16;
            any_of.words.push(self.lexicon.identify(choice, next_id));
            if any_of.words.last() == Some(&next_id) {
                self.supplies.push(Needs::default());
            }
        }
        Step::Token { any_of, all_of: required.map(class).sum(), none_of: excluded.map(class).sum(), is_optional }
    }

    /// The phrases whose needs are met by these tokens, if they have the classes `present`.
    #[inline(never)]
    fn complete(&self, tokens: &[Token], present: Classes) -> Phrases {
        let mut met = Needs::default();
        let (of_classes, of_words) = self.supplies.split_at(Classes::BITS as usize);
        for (half, supplies) in [present as u64, (present >> 64) as u64].into_iter().zip(of_classes.as_chunks::<64>().0)
        {
            bits(half).for_each(|class| met.add(&supplies[class % 64]));
        }
        // Id 0 supplies nothing, and adding that is cheaper than asking.
        tokens.iter().for_each(|token| met.add(&of_words[usize::from(token.id)]));
        std::array::from_fn(|part| met.0.iter().fold(u64::MAX, |all, slot| all & slot[part]))
    }

    /// False if the tokens can show only common signals, as long as their classes are among `possible`.
    pub fn may_stand_out(&self, tokens: &[Token], possible: Classes) -> bool {
        self.complete(tokens, possible)
            .iter()
            .zip(self.uncommon)
            .fold(0, |any, (complete, uncommon)| any | complete & uncommon)
            != 0
    }

    /// The phrases worth trying on these tokens, whose classes together are `present`.
    pub fn candidates<'g>(
        &'g self,
        tokens: &'g [Token],
        present: Classes,
    ) -> impl Iterator<Item = (Cue, impl Fn() -> Option<usize> + 'g)> {
        let complete = self
            .complete(tokens, present)
            .into_iter()
            .enumerate()
            .flat_map(|(part, set)| bits(set).map(move |bit| 64 * part + bit));
        complete.map(move |index| {
            let (cue, steps) = &self.phrases[index];
            (*cue, move || {
                (0..tokens.len())
                    .find(|start| steps[0].takes(&tokens[*start]) && matches(&steps[1..], &tokens[start + 1..]))
            })
        })
    }
}

impl Step {
    #[inline]
    fn takes(&self, token: &Token) -> bool {
        let Self::Token { any_of, all_of, none_of, .. } = self else { return false };
        (token.is(any_of.classes) || (token.id != 0 && any_of.words.contains(&token.id)))
            && token.classes & (all_of | none_of) == *all_of
    }
}

fn matches(steps: &[Step], tokens: &[Token]) -> bool {
    let Some((step, rest)) = steps.split_first() else { return true };
    match step {
        Step::Token { is_optional, .. } => {
            tokens.split_first().is_some_and(|(token, after)| step.takes(token) && matches(rest, after))
                || (*is_optional && matches(rest, tokens))
        }
        Step::Gap { most, stops_at } => {
            let reach = tokens.iter().take(*most).take_while(|token| !token.is(*stops_at)).count();
            (0..=reach).any(|skipped| matches(rest, &tokens[skipped..]))
        }
    }
}
