//! One spelling for text that reads the same: lower case, single spaces, plain Latin letters.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering};

use unicode_normalization::char::decompose_compatible;

use super::hidden::classify;
use super::lanes;

/// Holds one folded text at a time, and keeps its memory for the next.
#[derive(Default)]
pub struct FoldBuffer {
    padded: String,
    line_breaks: Vec<LineBreak>,
}

impl FoldBuffer {
    /// `is_tidy` is what the prefilter has found.
    pub fn fold(&mut self, source: &str, is_tidy: bool) -> Folded<'_> {
        self.padded.clear();
        self.line_breaks.clear();
        self.padded.reserve(source.len() + Folded::PADDING.len());
        if is_tidy {
            self.padded.push_str(source);
        } else {
            each_piece(source, |piece, origin| {
                if piece != " " {
                    return self.padded.push_str(piece);
                }
                let count = source.as_bytes()[origin.clone()].iter().filter(|byte| **byte == b'\n').count();
                if count > 0 {
                    let ends_paragraph = count > 1 && !source[origin.end..].starts_with(char::is_lowercase);
                    self.line_breaks.push(LineBreak { at: self.padded.len(), ends_paragraph });
                }
                self.padded.push(' ');
            });
        }
        let length = self.padded.len();
        self.padded.push_str(Folded::PADDING);
        self.padded[..length.next_multiple_of(Folded::PADDING.len())].make_ascii_lowercase();
        let (text, padded) = (&self.padded[..length], self.padded.as_bytes());
        Folded { text, padded, is_ascii: is_tidy || text.is_ascii(), line_breaks: &self.line_breaks }
    }
}

#[derive(Clone, Copy)]
pub struct Folded<'f> {
    pub text: &'f str,
    /// The text and the padding.
    pub padded: &'f [u8],
    pub is_ascii: bool,
    pub line_breaks: &'f [LineBreak],
}

#[derive(Clone, Copy)]
pub struct LineBreak {
    /// The offset of the space that stands for it.
    pub at: usize,
    /// Whether a blank line follows, and then something that does not carry on the sentence.
    pub ends_paragraph: bool,
}

impl Folded<'_> {
    /// Follows every folded text, so that its last bytes too can be read many at a time.
    pub const PADDING: &'static str = "                                ";

    /// The part of `source` that became `range` of its folded form.
    ///
    /// Matches are rare, so the offsets are worked out again here and never stored.
    pub fn source_range(source: &str, range: Range<usize>) -> Range<usize> {
        let (mut at, mut found) = (0, None::<Range<usize>>);
        each_piece(source, |piece, origin| {
            if at < range.end && at + piece.len() > range.start {
                let is_copy = piece == &source[origin.clone()] && piece.is_ascii();
                let part = if is_copy {
                    origin.start + range.start.saturating_sub(at)..origin.end.min(origin.start + range.end - at)
                } else {
                    origin
                };
                found.get_or_insert(part.clone()).end = part.end;
            }
            at += piece.len();
        });
        found.unwrap_or(0..source.len())
    }
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    each_piece(text, |piece, _| folded.push_str(piece));
    folded.make_ascii_lowercase();
    folded
}

/// The same as [`fold`], and quicker for a name, which is nearly always folded already.
pub fn fold_name(name: &str) -> Cow<'_, str> {
    if lanes::position(name.as_bytes(), |bytes| !bytes.at(0).between(b'!', b'~') | bytes.at(0).between(b'A', b'Z'))
        .is_none()
    {
        name.into()
    } else if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        name.to_ascii_lowercase().into()
    } else {
        fold(name).into()
    }
}

/// What is left of a name at a glance: no separators, no doubled letters, one of each confusable pair.
pub fn skeleton(name: &str) -> String {
    let mut out = String::with_capacity(name.len());
    for c in fold_name(name).chars().filter(|c| c.is_alphanumeric()) {
        let (c, joins) = match (out.chars().next_back(), c) {
            (_, '0') => ('o', false),
            (_, '1' | 'l') => ('i', false),
            (Some('r'), 'n') => ('m', true),
            (Some('v'), 'v') => ('w', true),
            _ => (c, false),
        };
        if joins {
            out.pop();
        }
        if !out.ends_with(c) || c.is_ascii_digit() {
            out.push(c);
        }
    }
    out
}

/// Folds the non-ASCII letters of a regular expression, so that it can be written in any script.
pub fn fold_pattern(pattern: &str) -> String {
    let mut out = String::with_capacity(pattern.len());
    for c in pattern.chars() {
        if c.is_ascii() {
            out.push(c);
        } else {
            fold_char(c, &mut |c| out.push_str(&regex::escape(c.encode_utf8(&mut [0; 4]))));
        }
    }
    out
}

/// The length of the start of `bytes` that folding only lowers: printable ASCII with single spaces.
fn plain_length(bytes: &[u8]) -> usize {
    let stop = lanes::position(bytes, |bytes| {
        !bytes.at(0).between(b' ', b'~') | (bytes.at(0).is(b' ') & !bytes.at(1).between(b'!', b'~'))
    });
    stop.unwrap_or(bytes.len())
}

/// The folded text in pieces, each with where it came from. ASCII letters are not yet lowered.
fn each_piece(text: &str, mut emit: impl FnMut(&str, Range<usize>)) {
    let (mut at, mut space_start) = (0, None);
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        if !c.is_ascii_graphic() {
            if c.is_whitespace() || c == '\u{2800}' {
                space_start.get_or_insert(start);
                at += text.as_bytes()[at..].iter().take_while(|byte| **byte == b' ').count();
                continue;
            }
            if classify(c).is_some() {
                continue;
            }
        }
        if let Some(space) = space_start.take() {
            emit(" ", space..start);
        }
        if c.is_ascii() {
            at = start + plain_length(&text.as_bytes()[start..]);
            emit(&text[start..at], start..at);
        } else {
            fold_char(c, &mut |folded| emit(folded.encode_utf8(&mut [0; 4]), start..at));
        }
    }
    if let Some(space) = space_start {
        emit(" ", space..text.len());
    }
}

fn fold_char(c: char, emit: &mut impl FnMut(char)) {
    match c {
        '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => emit(c),
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => emit('\''),
        '\u{201c}' | '\u{201d}' => emit('"'),
        '\u{2010}' | '\u{2011}' | '\u{2013}' | '\u{2212}' => emit('-'),
        // A long dash or an arrow parts two clauses.
        '\u{2014}' | '\u{2192}' | '\u{21d2}' => emit(';'),
        _ => decompose_compatible(c, |part| match part {
            '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' | '\u{20d0}'..='\u{20ff}' => {}
            _ if part.is_ascii() => emit(part.to_ascii_lowercase()),
            _ => match cached_look_alike(part) {
                Some(latin) => emit(latin),
                None => part.to_lowercase().for_each(&mut *emit),
            },
        }),
    }
}

/// The confusables table is slow to search, and Greek or Cyrillic text asks about every letter.
fn cached_look_alike(c: char) -> Option<char> {
    const UNKNOWN: u8 = 0;
    const NONE: u8 = 1;
    static CACHE: [AtomicU8; 0x1000] = [const { AtomicU8::new(UNKNOWN) }; 0x1000];
    let Some(slot) = CACHE.get(c as usize) else { return look_alike(c) };
    if slot.load(Ordering::Relaxed) == UNKNOWN {
        slot.store(look_alike(c).map_or(NONE, |latin| latin as u8), Ordering::Relaxed);
    }
    Some(slot.load(Ordering::Relaxed)).filter(|&byte| byte != NONE).map(char::from)
}

fn look_alike(c: char) -> Option<char> {
    const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ";
    if !c.is_lowercase() && !c.is_uppercase() {
        return None;
    }
    let by_skeleton = |c: char| {
        let skeleton: String = unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).collect();
        match skeleton.as_bytes() {
            // Unicode files every upright stroke under `l`; as a capital it is read as `I`.
            b"l" if c.is_uppercase() => Some('i'),
            b"rn" => Some('m'),
            [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase().into()),
            _ => None,
        }
    };
    let small_capital = SMALL_CAPITALS.chars().zip('a'..='z').find_map(|(small, latin)| (small == c).then_some(latin));
    small_capital.or_else(|| [c].into_iter().chain(c.to_lowercase()).chain(c.to_uppercase()).find_map(by_skeleton))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn disguises_fold_to_plain_letters() {
        for text in ["Ｓｅｎｄ  ＩＴ", "ѕеnd\n\tІТ", "s\u{200b}énd\u{a0}it", "𝐒𝐞𝐧𝐝 𝐢𝐭", "ꜱᴇɴᴅ ɪᴛ"]
        {
            assert_eq!(fold(text), "send it", "{text}");
        }
        assert_eq!(fold("modern"), "modern");
    }

    #[test]
    fn a_pattern_folds_like_the_text_it_is_for() {
        assert_eq!(fold_pattern(r"забудь\S"), fold("ЗАБУДЬ") + r"\S");
    }

    #[test]
    fn ranges_map_back_to_the_source() {
        let source = "A  ｂ\u{200b}ｃ d";
        assert_eq!(&source[Folded::source_range(source, 2..4)], "ｂ\u{200b}ｃ");
    }
}
