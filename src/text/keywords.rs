//! Finds many keywords in short texts.
//!
//! An automaton that reads every byte waits for each step's lookup. Here a small table, whose lookups
//! do not depend on each other, picks the few places where a keyword may start.

use aho_corasick::Anchored;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;

const SLOT_BITS: u32 = 12;

pub struct Keywords {
    /// By the hash of three bytes, the bytes that may come next in a keyword that starts with them.
    openings: Box<[u32; 1 << SLOT_BITS]>,
    trie: NFA,
}

/// The slot for the first three bytes of four, and the bit for the last.
#[inline(always)]
fn place(opening: u32) -> (usize, u32) {
    (((opening << 8).wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize, 1 << (opening >> 24 & 31))
}

impl Keywords {
    pub fn new(keywords: &[impl AsRef<[u8]>]) -> Self {
        let mut openings = Box::new([0; 1 << SLOT_BITS]);
        for keyword in keywords {
            match *keyword.as_ref() {
                [a, b, c, d, ..] => {
                    let (slot, next) = place(u32::from_le_bytes([a, b, c, d]));
                    openings[slot] |= next;
                }
                [a, b, c] => openings[place(u32::from_le_bytes([a, b, c, 0])).0] = u32::MAX,
                _ => openings.fill(u32::MAX),
            }
        }
        let trie = NFA::builder().prefilter(false).dense_depth(2).build(keywords);
        Self { openings, trie: trie.expect("keywords come from rules and policies, whose size is bounded") }
    }

    /// Every keyword in the text, overlapping ones too, by its start: its index and where it starts.
    #[inline]
    pub fn each(&self, text: &[u8], mut found: impl FnMut(usize, usize)) {
        let mut look = |start: usize, opening: u32| {
            let (slot, next) = place(opening);
            if self.openings[slot] & next != 0 {
                self.each_at(text, start, &mut found);
            }
        };
        for (start, opening) in text.array_windows().enumerate() {
            look(start, u32::from_le_bytes(*opening));
        }
        let mut opening = 0;
        let ending = text.len().saturating_sub(3);
        text[ending..].iter().rev().for_each(|byte| opening = opening << 8 | u32::from(*byte));
        (ending..text.len()).for_each(|start| look(start, opening >> (8 * (start - ending))));
    }

    #[inline(never)]
    fn each_at(&self, text: &[u8], start: usize, found: &mut impl FnMut(usize, usize)) {
        let Ok(mut state) = self.trie.start_state(Anchored::Yes) else { return };
        for (length, byte) in (1..).zip(&text[start..]) {
            state = self.trie.next_state(Anchored::Yes, state, *byte);
            if self.trie.is_dead(state) {
                return;
            }
            let count = if self.trie.is_match(state) { self.trie.match_len(state) } else { 0 };
            // A state also lists the keywords that end here and start later.
            let ending_here = (0..count).map(|index| self.trie.match_pattern(state, index));
            ending_here.filter(|id| self.trie.pattern_len(*id) == length).for_each(|id| found(id.as_usize(), start));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let text = "ab abc abcd xabcde é bcd bc";
        for keywords in [&["abc", "abcd", "bcd", "abcde", "abcd", "é b"][..], &["bc", "c", "abcd"]] {
            for text in (0..=text.len()).map(|end| &text.as_bytes()[..end]) {
                let everywhere = (0..text.len()).flat_map(|start| (0..keywords.len()).map(move |index| (start, index)));
                let expected: Vec<_> = everywhere
                    .filter(|(start, index)| text[*start..].starts_with(keywords[*index].as_bytes()))
                    .collect();
                let mut found = Vec::new();
                Keywords::new(keywords).each(text, |index, start| found.push((start, index)));
                found.sort_unstable();
                assert_eq!(found, expected);
            }
        }
    }
}
