//! Bytes to text and back: UTF-8 or UTF-16, with or without a byte order mark.

use super::{Position, Problem};

/// How a file was saved, so that it can be saved so again.
#[derive(Clone, Copy)]
pub struct FileEncoding {
    units: Units,
    has_mark: bool,
}

#[derive(Clone, Copy)]
enum Units {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl FileEncoding {
    pub fn of(bytes: &[u8]) -> Self {
        let (units, has_mark) = match bytes {
            [0xff, 0xfe, ..] => (Units::Utf16Le, true),
            [0xfe, 0xff, ..] => (Units::Utf16Be, true),
            [1..0x80, 0, ..] => (Units::Utf16Le, false),
            [0, 1..0x80, ..] => (Units::Utf16Be, false),
            _ => (Units::Utf8, bytes.starts_with("\u{feff}".as_bytes())),
        };
        Self { units, has_mark }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.into() };
        match self.units {
            Units::Utf8 => text.into(),
            Units::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

pub fn decode(name: &str, mut bytes: Vec<u8>) -> Result<String, Problem> {
    let invalid = |valid: &str, encoding: &str| {
        let cause = format!("these bytes are not valid {encoding}; save the file as UTF-8");
        Problem::at(name, Position::in_text(valid, valid.len()), cause)
    };
    if matches!(bytes[..], [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
        return Err(Problem::new(name, "UTF-32 is not supported; save the file as UTF-8"));
    }
    let FileEncoding { units, has_mark } = FileEncoding::of(&bytes);
    let unit = match units {
        Units::Utf16Le => u16::from_le_bytes,
        Units::Utf16Be => u16::from_be_bytes,
        Units::Utf8 => {
            if has_mark {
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
    let (pairs, rest) = bytes[2 * usize::from(has_mark)..].as_chunks::<2>();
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
