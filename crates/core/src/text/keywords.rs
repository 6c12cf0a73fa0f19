//! Finds many keywords in short texts.
//!
//! An automaton that reads every byte waits for each step's lookup. Here a small table, whose lookups
//! do not depend on each other, picks the few places where a keyword may start.

use rustc_hash::FxHashMap;

use super::Folded;

const SLOT_BITS: u32 = 12;
const BLOCK: usize = 8;

pub struct Keywords {
    /// By the hash of three bytes, the bytes that may come next in a keyword that starts with them.
    openings: Box<[u32; 1 << SLOT_BITS]>,
    /// By their first three bytes. Each list is sorted.
    groups: FxHashMap<u32, Vec<Keyword>>,
    shorter: Vec<Keyword>,
}

struct Keyword {
    bytes: Box<[u8]>,
    index: usize,
}

const FIRST_THREE: u32 = 0xff_ffff;

/// The slot for the first three bytes of four, and the bit for the last.
#[inline(always)]
fn place(opening: u32) -> (usize, u32) {
    (((opening << 8).wrapping_mul(0x9e37_79b1) >> (32 - SLOT_BITS)) as usize, 1 << (opening >> 24 & 31))
}

impl Keywords {
    pub fn new(keywords: &[impl AsRef<[u8]>]) -> Self {
        let mut set =
            Self { openings: Box::new([0; 1 << SLOT_BITS]), groups: FxHashMap::default(), shorter: Vec::new() };
        let mut keywords: Vec<_> = keywords.iter().map(AsRef::as_ref).zip(0..).collect();
        keywords.sort_unstable();
        for (bytes, index) in keywords {
            let keyword = Keyword { bytes: bytes.into(), index };
            match *bytes {
                [] => {}
                [a, b, c, ref rest @ ..] => {
                    let opening = u32::from_le_bytes([a, b, c, rest.first().copied().unwrap_or(0)]);
                    let (slot, next) = place(opening);
                    set.openings[slot] |= if rest.is_empty() { u32::MAX } else { next };
                    set.groups.entry(opening & FIRST_THREE).or_default().push(keyword);
                }
                _ => set.shorter.push(keyword),
            }
        }
        if !set.shorter.is_empty() {
            set.openings.fill(u32::MAX);
        }
        set
    }

    /// Every keyword in the text, overlapping ones too, by its start: its index and where it starts.
    pub fn each(&self, text: &[u8], mut found: impl FnMut(usize, usize)) {
        let whole = text.len().saturating_sub(3) / BLOCK * BLOCK;
        self.look(text, whole, |start, opening| self.each_at(text, start, opening, &mut found));
        let mut ending = [0; 2 * BLOCK + 3];
        ending[..text.len() - whole].copy_from_slice(&text[whole..]);
        self.look(&ending, text.len() - whole, |start, opening| self.each_at(text, whole + start, opening, &mut found));
    }

    /// The same for a folded text, which is quicker for its padding.
    #[inline]
    pub fn each_in(&self, folded: Folded, mut found: impl FnMut(usize, usize)) {
        let text = folded.text.as_bytes();
        self.look(folded.padded, text.len(), |start, opening| self.each_at(text, start, opening, &mut found));
    }

    /// Offers the places where a keyword may start, in whole blocks up to `end`.
    #[inline(always)]
    fn look(&self, bytes: &[u8], end: usize, mut offer: impl FnMut(usize, u32)) {
        for start in (0..end).step_by(BLOCK) {
            let Some(block) = bytes[start..].first_chunk::<{ BLOCK + 3 }>() else { return };
            for (offset, opening) in block.array_windows().map(|four| u32::from_le_bytes(*four)).enumerate() {
                let (slot, next) = place(opening);
                if self.openings[slot] & next != 0 {
                    offer(start + offset, opening);
                }
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn each_at(&self, text: &[u8], start: usize, opening: u32, found: &mut impl FnMut(usize, usize)) {
        let group = self.groups.get(&(opening & FIRST_THREE)).map_or(&[][..], Vec::as_slice);
        for keywords in [&self.shorter[..], group] {
            each_prefix(keywords, &text[start.min(text.len())..], |index| found(index, start));
        }
    }
}

/// Those of the sorted keywords that `text` starts with, shortest first.
#[inline]
fn each_prefix(mut keywords: &[Keyword], text: &[u8], mut found: impl FnMut(usize)) {
    const FEW: usize = 8;
    // All that are left share this many bytes with the text.
    let mut depth = 0;
    while keywords.len() > FEW {
        let (ended, longer) = keywords.split_at(keywords.partition_point(|keyword| keyword.bytes.len() == depth));
        ended.iter().for_each(|keyword| found(keyword.index));
        let Some(byte) = text.get(depth) else { return };
        let from = longer.partition_point(|keyword| keyword.bytes[depth] < *byte);
        keywords = &longer[from..longer.partition_point(|keyword| keyword.bytes[depth] <= *byte)];
        depth += 1;
    }
    for Keyword { bytes, index } in keywords {
        if text.get(bytes.len() - 1) == bytes.last() && text.starts_with(bytes) {
            found(*index);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_plain_search_finds() {
        let text = "ab abc abcd xabcde é bcd bc";
        let parts: Vec<&str> = (0..17).flat_map(|start| (start + 1..=17).map(move |end| &text[start..end])).collect();
        for keywords in [&["abc", "abcd", "bcd", "abcde", "abcd", "é b"][..], &["bc", "c", "abcd"], &parts] {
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
