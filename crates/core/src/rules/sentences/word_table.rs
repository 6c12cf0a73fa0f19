//! A shortcut in front of the lexicon, where every word of every text is looked up.
//!
//! About half of all words are listed, so a lookup in an ordinary hash map is guessed wrong half the time. This table
//! is so sparse that nearly every word has a slot to itself, and a lookup takes no branch on the answer.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::Word;

use crate::text::lanes::{self, LANES};

pub(super) static WORD_TABLE: LazyLock<WordTable> = LazyLock::new(WordTable::new);

const SLOT_BITS: u32 = 15;
/// In a slot that several listed words fall into. The lexicon is asked about those.
const SHARED: u16 = u16::MAX;

pub(super) struct WordTable {
    /// Indexes into `entries`, whose first stands for every word that is not listed.
    slots: Vec<u16>,
    entries: Vec<(u128, Word)>,
}

#[inline(always)]
fn slot(key: u128) -> usize {
    let mixed = key as u64 ^ ((key >> 64) as u64).rotate_left(29);
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

fn padded(word: &str) -> [u8; LANES] {
    std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0))
}

impl WordTable {
    fn new() -> Self {
        let mut table = Self { slots: vec![0; 1 << SLOT_BITS], entries: vec![(0, Word::default())] };
        for (spelling, word) in LANGUAGE.lexicon.words() {
            let key = u128::from_le_bytes(padded(&spelling));
            let index = u16::try_from(table.entries.len()).unwrap_or(SHARED);
            table.slots[slot(key)] = if table.slots[slot(key)] == 0 { index } else { SHARED };
            table.entries.push((key, word));
        }
        table
    }

    /// The word of `length` bytes that `bytes` start with.
    #[inline(always)]
    pub fn word(&self, bytes: &[u8; LANES], length: usize) -> Word {
        let key = lanes::packed(bytes, length);
        match self.slots[slot(key)] {
            SHARED => LANGUAGE.lexicon.word_at(bytes, length),
            index => {
                let entry = &self.entries[usize::from(index)];
                select_unpredictable(entry.0 == key, entry, &self.entries[0]).1
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_lexicon() {
        assert!(WORD_TABLE.slots.contains(&SHARED));
        for (listed, _) in LANGUAGE.lexicon.words() {
            for word in [&listed, &listed[1..], &format!("{}q", &listed[..listed.len() - 1])] {
                assert_eq!(WORD_TABLE.word(&padded(word), word.len()), LANGUAGE.lexicon.word(word), "{word}");
            }
        }
    }
}
