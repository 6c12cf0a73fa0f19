//! From a word to its classes. Every word of every description is looked up here.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::vocabulary::{BASE, CLASSES, Classes, ING, PAST, THIRD, UNSEEN};
use crate::text::lanes;

#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub classes: Classes,
    /// Zero unless a phrase names the word itself.
    pub id: u16,
}

/// A word's bytes as a number. No listed word is over 16 bytes.
type Key = u128;

const SLOT_BITS: u32 = 14;
const MAX_WORDS: usize = 1 << 12;
const ID_SHIFT: u32 = u128::BITS - u16::BITS;
const _: () = assert!(CLASSES.len() <= ID_SHIFT as usize);
/// Marks a slot that a later word has had to pass over.
const CROWDED: u16 = 1 << 15;

/// A hash table so sparse that a lookup hardly ever branches. About half of all words are listed, so
/// a general table guesses wrong half the time, and that would be the tokeniser's main cost.
pub(super) struct Lexicon {
    /// Indexes into `entries`, whose first stands for every word that is not listed.
    slots: Box<[u16; 1 << SLOT_BITS]>,
    entries: Box<[Entry; MAX_WORDS]>,
    count: usize,
}

/// Half a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Entry {
    key: Key,
    /// The classes, and above them the id.
    word: u128,
}

#[inline(always)]
fn first_slot(key: Key) -> usize {
    ((key as u64 ^ ((key >> 64) as u64).rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS))
        as usize
}

fn key_at(text: &[u8], range: Range<usize>) -> Option<Key> {
    let length = Some(range.len()).filter(|length| (1..=16).contains(length))?;
    let bytes = text[range.start..].first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..length].copy_from_slice(&text[range]);
        padded
    });
    Some(lanes::packed(&bytes, length))
}

impl Lexicon {
    pub fn new() -> Self {
        let entries = Box::new([Entry::default(); MAX_WORDS]);
        let mut lexicon = Self { slots: Box::new([0; 1 << SLOT_BITS]), entries, count: 1 };
        for (bit, (_, words)) in CLASSES.iter().enumerate() {
            for (form, kind) in words.split_whitespace().flat_map(forms) {
                lexicon.entry(&form).word |= 1 << bit | kind;
            }
        }
        lexicon
    }

    /// The id of a word that a phrase names. It is given `unused` if it has none yet.
    pub fn identify(&mut self, word: &str, unused: u16) -> u16 {
        let entry = self.entry(word);
        if entry.word >> ID_SHIFT == 0 {
            entry.word |= u128::from(unused) << ID_SHIFT;
        }
        (entry.word >> ID_SHIFT) as u16
    }

    fn entry(&mut self, word: &str) -> &mut Entry {
        let key = key_at(word.as_bytes(), 0..word.len()).expect("any scan would fail on a longer word");
        let mut slot = first_slot(key);
        loop {
            if self.slots[slot] == 0 {
                self.slots[slot] = self.count as u16;
                self.entries[self.count].key = key;
                self.count += 1;
            }
            let index = usize::from(self.slots[slot] & !CROWDED);
            if self.entries[index].key == key {
                return &mut self.entries[index];
            }
            self.slots[slot] |= CROWDED;
            slot = (slot + 1) % self.slots.len();
        }
    }

    #[inline(always)]
    fn get(&self, key: Key) -> Word {
        let mut slot = first_slot(key);
        let word = loop {
            // The remainder drops the mark.
            let entry = &self.entries[usize::from(self.slots[slot]) % MAX_WORDS];
            if self.slots[slot] & CROWDED == 0 || entry.key == key {
                break select_unpredictable(entry.key == key, entry, &self.entries[0]).word;
            }
            slot = (slot + 1) % self.slots.len();
        };
        Word { classes: word & ((1 << ID_SHIFT) - 1), id: (word >> ID_SHIFT) as u16 }
    }

    pub fn word(&self, word: &str) -> Word {
        self.word_at(word.as_bytes(), 0..word.len())
    }

    pub fn word_at(&self, text: &[u8], range: Range<usize>) -> Word {
        key_at(text, range).map_or(Word::default(), |key| self.get(key))
    }

    /// The word in the first `length` of these bytes, which is `UNSEEN` if it may be one of `names`.
    #[inline(always)]
    pub fn plain_word(&self, bytes: &[u8; 16], length: usize, names: &Sieve) -> Word {
        let key = lanes::packed(bytes, length);
        let word = self.get(key);
        Word { classes: word.classes | (Classes::from(names.may_hold(key)) * UNSEEN), ..word }
    }
}

/// A set of words that can only say that a word is not in it, and says so for one bit's lookup.
#[derive(Default)]
pub(super) struct Sieve(Vec<u64>);

impl Sieve {
    pub fn insert(&mut self, word: &str) {
        if let Some(slot) = key_at(word.as_bytes(), 0..word.len()).map(first_slot) {
            self.0.resize((1 << SLOT_BITS) / 64, 0);
            self.0[slot / 64] |= 1 << (slot % 64);
        }
    }

    #[inline(always)]
    fn may_hold(&self, key: Key) -> bool {
        let slot = first_slot(key);
        self.0.get(slot / 64).is_some_and(|bits| bits >> (slot % 64) & 1 == 1)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found_and_no_other() {
        let lexicon = Lexicon::new();
        assert!(lexicon.slots.iter().any(|slot| slot & CROWDED != 0));
        for (bit, (_, words)) in CLASSES.iter().enumerate() {
            for (form, _) in words.split_whitespace().flat_map(forms) {
                assert_ne!(lexicon.word(&form).classes & 1 << bit, 0, "{form}");
                assert_eq!(lexicon.word(&format!("{form}q")).classes, 0, "{form}q");
            }
        }
    }
}
