//! JSON with comments and trailing commas.
//!
//! The libraries either drop spans and duplicate keys, or build a tree of their own first, which
//! takes most of the time that a whole scan may use. A test compares this reader with `serde_json`.

use std::ops::Range;

use super::Kind;
use super::builder::Builder;
use super::error::SyntaxError;
use crate::text::lanes::Lanes;

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), SyntaxError> {
    let mut reader = Reader { text, at: 0 };
    if reader.peek()?.is_some() {
        reader.value(builder)?;
    }
    match reader.peek()? {
        Some(_) => Err(reader.expected("the end of the file after the first value")),
        None => Ok(()),
    }
}

/// A method that is not inlined takes a copy and returns where it ended, so that the reader stays in registers.
#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl Reader<'_> {
    #[cold]
    fn expected(self, what: &str) -> SyntaxError {
        let found = match self.text[self.at..].chars().next() {
            None => ", but the file ends here",
            Some('\'') => "; strings take double quotes",
            Some('\u{201c}' | '\u{201d}') => "; this is a typographic quote",
            Some('\u{a0}') => "; this is a no-break space",
            Some('#') => "; comments start with //",
            Some(_) => "",
        };
        SyntaxError::new(self.at, format!("invalid JSON: expected {what}{found}"))
    }

    /// The next byte that is neither white space nor comment.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<u8>, SyntaxError> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(byte) if *byte > b' ' && *byte != b'/' => return Ok(Some(*byte)),
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.at += 1,
                Some(b'/') => self.at = self.comment()?,
                byte => return Ok(byte.copied()),
            }
        }
    }

    #[cold]
    fn comment(self) -> Result<usize, SyntaxError> {
        let rest = &self.text[self.at..];
        let length = if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            4 + inside
                .find("*/")
                .ok_or_else(|| SyntaxError::new(self.at, "invalid JSON: this comment is never closed"))?
        } else {
            return Err(self.expected("a value or a comment"));
        };
        Ok(self.at + length)
    }

    #[inline(always)]
    fn value(&mut self, builder: &mut Builder) -> Result<(), SyntaxError> {
        self.at = match self.peek()? {
            Some(b'"') => return self.string(builder),
            Some(b'{') => container::<true>(self.text, self.at, builder),
            Some(b'[') => container::<false>(self.text, self.at, builder),
            Some(b'-' | b'0'..=b'9') => self.number(builder),
            _ => self.word(builder),
        }?;
        Ok(())
    }

    /// Passes a colon or a comma, and the one space that most writers put after it.
    #[inline(always)]
    fn pass_mark(&mut self) {
        self.at += 1 + usize::from(self.text.as_bytes().get(self.at + 1) == Some(&b' '));
    }

    #[inline(never)]
    fn word(self, builder: &mut Builder) -> Result<usize, SyntaxError> {
        let words = [("true", Kind::Bool), ("false", Kind::Bool), ("null", Kind::Null)];
        let found = words.iter().find(|(word, _)| self.text[self.at..].starts_with(word));
        let (word, kind) = found.ok_or_else(|| self.expected("a value"))?;
        let span = self.at..self.at + word.len();
        builder.verbatim(*kind, span.clone(), span.clone()).and(Ok(span.end))
    }

    #[inline(never)]
    fn number(mut self, builder: &mut Builder) -> Result<usize, SyntaxError> {
        let start = self.at;
        self.skip_one(b"-");
        if !self.skip_one(b"0") {
            self.digits()?;
        }
        if self.skip_one(b".") {
            self.digits()?;
        }
        if self.skip_one(b"eE") {
            self.skip_one(b"+-");
            self.digits()?;
        }
        builder.verbatim(Kind::Number, start..self.at, start..self.at).and(Ok(self.at))
    }

    fn skip_one(&mut self, of: &[u8]) -> bool {
        let found = self.text.as_bytes().get(self.at).is_some_and(|byte| of.contains(byte));
        self.at += usize::from(found);
        found
    }

    fn digits(&mut self) -> Result<(), SyntaxError> {
        let count = self.text.as_bytes()[self.at..].iter().take_while(|b| b.is_ascii_digit()).count();
        self.at += count;
        if count == 0 { Err(self.expected("a digit")) } else { Ok(()) }
    }

    #[inline(always)]
    fn string(&mut self, builder: &mut Builder) -> Result<(), SyntaxError> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        self.at = plain_run_end(bytes, start + 1);
        if bytes.get(self.at) == Some(&b'"') {
            self.at += 1;
            return builder.verbatim(Kind::String, start..self.at, start + 1..self.at - 1);
        }
        self.at = self.escaped_string(start, builder)?;
        Ok(())
    }

    #[inline(never)]
    fn escaped_string(mut self, start: usize, builder: &mut Builder) -> Result<usize, SyntaxError> {
        builder.unescaped(Kind::String, |value| self.unescape(start, value))?;
        Ok(self.at)
    }

    fn unescape(&mut self, start: usize, value: &mut String) -> Result<Range<usize>, SyntaxError> {
        let mut copied = start + 1;
        loop {
            value.push_str(&self.text[copied..self.at]);
            match self.text.as_bytes().get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => {
                    let (c, length) =
                        escape(&self.text[self.at..]).map_err(|error| SyntaxError::new(self.at, error.to_string()))?;
                    value.push(c);
                    self.at += length;
                }
                Some(b'\n' | b'\r') | None => {
                    return Err(SyntaxError::new(start, "invalid JSON: this string is never closed"));
                }
                Some(_) => {
                    return Err(SyntaxError::new(
                        self.at,
                        "invalid JSON: a control character in a string must be escaped",
                    ));
                }
            }
            copied = self.at;
            self.at = plain_run_end(self.text.as_bytes(), copied);
        }
        self.at += 1;
        Ok(start..self.at)
    }
}

/// Reads the map or list that opens `at`, and says where it ends.
fn container<const IS_MAP: bool>(text: &str, at: usize, builder: &mut Builder) -> Result<usize, SyntaxError> {
    let (kind, closing, mark) = if IS_MAP { (Kind::Map, b'}', "`,` or `}`") } else { (Kind::List, b']', "`,` or `]`") };
    builder.open(kind, at)?;
    let mut reader = Reader { text, at: at + 1 };
    loop {
        let next = reader.peek()?;
        if next == Some(closing) {
            break;
        }
        if IS_MAP {
            if next != Some(b'"') {
                return Err(reader.expected("a key in double quotes"));
            }
            reader.string(builder)?;
            if reader.peek()? != Some(b':') {
                return Err(reader.expected("`:` after the key"));
            }
            reader.pass_mark();
        }
        reader.value(builder)?;
        match reader.peek()? {
            Some(b',') => reader.pass_mark(),
            Some(byte) if byte == closing => break,
            _ => return Err(reader.expected(mark)),
        }
    }
    builder.close(reader.at + 1);
    Ok(reader.at + 1)
}

/// The first quote, backslash or control character from `at` on, tested sixteen bytes at a time.
#[inline(always)]
fn plain_run_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes.get(at..at + 16).and_then(<[u8]>::as_array).map(Lanes::of) {
        let stops = (chunk.between(0, 0x1f) | chunk.is(b'"') | chunk.is(b'\\')).mask();
        if stops != 0 {
            return at + stops.trailing_zeros() as usize;
        }
        at += 16;
    }
    at + bytes[at..].iter().take_while(|b| !matches!(b, b'"' | b'\\' | ..0x20)).count()
}

#[derive(Debug, thiserror::Error)]
pub(super) enum EscapeError {
    #[error("invalid JSON: unknown escape; a backslash itself is written twice")]
    Unknown,
    #[error("invalid JSON: this escape is half of a surrogate pair")]
    LoneSurrogate,
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn escape(text: &str) -> Result<(char, usize), EscapeError> {
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u").filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let simple = match text.as_bytes().get(1) {
        Some(byte @ (b'"' | b'\\' | b'/')) => char::from(*byte),
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(b'n') => '\n',
        Some(b'r') => '\r',
        Some(b't') => '\t',
        _ => {
            let first = unit(0).ok_or(EscapeError::Unknown)?;
            let decoded = char::decode_utf16([first].into_iter().chain(unit(6))).next().and_then(Result::ok);
            let c = decoded.ok_or(EscapeError::LoneSurrogate)?;
            return Ok((c, 6 * c.len_utf16()));
        }
    };
    Ok((simple, 2))
}
