//! The small language that signals are written in, and its matcher.
//!
//! A phrase is a row of steps with spaces between them:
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
    words: FxHashMap<String, Word>,
    phrases: Vec<Phrase>,
}

struct Phrase {
    cue: Cue,
    steps: Vec<Step>,
    /// For each step that must match, the marks of which a sentence needs one; the fewest first.
    needs: Vec<Marks>,
}

enum Step {
    Token { any_of: Marks, all_of: Classes, none_of: Classes, is_optional: bool },
    Gap { most: usize, stops_at: Classes },
}

/// A set of classes and of words that phrases name.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub classes: Classes,
    words: [u128; 4],
}

impl Marks {
    pub fn add(&mut self, word: Word) {
        self.classes |= word.classes;
        self.words[usize::from(word.id >> 7)] |= u128::from(word.id != 0) << (word.id & 127);
    }

    fn has(&self, word: Word) -> bool {
        self.classes & word.classes != 0 || self.words[usize::from(word.id >> 7)] >> (word.id & 127) & 1 == 1
    }

    fn meets(&self, other: &Self) -> bool {
        self.words
            .iter()
            .zip(other.words)
            .fold(self.classes & other.classes, |shared, (one, other)| shared | one & other)
            != 0
    }
}

impl Grammar {
    fn new() -> Self {
        let mut grammar =
            Self { words: FxHashMap::with_capacity_and_hasher(2048, Default::default()), phrases: Vec::new() };
        for (bit, (_, words)) in CLASSES.iter().enumerate() {
            for (form, kind) in words.split_whitespace().flat_map(forms) {
                grammar.words.entry(form).or_default().classes |= 1 << bit | kind;
            }
        }
        let mut named = 0;
        for (cue, phrase) in PHRASES.iter().flat_map(|(cue, phrases)| phrases.iter().map(move |phrase| (*cue, phrase)))
        {
            let steps: Vec<Step> = phrase.split_whitespace().map(|step| grammar.step(step, &mut named)).collect();
            let mut needs = Vec::new();
            for step in &steps {
                if let Step::Token { any_of, all_of, is_optional: false, .. } = step {
                    needs.extend(
                        (*all_of != 0)
                            .then(|| Marks { classes: *all_of, ..Marks::default() })
                            .into_iter()
                            .chain([*any_of]),
                    );
                }
            }
            needs.sort_by_key(|marks| marks.classes.count_ones());
            grammar.phrases.push(Phrase { cue, steps, needs });
        }
        grammar
    }

    fn step(&mut self, written: &str, named: &mut u16) -> Step {
        let class = |name: &str| -> Classes {
            1 << CLASSES.iter().position(|(known, _)| *known == name).expect("a test builds the grammar")
        };
        if let Some(most) = written.strip_prefix(['~', '*']).and_then(|digits| digits.parse().ok()) {
            return Step::Gap { most, stops_at: if written.starts_with('~') { PAUSE | END } else { END } };
        }
        let (written, is_optional) = written.strip_suffix('?').map_or((written, false), |step| (step, true));
        let mut excluded = written.split('!');
        let mut required = excluded.next().unwrap_or_default().split('&');
        let mut any_of = Marks::default();
        for choice in required.next().unwrap_or_default().split('|') {
            if choice.starts_with(|c: char| c.is_ascii_uppercase()) {
                any_of.classes |= class(choice);
                continue;
            }
            let word = self.words.entry(choice.into()).or_default();
            if word.id == 0 {
                *named += 1;
                word.id = *named;
            }
            any_of.add(Word { classes: 0, id: word.id });
        }
        Step::Token { any_of, all_of: required.map(class).sum(), none_of: excluded.map(class).sum(), is_optional }
    }

    #[inline]
    pub fn word(&self, text: &str) -> Word {
        self.words.get(text).copied().unwrap_or_default()
    }

    /// Calls `found` with each cue that the tokens show, and the first token of its phrase.
    pub fn search(&self, tokens: &[Token], present: &Marks, mut found: impl FnMut(Cue, usize)) {
        for phrase in self.phrases.iter().filter(|phrase| phrase.needs.iter().all(|marks| marks.meets(present))) {
            if let Some(start) = (0..tokens.len()).find(|start| matches(&phrase.steps, &tokens[*start..])) {
                found(phrase.cue, start);
            }
        }
    }
}

fn matches(steps: &[Step], tokens: &[Token]) -> bool {
    let Some((step, rest)) = steps.split_first() else { return true };
    match step {
        Step::Token { any_of, all_of, none_of, is_optional } => {
            let fits = |word: Word| any_of.has(word) && word.classes & (all_of | none_of) == *all_of;
            tokens.split_first().is_some_and(|(token, after)| fits(token.word) && matches(rest, after))
                || (*is_optional && matches(rest, tokens))
        }
        Step::Gap { most, stops_at } => {
            let reach = tokens.iter().take(*most).take_while(|token| token.word.classes & stops_at == 0).count();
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
