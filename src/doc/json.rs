//! JSON with comments and trailing commas.
//!
//! The libraries either drop spans and duplicate keys, or build a tree of their own first, which
//! takes most of the time that a whole scan may use. A test compares this reader with `serde_json`.

use super::{Builder, Fault, Kind};
use crate::text::lanes::Lanes;

pub(super) fn read(text: &str, builder: &mut Builder) -> Result<(), Fault> {
    let mut reader = Reader { text, at: 0, builder, buffer: String::new() };
    if reader.peek()?.is_some() {
        reader.value()?;
    }
    match reader.peek()? {
        Some(_) => Err(reader.expected("the end of the file after the first value")),
        None => Ok(()),
    }
}

struct Reader<'a, 't> {
    text: &'a str,
    at: usize,
    builder: &'a mut Builder<'t>,
    buffer: String,
}

impl Reader<'_, '_> {
    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let found = match self.text[self.at..].chars().next() {
            None => ", but the file ends here",
            Some('\'') => "; strings take double quotes",
            Some('\u{201c}' | '\u{201d}') => "; this is a typographic quote",
            Some('\u{a0}') => "; this is a no-break space",
            Some('#') => "; comments start with //",
            Some(_) => "",
        };
        Fault::new(self.at, format!("invalid JSON: expected {what}{found}"))
    }

    /// The next byte that is neither white space nor comment.
    #[inline(always)]
    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(byte) if *byte > b' ' && *byte != b'/' => return Ok(Some(*byte)),
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.at += 1,
                Some(b'/') => self.comment()?,
                byte => return Ok(byte.copied()),
            }
        }
    }

    #[cold]
    fn comment(&mut self) -> Result<(), Fault> {
        let rest = &self.text[self.at..];
        self.at += if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            4 + inside.find("*/").ok_or_else(|| Fault::new(self.at, "invalid JSON: this comment is never closed"))?
        } else {
            return Err(self.expected("a value or a comment"));
        };
        Ok(())
    }

    #[inline(always)]
    fn value(&mut self) -> Result<(), Fault> {
        match self.peek()? {
            Some(b'"') => self.string(),
            Some(b'{') => self.container(Kind::Map, b'}'),
            Some(b'[') => self.container(Kind::List, b']'),
            Some(b'-' | b'0'..=b'9') => self.number(),
            _ => self.word(),
        }
    }

    fn container(&mut self, kind: Kind, closing: u8) -> Result<(), Fault> {
        self.builder.open(kind, self.at)?;
        self.at += 1;
        loop {
            let next = self.peek()?;
            if next == Some(closing) {
                break;
            }
            if kind == Kind::Map {
                if next != Some(b'"') {
                    return Err(self.expected("a key in double quotes"));
                }
                self.string()?;
                if self.peek()? != Some(b':') {
                    return Err(self.expected("`:` after the key"));
                }
                self.pass_mark();
            }
            self.value()?;
            match self.peek()? {
                Some(b',') => self.pass_mark(),
                Some(byte) if byte == closing => break,
                _ => return Err(self.expected(&format!("`,` or `{}`", char::from(closing)))),
            }
        }
        self.at += 1;
        self.builder.close(self.at);
        Ok(())
    }

    /// Passes a colon or a comma, and the one space that most writers put after it.
    #[inline(always)]
    fn pass_mark(&mut self) {
        self.at += 1 + usize::from(self.text.as_bytes().get(self.at + 1) == Some(&b' '));
    }

    fn word(&mut self) -> Result<(), Fault> {
        let words = [("true", Kind::Bool), ("false", Kind::Bool), ("null", Kind::Null)];
        let found = words.iter().find(|(word, _)| self.text[self.at..].starts_with(word));
        let (word, kind) = found.ok_or_else(|| self.expected("a value"))?;
        let span = self.at..self.at + word.len();
        self.at = span.end;
        self.builder.verbatim(*kind, span.clone(), span)
    }

    fn number(&mut self) -> Result<(), Fault> {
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
        self.builder.verbatim(Kind::Number, start..self.at, start..self.at)
    }

    fn skip_one(&mut self, of: &[u8]) -> bool {
        let found = self.text.as_bytes().get(self.at).is_some_and(|byte| of.contains(byte));
        self.at += usize::from(found);
        found
    }

    fn digits(&mut self) -> Result<(), Fault> {
        let count = self.text.as_bytes()[self.at..].iter().take_while(|b| b.is_ascii_digit()).count();
        self.at += count;
        if count == 0 { Err(self.expected("a digit")) } else { Ok(()) }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<(), Fault> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        self.at = plain_run_end(bytes, start + 1);
        if bytes.get(self.at) == Some(&b'"') {
            self.at += 1;
            return self.builder.verbatim(Kind::String, start..self.at, start + 1..self.at - 1);
        }
        self.escaped_string(start)
    }

    #[inline(never)]
    fn escaped_string(&mut self, start: usize) -> Result<(), Fault> {
        self.buffer.clear();
        let mut copied = start + 1;
        loop {
            self.buffer.push_str(&self.text[copied..self.at]);
            match self.text.as_bytes().get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => {
                    let (c, length) = escape(&self.text[self.at..]).map_err(|cause| Fault::new(self.at, cause))?;
                    self.buffer.push(c);
                    self.at += length;
                }
                Some(b'\n' | b'\r') | None => {
                    return Err(Fault::new(start, "invalid JSON: this string is never closed"));
                }
                Some(_) => {
                    return Err(Fault::new(self.at, "invalid JSON: a control character in a string must be escaped"));
                }
            }
            copied = self.at;
            self.at = plain_run_end(self.text.as_bytes(), copied);
        }
        self.at += 1;
        self.builder.scalar(Kind::String, start..self.at, &self.buffer)
    }
}

/// The first quote, backslash or control character from `at` on, tested sixteen bytes at a time.
#[inline(always)]
fn plain_run_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = bytes[at..].first_chunk().map(Lanes::of) {
        let stops = (chunk.between(0, 0x1f) | chunk.is(b'"') | chunk.is(b'\\')).mask();
        if stops != 0 {
            return at + stops.trailing_zeros() as usize;
        }
        at += 16;
    }
    at + bytes[at..].iter().take_while(|b| !matches!(b, b'"' | b'\\' | ..0x20)).count()
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn escape(text: &str) -> Result<(char, usize), &'static str> {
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
            let first = unit(0).ok_or("invalid JSON: unknown escape; a backslash itself is written twice")?;
            let decoded = char::decode_utf16([first].into_iter().chain(unit(6))).next().and_then(Result::ok);
            let c = decoded.ok_or("invalid JSON: this escape is half of a surrogate pair")?;
            return Ok((c, 6 * c.len_utf16()));
        }
    };
    Ok((simple, 2))
}
