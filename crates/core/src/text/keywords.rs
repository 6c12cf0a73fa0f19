//! Finds many keywords in many short texts.
//!
//! An automaton that reads every byte waits for each step's lookup. So a small table, whose lookups do not depend on
//! each other, picks the few places where a keyword may start. With aho-corasick here, a scan misses its speed limit.

use rustc_hash::FxHashMap;

use super::fold::Folded;

const SLOT_BITS: u32 = 15;
/// How many places are tried in one unrolled step.
const BLOCK: usize = 16;

pub struct Keywords<T> {
    /// By their first three bytes. Each list is sorted.
    groups: FxHashMap<u32, Vec<(String, T)>>,
    shorter: Vec<(String, T)>,
    /// By the hash of four bytes, whether a keyword may start with them.
    openings: Box<[bool; 1 << SLOT_BITS]>,
}

/// Only five bits of the last byte count, so that a keyword of three takes few slots.
#[inline(always)]
fn slot(opening: [u8; 4]) -> usize {
    (u32::from_le_bytes(opening).wrapping_mul(0x9e37_79b1 << 3) >> (32 - SLOT_BITS)) as usize
}

fn group_of(text: &[u8]) -> Option<u32> {
    text.first_chunk().map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]))
}

impl<T> Keywords<T> {
    /// Each keyword comes with a value to report for it.
    pub fn new(keywords: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut keywords: Vec<(String, T)> = keywords.into_iter().collect();
        keywords.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut groups, mut shorter) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        let mut openings = Box::new([false; 1 << SLOT_BITS]);
        for (keyword, value) in keywords {
            match *keyword.as_bytes() {
                [a, b, c, next, ..] => openings[slot([a, b, c, next])] = true,
                [a, b, c] => (0..32).for_each(|next| openings[slot([a, b, c, next])] = true),
                _ => openings.fill(true),
            }
            let group = group_of(keyword.as_bytes()).map_or(&mut shorter, |key| groups.entry(key).or_default());
            group.push((keyword, value));
        }
        Self { groups, shorter, openings }
    }

    /// Reports every keyword in the text, overlapping ones too.
    #[inline]
    pub fn each_in(&self, folded: Folded, mut found: impl FnMut(&T)) {
        let text = folded.text.as_bytes();
        for start in (0..text.len()).step_by(BLOCK) {
            let Some(block) = folded.padded[start..].first_chunk::<{ BLOCK + 3 }>() else { return };
            let may_start = |at: usize| self.openings[slot(block[at..at + 4].try_into().unwrap_or_default())];
            let mut places = (0..BLOCK).rfold(0_u32, |later, at| 2 * later + u32::from(may_start(at)));
            while places != 0 {
                self.each_at_start(
                    text.get(start + places.trailing_zeros() as usize..).unwrap_or_default(),
                    &mut found,
                );
                places &= places - 1;
            }
        }
    }

    #[inline]
    fn each_at_start(&self, text: &[u8], found: &mut impl FnMut(&T)) {
        if let Some(keywords) = group_of(text).and_then(|key| self.groups.get(&key)) {
            each_prefix(keywords, text, found);
        }
        if !self.shorter.is_empty() {
            each_prefix(&self.shorter, text, found);
        }
    }
}

/// Reports those of the sorted keywords that `text` starts with.
#[inline(never)]
fn each_prefix<T>(mut keywords: &[(String, T)], text: &[u8], found: &mut impl FnMut(&T)) {
    const FEW: usize = 8;
    // All that are left share this many bytes with the text.
    let mut depth = 0;
    while keywords.len() > FEW {
        let (ended, longer) = keywords.split_at(keywords.partition_point(|(keyword, _)| keyword.len() == depth));
        ended.iter().for_each(|(_, value)| found(value));
        let Some(byte) = text.get(depth) else { return };
        let from = longer.partition_point(|(keyword, _)| keyword.as_bytes()[depth] < *byte);
        keywords = &longer[from..longer.partition_point(|(keyword, _)| keyword.as_bytes()[depth] <= *byte)];
        depth += 1;
    }
    for (keyword, value) in keywords {
        let keyword = keyword.as_bytes();
        if text.get(keyword.len().wrapping_sub(1)) == keyword.last() && text.starts_with(keyword) {
            found(value);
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
            words in prop::collection::btree_set("(abb)?[ab 語]{2,5}", 1..40),
            text in "[ab 語]{0,60}",
        ) {
            let keywords = Keywords::new(words.iter().map(|word| (word.clone(), word)));
            let (mut buffer, mut found) = (FoldBuffer::default(), BTreeSet::new());
            let folded = buffer.fold(&text, false);
            keywords.each_in(folded, |word| _ = found.insert(*word));
            prop_assert_eq!(found, words.iter().filter(|word| folded.text.contains(*word)).collect::<BTreeSet<_>>());
        }
    }
}
