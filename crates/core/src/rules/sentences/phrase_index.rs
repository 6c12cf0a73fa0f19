//! A shortcut: rules out the phrases that need a word or a class that a sentence lacks.

use std::sync::LazyLock;

use toolvet_rules::classes::Classes;
use toolvet_rules::language::{Phrase, Step};
use toolvet_rules::{LANGUAGE, PHRASE_COUNT};
use wide::u64x2;

use super::tokens::Token;

pub(super) static PHRASE_INDEX: LazyLock<PhraseIndex> = LazyLock::new(PhraseIndex::new);

/// How many of a phrase's steps are indexed. The narrowest are taken.
const STEPS: usize = 4;
const PAIRS: usize = PHRASE_COUNT.div_ceil(128);
const BLOCKS: usize = 2 * PAIRS;

/// One bit a phrase, by its number.
#[derive(Clone, Copy)]
pub(super) struct PhraseSet([u64; BLOCKS]);

impl PhraseSet {
    pub const ALL: Self = Self([u64::MAX; BLOCKS]);
    const NONE: Self = Self([0; BLOCKS]);

    pub fn has(&self, phrase: &Phrase) -> bool {
        self.0[phrase.number / 64] >> (phrase.number % 64) & 1 == 1
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    /// May go past the last phrase.
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(block, set)| bits(*set).map(move |bit| 64 * block + bit))
    }

    fn insert(&mut self, phrase: &Phrase) {
        self.0[phrase.number / 64] |= 1 << (phrase.number % 64);
    }
}

impl<'p> FromIterator<&'p Phrase> for PhraseSet {
    fn from_iter<I: IntoIterator<Item = &'p Phrase>>(phrases: I) -> Self {
        let mut set = Self::NONE;
        phrases.into_iter().for_each(|phrase| set.insert(phrase));
        set
    }
}

/// For each indexed step, the phrases in which something satisfies it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Satisfied([[u64x2; PAIRS]; STEPS]);

impl Satisfied {
    pub const NONE: Self = Self([[u64x2::ZERO; PAIRS]; STEPS]);

    fn insert(&mut self, step: usize, phrase: &Phrase) {
        let bit = 1_u128 << (phrase.number % 128);
        self.0[step][phrase.number / 128] |= u64x2::from_array([bit as u64, (bit >> 64) as u64]);
    }

    #[inline(always)]
    pub fn phrases(&self) -> PhraseSet {
        let pair = |pair: usize| self.0.iter().fold(u64x2::MAX, |all, step| all & step[pair]).to_array();
        let pairs: [_; PAIRS] = std::array::from_fn(pair);
        PhraseSet(std::array::from_fn(|block| pairs[block / 2][block % 2]))
    }

    #[inline(always)]
    pub fn and_also(mut self, more: &Self) -> Self {
        self.0.as_flattened_mut().iter_mut().zip(more.0.as_flattened()).for_each(|(pair, more)| *pair |= *more);
        self
    }
}

pub(super) struct PhraseIndex {
    /// Those that some phrase needs.
    classes: Classes,
    by_class: Box<[Satisfied; Classes::BITS as usize]>,
    by_word: Vec<Satisfied>,
}

impl PhraseIndex {
    fn new() -> Self {
        let word_count = usize::from(LANGUAGE.lexicon.last_id()) + 1;
        let mut index =
            Self { classes: 0, by_class: Box::new([Satisfied::NONE; _]), by_word: vec![Satisfied::NONE; word_count] };
        for phrase in LANGUAGE.phrases() {
            for (step, (classes, words)) in requirements(phrase).iter().cycle().take(STEPS).enumerate() {
                index.classes |= classes;
                class_bits(*classes).for_each(|class| index.by_class[class].insert(step, phrase));
                words.iter().for_each(|id| index.by_word[usize::from(*id)].insert(step, phrase));
            }
        }
        index
    }

    /// The phrases that can match these tokens, as long as their classes are all among `classes`.
    pub fn candidates(&self, tokens: &[Token], classes: Classes) -> PhraseSet {
        self.with_classes(self.of_words(tokens), classes).phrases()
    }

    #[inline(always)]
    pub fn of_words(&self, tokens: &[Token]) -> Satisfied {
        // Id 0 satisfies nothing, and adding that is cheaper than asking.
        tokens.iter().fold(Satisfied::NONE, |satisfied, token| satisfied.and_also(&self.by_word[usize::from(token.id)]))
    }

    #[inline(always)]
    pub fn with_classes(&self, mut satisfied: Satisfied, classes: Classes) -> Satisfied {
        let mut left = classes & self.classes;
        while left != 0 {
            satisfied = satisfied.and_also(&self.by_class[left.trailing_zeros() as usize]);
            left &= left - 1;
        }
        satisfied
    }
}

/// A sentence needs one of the classes or words of each. The narrowest come first.
fn requirements(phrase: &Phrase) -> Vec<(Classes, &[u16])> {
    let mut needed: Vec<(Classes, &[u16])> = Vec::new();
    for step in &phrase.steps {
        if let Step::Word { test, is_optional: false } = step {
            if test.all_of != 0 {
                needed.push((test.all_of, &[]));
            }
            needed.push((test.any_of, &test.words));
        }
    }
    needed.sort_by_key(|(classes, _)| classes.count_ones());
    needed
}

fn class_bits(classes: Classes) -> impl Iterator<Item = usize> {
    bits(classes as u64).chain(bits((classes >> 64) as u64).map(|bit| 64 + bit))
}

fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}
