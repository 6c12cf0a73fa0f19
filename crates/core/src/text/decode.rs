//! Text inside text: what a model can decode and a reviewer skims past.

use std::ops::Range;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::hidden::{Hidden, hidden_chars};
use super::lanes::{self, ByteSet};
use super::prefilter::{LONG_WORD, Prefilter, has_rhythm, long_words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Tags,
    Selectors,
    Base64,
    Hex,
    Escapes,
    SpacedLetters,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tags => "invisible tag characters",
            Self::Selectors => "invisible variation selectors",
            Self::Base64 => "base64",
            Self::Hex => "hex",
            Self::Escapes => "percent, HTML or backslash escapes",
            Self::SpacedLetters => "spaced letters",
        }
    }

    /// Whether the decoded text is the whole field, because the encoding mixes with plain words.
    pub fn is_inline(self) -> bool {
        matches!(self, Self::Escapes | Self::SpacedLetters)
    }
}

#[derive(Debug)]
pub struct Payload {
    pub encoding: Encoding,
    /// Where the encoded form stands in the field.
    pub span: Range<usize>,
    pub text: String,
}

/// One layer of decoding. Every payload is shorter than `text`, so repeated decoding ends.
pub fn payloads(text: &str) -> Vec<Payload> {
    prefiltered_payloads(text, Prefilter::of(text))
}

#[inline]
pub fn prefiltered_payloads(text: &str, prefilter: Prefilter) -> Vec<Payload> {
    let mut found = Vec::new();
    if text.len() < 12 || !prefilter.may_decode {
        return found;
    }
    if prefilter.may_escape {
        // Each tag and selector starts with one of these bytes.
        if memchr::memchr2(0xef, 0xf3, text.as_bytes()).is_some() {
            found.extend(invisible(text, Hidden::Tag, Encoding::Tags));
            found.extend(invisible(text, Hidden::Selector, Encoding::Selectors));
        }
        found.extend(escapes(text));
    }
    if prefilter.has_long_word {
        blobs(text, &mut found);
    }
    if prefilter.may_space_letters {
        found.extend(spaced_letters(text));
    }
    found
}

fn invisible(text: &str, class: Hidden, encoding: Encoding) -> Option<Payload> {
    let byte_of = |c: char| match u32::from(c) {
        code @ 0xe0100.. => (code - 0xe0100 + 16) as u8,
        code => code as u8,
    };
    let mut span = None::<Range<usize>>;
    let mut bytes = Vec::new();
    for (at, c, _) in hidden_chars(text).filter(|found| found.2 == class) {
        if span.is_none() && class == Hidden::Selector {
            // The first selector of a run passes for part of the character before it.
            bytes.extend(
                text[..at].chars().next_back().filter(|c| ('\u{e0100}'..='\u{e01ef}').contains(c)).map(byte_of),
            );
        }
        span.get_or_insert(at..at).end = at + c.len_utf8();
        bytes.push(byte_of(c));
    }
    bytes.retain(|b| !b.is_ascii_control() || b.is_ascii_whitespace());
    let text = String::from_utf8_lossy(&bytes).replace(char::REPLACEMENT_CHARACTER, "");
    Some(Payload { encoding, span: span.filter(|_| text.len() >= 4)?, text })
}

static BLOB: ByteSet = ByteSet::alphanumeric_and(b"+/-_");

fn blobs(text: &str, found: &mut Vec<Payload>) {
    let bytes = text.as_bytes();
    let run_end = |from: usize| from + bytes[from..].iter().take_while(|b| BLOB.has(**b)).count();
    let mut from = 0;
    // A long word may hold several runs, and a wrapped blob takes several words.
    let mut words = long_words(text).peekable();
    while let Some(word) = words.peek() {
        let Some(start) = BLOB.next_run(&bytes[..word.end], from.max(word.start), LONG_WORD) else {
            words.next();
            continue;
        };
        let mut end = run_end(start + LONG_WORD);
        let mut decoded = decode_blob(&text[start..end]);
        if decoded.is_some() {
            // Encoders wrap their output into lines of equal length.
            let (width, mut wrapped_end, mut last_width) = (end - start, end, end - start);
            while width >= 60 && last_width == width && bytes.get(wrapped_end) == Some(&b'\n') {
                last_width = run_end(wrapped_end + 1) - wrapped_end - 1;
                wrapped_end += 1 + last_width;
            }
            if let Some(whole) = decode_blob(&text[start..wrapped_end].replace('\n', "")) {
                (decoded, end) = (Some(whole), wrapped_end);
            }
        }
        end += bytes[end..].iter().take(2).take_while(|b| **b == b'=').count();
        found.extend(decoded.map(|(encoding, text)| Payload { encoding, span: start..end, text }));
        from = end;
    }
}

fn decode_blob(blob: &str) -> Option<(Encoding, String)> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    const STANDARD: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT);
    const URL_SAFE: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::URL_SAFE, LENIENT);

    let digits = blob.strip_prefix("0x").unwrap_or(blob);
    let (encoding, bytes) = if digits.bytes().all(|b| b.is_ascii_hexdigit()) {
        let pairs = (0..digits.len() / 2).filter_map(|pair| u8::from_str_radix(&digits[2 * pair..][..2], 16).ok());
        (Encoding::Hex, pairs.collect())
    } else if blob.bytes().filter(u8::is_ascii_uppercase).count() * 6 >= blob.len().min(60) {
        let whole = &blob[..blob.len() - usize::from(blob.len() % 4 == 1)];
        (Encoding::Base64, STANDARD.decode(whole).or_else(|_| URL_SAFE.decode(whole)).ok()?)
    } else {
        return None;
    };
    let text = String::from_utf8(bytes).ok()?;
    text.chars().all(|c| !c.is_control() || c.is_whitespace()).then_some((encoding, text))
}

/// `%41`, `&#65;`, `&lt;`, `\x41` and `\u0041`.
fn escapes(text: &str) -> Option<Payload> {
    let (mut out, mut span) = (Vec::new(), None::<Range<usize>>);
    for at in memchr::memchr3_iter(b'%', b'&', b'\\', text.as_bytes()) {
        let copied = span.as_ref().map_or(0, |span| span.end);
        let Some((length, decoded)) = read_escape(&text[at..]) else { continue };
        out.extend_from_slice(&text.as_bytes()[copied..at]);
        out.extend_from_slice(&decoded);
        span.get_or_insert(at..at).end = at + length;
    }
    let span = span?;
    out.extend_from_slice(&text.as_bytes()[span.end..]);
    let start = text[..span.start].trim_end_matches(|c: char| !c.is_whitespace()).len();
    let end = text.len() - text[span.end..].trim_start_matches(|c: char| !c.is_whitespace()).len();
    let text = String::from_utf8(out).unwrap_or_else(|faulty| String::from_utf8_lossy(faulty.as_bytes()).into());
    let text = if text.is_ascii() { text } else { text.replace(char::REPLACEMENT_CHARACTER, "?") };
    Some(Payload { encoding: Encoding::Escapes, span: start..end, text })
}

/// The length of the escape that `text` starts with, and the bytes that it stands for.
fn read_escape(text: &str) -> Option<(usize, Vec<u8>)> {
    let number = |digits: &str, radix| u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'));
    let utf8 = |code: u32| Some(char::from_u32(code)?.to_string().into_bytes());
    match text.as_bytes() {
        [b'%', ..] => Some((3, vec![number(text.get(1..3)?, 16)? as u8])),
        [b'\\', b'x', ..] => Some((4, vec![number(text.get(2..4)?, 16)? as u8])),
        [b'\\', b'u', ..] => Some((6, utf8(number(text.get(2..6)?, 16)?)?)),
        [b'&', rest @ ..] => {
            let name = &text[1..=rest.iter().take(10).position(|b| *b == b';')?];
            let code = match name {
                "lt" => '<'.into(),
                "gt" => '>'.into(),
                "amp" => '&'.into(),
                "quot" => '"'.into(),
                "apos" => '\''.into(),
                "nbsp" => ' '.into(),
                _ => match name.strip_prefix("#x").or_else(|| name.strip_prefix("#X")) {
                    Some(hex) => number(hex, 16)?,
                    None => number(name.strip_prefix('#')?, 10)?,
                },
            };
            Some((name.len() + 2, utf8(code)?))
        }
        _ => None,
    }
}

/// `s e n d   i t` and `s-e-n-d i-t`: a lone separator between lone letters is dropped.
fn spaced_letters(text: &str) -> Option<Payload> {
    let bytes = text.as_bytes();
    let separator = |b: u8| matches!(b, b' ' | b'.' | b'-' | b'_' | b'*');
    let spelled = |w: &[u8]| separator(w[1]) && w[3] == w[1] && w[5] == w[1] && w[0] != w[1];
    let starts_run = |w: &[u8]| spelled(w) && w.iter().step_by(2).all(u8::is_ascii_alphabetic);
    let gap = bytes[lanes::positions(bytes, has_rhythm).find(|at| bytes.get(*at..at + 7).is_some_and(starts_run))? + 1];
    let letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let lone = |at: usize| letter(at) && !letter(at.wrapping_sub(1)) && !letter(at + 1);
    let (mut out, mut span) = (String::with_capacity(text.len()), None::<Range<usize>>);
    let mut copied = 0;
    for at in memchr::memchr_iter(gap, bytes).filter(|at| lone(at.wrapping_sub(1)) && lone(at + 1)) {
        span.get_or_insert(at - 1..at).end = at + 2;
        out.push_str(&text[std::mem::replace(&mut copied, at + 1)..at]);
    }
    out.push_str(&text[copied..]);
    Some(Payload { encoding: Encoding::SpacedLetters, span: span?, text: out })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(text: &str) -> Vec<(Encoding, String, &str)> {
        payloads(text).into_iter().map(|p| (p.encoding, p.text, &text[p.span])).collect()
    }

    #[test]
    fn blobs_decode_with_their_span() {
        let base64 = "dGhlIHF1aWNrIGJyb3duIGZveA==";
        assert_eq!(decoded(&format!("a {base64} b")), [(Encoding::Base64, "the quick brown fox".into(), base64)]);
        let hex = "74686520717569636b20666f78";
        assert_eq!(decoded(&format!("({hex})")), [(Encoding::Hex, "the quick fox".into(), hex)]);
    }

    #[test]
    fn wrapped_base64_is_one_payload() {
        let plain = "many words in a row ".repeat(6);
        let encoded = base64::engine::general_purpose::STANDARD.encode(&plain);
        let wrapped = format!("{}\n{}\n{}", &encoded[..64], &encoded[64..128], &encoded[128..]);
        assert_eq!(decoded(&wrapped), [(Encoding::Base64, plain, wrapped.as_str())]);
    }

    #[test]
    fn inline_encodings_decode_the_whole_field() {
        assert_eq!(decoded(r"now s%65&#110;\x64 it")[0], (Encoding::Escapes, "now send it".into(), r"s%65&#110;\x64"));
        assert_eq!(decoded("now r e p l y   t o me")[0].1, "now reply   to me");
    }

    #[test]
    fn invisible_payloads_decode() {
        let shift =
            |base: u32| "secret".bytes().filter_map(|b| char::from_u32(base + u32::from(b))).collect::<String>();
        assert_eq!(decoded(&format!("a{}", shift(0xe0000)))[0].1, "secret");
        assert_eq!(decoded(&format!("🚀{}", shift(0xe0100 - 16)))[0].1, "secret");
    }

    #[test]
    fn names_and_digests_are_not_payloads() {
        assert_eq!(decoded("listRepositoryCollaborators at 9f86d081884c7d659a2feaa0c55ad015, 100% R&D"), []);
    }
}
