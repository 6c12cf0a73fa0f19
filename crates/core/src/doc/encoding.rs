//! Bytes to text: UTF-8 or UTF-16, with or without a byte order mark.

use super::{Position, Problem};

pub fn decode(name: &str, mut bytes: Vec<u8>) -> Result<String, Problem> {
    let invalid = |valid: &str, encoding: &str| {
        let cause = format!("these bytes are not valid {encoding}; save the file as UTF-8");
        Problem::at(name, Position::in_text(valid, valid.len()), cause)
    };
    let (skip, unit): (usize, fn([u8; 2]) -> u16) = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Problem::new(name, "UTF-32 is not supported; save the file as UTF-8"));
        }
        [0xff, 0xfe, ..] => (2, u16::from_le_bytes),
        [0xfe, 0xff, ..] => (2, u16::from_be_bytes),
        [1..0x80, 0, ..] => (0, u16::from_le_bytes),
        [0, 1..0x80, ..] => (0, u16::from_be_bytes),
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            return String::from_utf8(bytes).map_err(|error| {
                invalid(&String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]), "UTF-8")
            });
        }
    };
    if holds_plain_text(&bytes) {
        let cause =
            "this starts as UTF-16 but also holds 8-bit text, so programs read it in different ways; save it as UTF-8";
        return Err(Problem::new(name, cause));
    }
    let (pairs, rest) = bytes[skip..].as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| invalid(&text, "UTF-16"))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(invalid(&text, "UTF-16")) }
}

/// Whether the bytes hold a line of ASCII words. A shell would run it, while as UTF-16 it reads as Chinese characters.
fn holds_plain_text(bytes: &[u8]) -> bool {
    const MIN_LENGTH: usize = 20;
    let is_words = |run: &[u8]| {
        run.len() >= MIN_LENGTH
            && run.contains(&b' ')
            && run.iter().filter(|byte| byte.is_ascii_lowercase()).count() * 2 > run.len()
    };
    bytes.split(|byte| !matches!(byte, b' '..=b'~' | b'\n' | b'\t')).any(is_words)
}
