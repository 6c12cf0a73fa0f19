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

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::phrases::PHRASES;
use super::signals::Cue;
use super::tokens::Token;
use super::vocabulary::{BASE, CLASSES, Classes, END, ING, PAST, PAUSE, THIRD};

pub(super) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::new);

#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub classes: Classes,
    /// Zero unless a phrase names the word itself.
    pub id: u16,
}

pub(super) struct Grammar {
    words: FxHashMap<u128, Word>,
    phrases: Vec<(Cue, Vec<Step>)>,
    /// What each class supplies, and then each named word.
    supplies: Vec<Needs>,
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

/// One bit a phrase, for each of four things that it needs. A phrase is tried only if a sentence has all four.
#[derive(Clone, Copy, Default)]
struct Needs([[u64; PHRASE_WORDS]; 4]);

/// Room for 256 phrases.
const PHRASE_WORDS: usize = 4;

impl Needs {
    #[inline]
    fn add(&mut self, other: &Self) {
        self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(own, other)| *own |= other);
    }
}

fn bits(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// The word at `range` as a number, which is far quicker to look up. No listed word is over 16 bytes.
#[inline]
fn key(text: &[u8], range: Range<usize>) -> Option<u128> {
    let unused = 16_usize.checked_sub(range.len()).filter(|unused| *unused < 16)?;
    let whole = text[range.start..].first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..range.len()].copy_from_slice(&text[range]);
        padded
    });
    Some(u128::from_le_bytes(whole) & u128::MAX >> (8 * unused))
}

impl Grammar {
    fn new() -> Self {
        let words = FxHashMap::with_capacity_and_hasher(3000, Default::default());
        let mut grammar =
            Self { words, phrases: Vec::new(), supplies: vec![Needs::default(); Classes::BITS as usize + 1] };
        for (bit, (_, words)) in CLASSES.iter().enumerate() {
            for (form, kind) in words.split_whitespace().flat_map(forms) {
                grammar.entry(&form).classes |= 1 << bit | kind;
            }
        }
        for (cue, phrase) in PHRASES.iter().flat_map(|(cue, phrases)| phrases.iter().map(move |phrase| (*cue, phrase)))
        {
            let steps: Vec<Step> = phrase.split_whitespace().map(|step| grammar.step(step)).collect();
            grammar.index(&steps);
            grammar.phrases.push((cue, steps));
        }
        grammar
    }

    fn entry(&mut self, word: &str) -> &mut Word {
        self.words
            .entry(key(word.as_bytes(), 0..word.len()).expect("any scan would fail on a longer word"))
            .or_default()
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
            for supplier in
                bits(choice.classes).chain(choice.words.iter().map(|id| Classes::BITS as usize + usize::from(*id)))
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
            let word = self.entry(choice);
            word.id = if word.id == 0 { next_id } else { word.id };
            any_of.words.push(word.id);
            if any_of.words.last() == Some(&next_id) {
                self.supplies.push(Needs::default());
            }
        }
        Step::Token { any_of, all_of: required.map(class).sum(), none_of: excluded.map(class).sum(), is_optional }
    }

    pub fn word(&self, word: &str) -> Word {
        self.word_at(word.as_bytes(), 0..word.len())
    }

    /// The run of small letters that `text` starts with, if the word ends there: its length and its word.
    #[inline]
    pub fn plain_word(&self, text: &[u8; 16]) -> Option<(usize, Word)> {
        const EACH: u128 = u128::from_ne_bytes([1; 16]);
        let whole = u128::from_le_bytes(*text);
        // A byte's top bit is set by the first sum from `a` up, and by the second from `{` up.
        let low = whole & (EACH * 0x7f);
        let letters = (low + EACH * 0x1f) & !(low + EACH * 0x05) & !whole;
        let others = !letters & (EACH * 0x80);
        let length = others.trailing_zeros() as usize / 8;
        let key = whole & (others.wrapping_sub(1) & !others) >> 7;
        (length > 0 && matches!(text[length..], [b' ' | b',' | b')', ..] | [b'.' | b':', b' ', ..]))
            .then(|| (length, self.words.get(&key).copied().unwrap_or_default()))
    }

    pub fn word_at(&self, text: &[u8], range: Range<usize>) -> Word {
        key(text, range).and_then(|key| self.words.get(&key)).copied().unwrap_or_default()
    }

    /// The phrases worth trying on these tokens, whose classes together are `present`.
    pub fn candidates<'g>(
        &'g self,
        tokens: &'g [Token],
        present: Classes,
    ) -> impl Iterator<Item = (Cue, impl Fn() -> Option<usize> + 'g)> {
        let mut met = Needs::default();
        bits(present).for_each(|class| met.add(&self.supplies[class]));
        for token in tokens.iter().filter(|token| token.id != 0) {
            met.add(&self.supplies[Classes::BITS as usize + usize::from(token.id)]);
        }
        let complete = (0..PHRASE_WORDS).flat_map(move |part| {
            bits(met.0.iter().fold(u64::MAX, |all, slot| all & slot[part]).into()).map(move |bit| 64 * part + bit)
        });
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

/// A vocabulary entry's spellings. Some are no English words, and do no harm.
fn forms(entry: &str) -> Vec<(String, Classes)> {
    let Some(verb) = entry.strip_suffix('+') else {
        let is_participle = matches!(
            entry,
            "sent" | "kept" | "told" | "written" | "made" | "shown" | "hidden" | "overridden" | "bcc'd" | "cc'd"
        );
        return vec![(
            entry.into(),
            if is_participle {
                PAST
            } else if entry == "cat" {
                BASE
            } else {
                0
            },
        )];
    };
    let (stem, last) = verb.split_at(verb.len() - 1);
    let is_consonant_y = last == "y" && !stem.ends_with(['a', 'e', 'o']);
    let doubles = matches!(
        verb,
        "run"
            | "set"
            | "put"
            | "get"
            | "log"
            | "scan"
            | "grab"
            | "swap"
            | "skip"
            | "drop"
            | "stop"
            | "embed"
            | "submit"
            | "transmit"
            | "transfer"
            | "admit"
            | "prefer"
            | "forget"
    );
    let root = if last == "e" {
        stem.into()
    } else if doubles {
        format!("{verb}{last}")
    } else {
        verb.to_owned()
    };
    let third = if is_consonant_y {
        format!("{stem}ies")
    } else if verb.ends_with(['s', 'h', 'x']) {
        format!("{verb}es")
    } else {
        format!("{verb}s")
    };
    let past = if is_consonant_y { format!("{stem}ied") } else { format!("{root}ed") };
    let base = if matches!(verb, "set" | "put" | "read" | "run") { BASE | PAST } else { BASE };
    vec![(verb.into(), base), (third, THIRD), (past, PAST), (format!("{root}ing"), ING)]
}
