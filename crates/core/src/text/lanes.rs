//! Tests on bytes, sixteen at a time and with no slow tail, for the many short texts of a catalog.

use std::ops::{BitAnd, BitOr, Not};

use wide::u8x16;

pub const LANES: usize = 16;

/// Sixteen bytes, or sixteen answers about them.
#[derive(Clone, Copy)]
pub struct Lanes(u8x16);

impl Lanes {
    pub(super) const NONE: Self = Self(u8x16::ZERO);

    #[inline(always)]
    pub fn of(bytes: &[u8; LANES]) -> Self {
        Self(u8x16::from_array(*bytes))
    }

    /// One bit an answer, the first lowest.
    #[inline(always)]
    pub fn mask(self) -> u16 {
        self.0.to_bitmask() as u16
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        self.mask() != 0
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> Self {
        self.equals(Self(u8x16::splat(byte)))
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Self(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    pub fn between(self, lowest: u8, highest: u8) -> Self {
        let above = self.0 - u8x16::splat(lowest);
        Self(above.min(u8x16::splat(highest - lowest)).simd_eq(above))
    }

    #[inline(always)]
    pub fn lowered(self) -> Self {
        self | Self(u8x16::splat(0x20))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.is(0)
    }
}

/// The first `length` of sixteen bytes, as a number.
#[inline(always)]
pub fn packed(bytes: &[u8; LANES], length: usize) -> u128 {
    static MASKS: [u128; LANES + 1] = {
        let (mut masks, mut length) = ([0; LANES + 1], 1);
        while length <= LANES {
            masks[length] = u128::MAX >> (128 - 8 * length);
            length += 1;
        }
        masks
    };
    u128::from_le_bytes(*bytes) & MASKS[length]
}

/// Where the bytes from `at` on stop passing `test`. That must be sixteen bytes or more before their end.
#[inline(always)]
pub fn run_end(bytes: &[u8], mut at: usize, test: impl Fn(Lanes) -> Lanes) -> usize {
    while let Some(chunk) = bytes[at..].first_chunk() {
        let length = test(Lanes::of(chunk)).mask().trailing_ones() as usize;
        at += length;
        if length < LANES {
            break;
        }
    }
    at
}

/// The first position at which `test` holds. It is given a way to read the bytes up to 16 places on.
///
/// Past the end of the text stands `x`, which the test must take for an ordinary letter.
#[inline(always)]
pub fn position(bytes: &[u8], test: impl Fn(Ahead) -> Lanes) -> Option<usize> {
    let mut at = 0;
    while let Some(window) = bytes[at..].first_chunk() {
        match test(Ahead(window)).0.to_bitmask() {
            0 => at += LANES,
            found => return Some(at + found.trailing_zeros() as usize),
        }
    }
    let mut padded = [b'x'; 3 * LANES];
    padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
    let mut found = u32::from(test(Ahead(padded.first_chunk()?)).mask());
    if bytes.len() - at > LANES {
        found |= u32::from(test(Ahead(padded.last_chunk()?)).mask()) << LANES;
    }
    (found != 0).then(|| at + found.trailing_zeros() as usize)
}

/// Visits the whole text, sixteen bytes at a time. Past its end stands `~`.
#[inline(always)]
pub(super) fn each_window(bytes: &[u8], mut visit: impl FnMut(Ahead)) {
    let mut padded = [b'~'; 3 * LANES];
    let whole = bytes.len().saturating_sub(LANES) / LANES * LANES;
    // Copied first, the end is ready by the time that it is read.
    padded[..bytes.len() - whole].copy_from_slice(&bytes[whole..]);
    for at in (0..bytes.len()).step_by(LANES) {
        let rest = if at < whole { &bytes[at..] } else { &padded[at - whole..] };
        if let Some(window) = rest.first_chunk() {
            visit(Ahead(window));
        }
    }
}

#[inline(always)]
pub fn positions(bytes: &[u8], test: impl Fn(Ahead) -> Lanes + Copy) -> impl Iterator<Item = usize> {
    let mut from = 0;
    std::iter::from_fn(move || {
        from += position(&bytes[from..], test)? + 1;
        Some(from - 1)
    })
}

#[derive(Clone, Copy)]
pub struct Ahead<'w>(&'w [u8; 2 * LANES]);

impl Ahead<'_> {
    #[inline(always)]
    pub fn at(self, offset: usize) -> Lanes {
        Lanes(u8x16::from_array(self.0[offset..].first_chunk().copied().unwrap_or_default()))
    }
}

/// A set of bytes: the letters and digits, and some punctuation.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn alphanumeric_and(mut punctuation: &[u8]) -> Self {
        let (mut members, mut byte) = ([false; 256], 0);
        while byte < 128 {
            members[byte] = (byte as u8).is_ascii_alphanumeric();
            byte += 1;
        }
        while let [mark, rest @ ..] = punctuation {
            members[*mark as usize] = true;
            punctuation = rest;
        }
        Self(members)
    }

    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// Where the first run of `length` or more members starts, from `start` on.
    #[inline]
    pub fn next_run(&self, bytes: &[u8], mut start: usize, length: usize) -> Option<usize> {
        // Looking from the far end of the window skips most of ordinary prose unread.
        while let Some(gap) = bytes.get(start..start + length)?.iter().rposition(|byte| !self.has(*byte)) {
            start += gap + 1;
        }
        Some(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_found_at_every_place_in_every_length() {
        for length in 2..70 {
            let pair = |bytes: &[u8]| position(bytes, |bytes| bytes.at(0).is(b'<') & bytes.at(1).between(b'=', b'>'));
            assert_eq!(pair(&vec![b'<'; length]), None);
            for at in 0..length - 1 {
                let mut bytes = vec![b'a'; length];
                bytes[at..at + 2].copy_from_slice(b"<>");
                assert_eq!(pair(&bytes), Some(at), "{at} of {length}");
            }
        }
    }
}
