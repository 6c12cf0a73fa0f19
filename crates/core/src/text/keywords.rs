//! Finds many keywords in many short texts.
//!
//! An automaton that reads every byte waits for each step's lookup. So a small table, whose lookups do not depend on
//! each other, picks the few places where a keyword may start. With aho-corasick here, a scan misses its speed limit.

use rustc_hash::FxHashMap;

use super::fold::Folded;

const SLOT_BITS: u32 = 12;
/// How many places are tried in one unrolled step.
const BLOCK: usize = 8;

pub struct Keywords<T> {
    /// By their first three bytes, and under `None` those that are shorter. Each list is sorted.
    groups: FxHashMap<Option<[u8; 3]>, Vec<(String, T)>>,
    has_short_keyword: bool,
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
    pub fn new(keywords: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut keywords: Vec<(String, T)> = keywords.into_iter().collect();
        keywords.sort_by(|a, b| a.0.cmp(&b.0));
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        let mut openings = Box::new([0; 1 << SLOT_BITS]);
        for (keyword, value) in keywords {
            match *keyword.as_bytes() {
                [a, b, c, next, ..] => {
                    let (slot, bit) = place([a, b, c, next]);
                    openings[slot] |= bit;
                }
                [a, b, c] => openings[place([a, b, c, 0]).0] = u32::MAX,
                _ => openings.fill(u32::MAX),
            }
            groups.entry(keyword.as_bytes().first_chunk().copied()).or_default().push((keyword, value));
        }
        Self { has_short_keyword: groups.contains_key(&None), groups, openings }
    }

    /// Reports every keyword in the text, overlapping ones too.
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
        let groups = [text.first_chunk().map(|start| Some(*start)), self.has_short_keyword.then_some(None)];
        for keywords in groups.iter().flatten().filter_map(|start| self.groups.get(start)) {
            each_prefix(keywords, text, found);
        }
    }
}

/// Reports those of the sorted keywords that `text` starts with.
#[inline]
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
