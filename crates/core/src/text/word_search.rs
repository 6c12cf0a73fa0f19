//! Finds keywords where a word starts, in any case of letters, in text that has not been folded.
//!
//! Aho-Corasick must read every byte once it ignores case. This looks only at the first four of each word.

use rustc_hash::FxHashMap;

use super::lanes::{LANES, Lanes};

const SLOT_BITS: u32 = 13;
/// One bit for each byte of a block makes a `u64`.
const BLOCK: usize = 4 * LANES;

pub struct WordSearch<T> {
    /// By the slot of their first three bytes.
    groups: FxHashMap<usize, Vec<Keyword<T>>>,
    /// By that slot, the bytes that may come next.
    openings: Box<[u32; 1 << SLOT_BITS]>,
}

struct Keyword<T> {
    text: String,
    /// How many punctuation marks it starts with, as `.bashrc` does with one.
    marks: usize,
    value: T,
}

/// The slot for the first three of four bytes, and the bit for the last. Neither tells capitals from small letters.
#[inline(always)]
fn place(opening: [u8; 4]) -> (usize, u32) {
    let hash = ((u32::from_le_bytes(opening) | 0x20_2020) << 8).wrapping_mul(0x9e37_79b1);
    ((hash >> (32 - SLOT_BITS)) as usize, 1 << (opening[3] & 31))
}

impl<T> WordSearch<T> {
    /// Each keyword comes with a value to report for it.
    ///
    /// # Panics
    /// If one has fewer than three bytes from its first letter or digit on.
    pub fn new(keywords: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut search = Self { groups: FxHashMap::default(), openings: Box::new([0; 1 << SLOT_BITS]) };
        for (text, value) in keywords {
            let marks = text.bytes().take_while(|byte| !byte.is_ascii_alphanumeric()).count();
            let (slot, next) = match text.as_bytes()[marks..] {
                [a, b, c, next, ..] => place([a, b, c, next]),
                [a, b, c] => (place([a, b, c, 0]).0, u32::MAX),
                _ => panic!("the keyword `{text}` is too short"),
            };
            search.openings[slot] |= next;
            search.groups.entry(slot).or_default().push(Keyword { text, marks, value });
        }
        search
    }

    /// Whether `accepts` holds for any keyword in the text. It is given the value and the start of each, in order.
    #[inline]
    pub fn any(&self, text: &str, mut accepts: impl FnMut(&T, usize) -> bool) -> bool {
        let (bytes, mut last_block, mut in_word) = (text.as_bytes(), [0; BLOCK + 3], 0);
        for start in (0..bytes.len()).step_by(BLOCK) {
            let block = bytes[start..].first_chunk().unwrap_or_else(|| {
                last_block.fill(0);
                last_block[..bytes.len() - start].copy_from_slice(&bytes[start..]);
                &last_block
            });
            let members = word_bytes(block);
            let mut starts = members & !(members << 1 | in_word);
            in_word = members >> (BLOCK - 1);
            while starts != 0 {
                let offset = starts.trailing_zeros() as usize;
                let (slot, bit) = place(block[offset..].first_chunk().copied().unwrap_or_default());
                if self.openings[slot] & bit != 0 && self.any_at(bytes, start + offset, slot, &mut accepts) {
                    return true;
                }
                starts &= starts - 1;
            }
        }
        false
    }

    #[inline(never)]
    fn any_at(&self, text: &[u8], word: usize, slot: usize, accepts: &mut impl FnMut(&T, usize) -> bool) -> bool {
        self.groups[&slot].iter().any(|keyword| {
            let Some(start) = word.checked_sub(keyword.marks) else { return false };
            let written = text.get(start..start + keyword.text.len());
            written.is_some_and(|it| it.eq_ignore_ascii_case(keyword.text.as_bytes())) && accepts(&keyword.value, start)
        })
    }
}

/// One bit for each letter and digit.
#[inline(always)]
fn word_bytes(block: &[u8; BLOCK + 3]) -> u64 {
    block.as_chunks().0.iter().map(Lanes::of).rfold(0, |later, bytes| {
        later << LANES | u64::from((bytes.lowered().between(b'a', b'z') | bytes.between(b'0', b'9')).mask())
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_finds_what_a_plain_search_finds(
            keywords in prop::collection::btree_set("\\.?[a1][a1_ ]{2,4}", 1..30),
            text in "[aA1_. 語]{0,200}",
        ) {
            let mut found = BTreeSet::new();
            let search = WordSearch::new(keywords.iter().map(|keyword| (keyword.clone(), keyword)));
            search.any(&text, |keyword, start| !found.insert((start, *keyword)));

            let lower = text.to_ascii_lowercase();
            let all = lower.char_indices().flat_map(|(start, _)| keywords.iter().map(move |keyword| (start, keyword)));
            let plain = all.filter(|(start, keyword)| {
                let follows_word = lower[..*start].ends_with(|c: char| c.is_ascii_alphanumeric());
                lower[*start..].starts_with(*keyword) && (keyword.starts_with('.') || !follows_word)
            });
            prop_assert_eq!(found, plain.collect::<BTreeSet<_>>());
        }
    }
}
