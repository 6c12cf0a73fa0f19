//! Tests on bytes, sixteen at a time and with no slow tail, for the many short texts of a catalog.

const LANES: usize = 16;

/// The first chunk's start in which `test` holds for the bytes at some position plus each of `offsets`.
///
/// Past the end of the text stands `x`, which the test must take for an ordinary letter.
#[inline(always)]
pub fn first_chunk<const N: usize>(bytes: &[u8], offsets: [usize; N], test: impl Fn([u8; N]) -> bool) -> Option<usize> {
    let holds = |window: &[u8; 2 * LANES]| {
        (0..LANES).fold(false, |any, lane| any | test(offsets.map(|offset| window[lane + offset])))
    };
    let mut at = 0;
    while let Some(window) = bytes[at..].first_chunk() {
        if holds(window) {
            return Some(at);
        }
        at += LANES;
    }
    let mut padded = [b'x'; 3 * LANES];
    padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
    let holds_from = |start: usize| at + start < bytes.len() && padded[start..].first_chunk().is_some_and(holds);
    [0, LANES].into_iter().find(|start| holds_from(*start)).map(|start| at + start)
}

#[inline(always)]
pub fn any_byte(text: &str, test: impl Fn(u8) -> bool) -> bool {
    first_chunk(text.as_bytes(), [0], |[byte]| test(byte)).is_some()
}

/// Where the first run of `length` or more bytes that pass `test` starts, from `start` on.
#[inline(always)]
pub fn next_run(bytes: &[u8], mut start: usize, length: usize, test: impl Fn(u8) -> bool) -> Option<usize> {
    // Looking from the far end of the window skips most of ordinary prose unread.
    while let Some(gap) = bytes.get(start..start + length)?.iter().rposition(|byte| !test(*byte)) {
        start += gap + 1;
    }
    Some(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_found_at_every_place_in_every_length() {
        for length in 2..70 {
            let pair = |bytes: &[u8]| first_chunk(bytes, [0, 1], |[a, b]| a == b'<' && b == b'>');
            assert_eq!(pair(&vec![b'<'; length]), None);
            for at in 0..length - 1 {
                let mut bytes = vec![b'a'; length];
                bytes[at..at + 2].copy_from_slice(b"<>");
                assert_eq!(pair(&bytes), Some(at - at % LANES), "{at} of {length}");
            }
        }
    }
}
