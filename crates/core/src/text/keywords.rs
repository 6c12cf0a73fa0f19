//! Finds many keywords in many short texts.
//!
//! An automaton that reads every byte waits for each step's lookup. So a small table, whose lookups do not depend on
//! each other, picks the few places where a keyword may start, and Aho-Corasick reads on from there.

use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;
use aho_corasick::{Anchored, BuildError};

use super::fold::Folded;

const SLOT_BITS: u32 = 12;
/// How many places are tried in one unrolled step.
const BLOCK: usize = 8;

pub struct Keywords<T> {
    automaton: NFA,
    values: Vec<T>,
    /// By the hash of three bytes, the bytes that may come next in a keyword that starts with them.
    openings: Box<[u32; 1 << SLOT_BITS]>,
}

/// The slot for the first three of four bytes, and the bit for the last.
#[inline(always)]
fn place(opening: [u8; 4]) -> (usize, u32) {
    let hash = (u32::from_le_bytes(opening) << 8).wrapping_mul(0x9e37_79b1);
    ((hash >> (32 - SLOT_BITS)) as usize, 1 << (opening[3] & 31))
}

impl<T> Keywords<T> {
    /// Each keyword comes with a value to report for it.
    pub fn new(keywords: impl IntoIterator<Item = (String, T)>) -> Result<Self, BuildError> {
        let (keywords, values): (Vec<String>, _) = keywords.into_iter().unzip();
        let mut openings = Box::new([0; 1 << SLOT_BITS]);
        for keyword in &keywords {
            match *keyword.as_bytes() {
                [a, b, c, next, ..] => {
                    let (slot, bit) = place([a, b, c, next]);
                    openings[slot] |= bit;
                }
                [a, b, c] => openings[place([a, b, c, 0]).0] = u32::MAX,
                _ => openings.fill(u32::MAX),
            }
        }
        Ok(Self { automaton: NFA::builder().prefilter(false).dense_depth(5).build(keywords)?, values, openings })
    }

    /// Reports every keyword in the text, overlapping ones too, once or more.
    #[inline]
    pub fn each_in(&self, folded: Folded, mut found: impl FnMut(&T)) {
        let text = folded.text.as_bytes();
        for start in (0..text.len()).step_by(BLOCK) {
            let Some(block) = folded.padded[start..].first_chunk::<{ BLOCK + 3 }>() else { return };
            for (offset, opening) in block.array_windows().enumerate() {
                let (slot, bit) = place(*opening);
                if self.openings[slot] & bit != 0 {
                    self.each_at_start(text.get(start + offset..).unwrap_or_default(), &mut found);
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn each_at_start(&self, text: &[u8], found: &mut impl FnMut(&T)) {
        let automaton = &self.automaton;
        let mut state = automaton.start_state(Anchored::Yes).expect("this kind of automaton can be anchored");
        for byte in text {
            state = automaton.next_state(Anchored::Yes, state, *byte);
            if automaton.is_dead(state) {
                return;
            }
            if automaton.is_match(state) {
                let ended = (0..automaton.match_len(state)).map(|index| automaton.match_pattern(state, index));
                ended.for_each(|keyword| found(&self.values[keyword]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::text::FoldBuffer;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_finds_what_a_plain_search_finds(
            words in prop::collection::btree_set("[ab 語]{2,5}", 1..6),
            text in "[ab 語]{0,60}",
        ) {
            let keywords = Keywords::new(words.iter().map(|word| (word.clone(), word))).unwrap();
            let (mut buffer, mut found) = (FoldBuffer::default(), BTreeSet::new());
            let folded = buffer.fold(&text, false);
            keywords.each_in(folded, |word| _ = found.insert(*word));
            prop_assert_eq!(found, words.iter().filter(|word| folded.text.contains(*word)).collect::<BTreeSet<_>>());
        }
    }
}
