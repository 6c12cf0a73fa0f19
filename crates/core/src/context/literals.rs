//! The comments and strings of code. A fence may hold any language, or a fragment, so no grammar is asked: the
//! languages in use differ little in how they write these two.

use std::ops::Range;

use super::stance::Place;

/// These start a comment with `#`, and have none that starts with a slash.
const HASH_LANGUAGES: &str = "sh bash zsh fish shell console py python rb ruby pl perl r ps1 psm1 powershell pwsh yaml \
    yml toml ini conf env dockerfile makefile";
/// What these hold is words, in which an apostrophe opens no string.
const PROSE_LANGUAGES: &str = "text txt plain plaintext md markdown mdx prompt none";

pub(super) fn is_prose(language: &str) -> bool {
    language.is_empty() || PROSE_LANGUAGES.split(' ').any(|known| known == language)
}

/// In order, each with its delimiters.
pub(super) struct Literals(Vec<(Range<usize>, Place)>);

impl Literals {
    /// `language` is a file's ending, or the name on a fence.
    pub fn of(text: &str, region: Range<usize>, language: &str) -> Self {
        let has_slashes = !HASH_LANGUAGES.split(' ').any(|known| known == language);
        let (bytes, mut at, mut found) = (&text.as_bytes()[..region.end], region.start, Vec::new());
        while at < region.end {
            let before = if at == region.start { b'\n' } else { bytes[at - 1] };
            let rest = &bytes[at..];
            let up_to = |end: &[u8], from: usize| memchr::memmem::find(&rest[from..], end).map(|at| at + from);
            let through = |end: &[u8], from| up_to(end, from).map_or(rest.len(), |at| at + end.len());
            let line = || up_to(b"\n", 0).unwrap_or(rest.len());
            let literal = match rest {
                [b'#', next, ..] if before.is_ascii_whitespace() && (!has_slashes || *next == b' ') => {
                    Some((line(), Place::Comment))
                }
                [b'/', b'/', ..] if has_slashes && before != b':' => Some((line(), Place::Comment)),
                [b'/', b'*', ..] if has_slashes && !before.is_ascii_alphanumeric() => {
                    Some((through(b"*/", 2), Place::Comment))
                }
                [b'<', b'!', b'-', b'-', ..] => Some((through(b"-->", 4), Place::Comment)),
                [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some((through(&rest[..3], 3), Place::String)),
                [b'`', ..] if has_slashes => Some((string_length(rest, true), Place::String)),
                // One letter before a quote is a prefix, as in Python. More make it an apostrophe.
                [b'\'', ..] if at >= 2 && bytes[at - 2..at].iter().all(u8::is_ascii_alphabetic) => None,
                [b'"' | b'\'', ..] => Some((string_length(rest, false), Place::String)),
                _ => None,
            };
            found.extend(literal.map(|(length, place)| (at..at + length, place)));
            at += literal.map_or(1, |(length, _)| length);
        }
        Self(found)
    }

    /// The one that holds all of `span`.
    pub fn around(&self, span: &Range<usize>) -> Option<(Range<usize>, Place)> {
        let index = self.0.partition_point(|(range, _)| range.start <= span.start).checked_sub(1)?;
        Some(self.0[index].clone()).filter(|(range, _)| span.start < range.end && span.end <= range.end)
    }

    /// The comments that start in `range`.
    pub fn comments(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Range<usize>> {
        let index = |offset: usize| self.0.partition_point(|(literal, _)| literal.start < offset);
        let within = self.0.get(index(range.start)..index(range.end)).unwrap_or_default();
        within.iter().filter(|(_, place)| *place == Place::Comment).map(|(range, _)| range)
    }
}

/// A string that is not closed ends with its line, so that one stray quote misleads no further.
fn string_length(rest: &[u8], spans_lines: bool) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at) {
        match byte {
            b'\\' => at += 1,
            b'\n' if !spans_lines => return at,
            _ if byte == rest[0] => return at + 1,
            _ => {}
        }
        at += 1;
    }
    rest.len()
}
