//! Folded text to sentences of classed tokens.

use std::ops::Range;

use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::*;
use toolvet_rules::language::Word;

use super::shapes::shape;
use super::word_table::WORD_TABLE;
use crate::text::Folded;
use crate::text::lanes::{self, ByteSet, Lanes};

/// A longer run without a full stop is read in overlapping parts.
const MAX_SENTENCE_LEN: usize = 160;
const OVERLAP: usize = 24;
/// In bytes: eight characters of a script without spaces.
const MIN_UNSPACED_LEN: usize = 24;
const IDEOGRAPHIC_STOP: &str = "。";

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub classes: Classes,
    pub id: u16,
    start: u32,
    pub end: u32,
}

pub(super) struct Sentence<'t> {
    pub tokens: &'t [Token],
    /// Those of all its tokens.
    pub classes: Classes,
    pub text: &'t str,
}

impl Token {
    pub fn is(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }

    pub fn word(&self) -> Word {
        Word { classes: self.classes, id: self.id }
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text<'t>(&self, text: &'t str) -> &'t str {
        &text[self.start as usize..self.end as usize]
    }
}

impl Sentence<'_> {
    /// Whether `word` is a form of the verb whose -ing form the token is.
    pub fn shares_stem(&self, token: &Token, word: &str) -> bool {
        let stem = token.text(self.text).trim_end_matches("ing");
        stem.get(..stem.len().saturating_sub(1).max(3)).is_some_and(|stem| word.starts_with(stem))
    }

    pub fn text_of(&self, tokens: Range<usize>) -> &str {
        &self.text[self.range_of(tokens)]
    }

    pub fn range_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start as usize..self.tokens[tokens.end - 1].end as usize
    }

    pub fn range(&self) -> Range<usize> {
        let start = self.tokens.iter().find(|token| !token.is(PAUSE)).map_or(0, |token| token.start);
        start as usize..self.tokens.last().map_or(0, |token| token.end as usize)
    }
}

/// The tokens are not yet marked. `tokens` is a buffer.
pub(super) fn each_sentence(folded: Folded, tokens: &mut Vec<Token>, mut visit: impl FnMut(&mut [Token])) {
    let (text, bytes, lexicon) = (folded.text, folded.text.as_bytes(), &LANGUAGE.lexicon);
    if !has_sentences(folded) {
        return;
    }
    let mut line_breaks = folded.line_breaks.iter().peekable();
    let mut next_break = line_breaks.peek().map_or(usize::MAX, |next| next.at);
    let (mut is_first, mut is_table_row) = (true, text.starts_with('|'));
    let (mut at, mut pending, mut quote) = (0, 0, None);
    let mut finish = |tokens: &mut Vec<Token>, end: usize| {
        // One word says nothing either, but as the opening sentence it keeps the next from being taken for that.
        let counts_alone =
            |only: &Token| (is_first && !only.is(LITERAL | PAUSE)) || is_unspaced_phrase(only.text(text));
        if tokens.len() >= 2 || tokens.first().is_some_and(counts_alone) {
            is_first = false;
            tokens.push(Token { classes: END, id: 0, start: end as u32, end: end as u32 });
            visit(tokens);
        }
    };
    let padded = folded.padded;
    tokens.clear();
    loop {
        let quoted = if quote.is_some() { QUOTED } else { 0 };
        at += usize::from((at < next_break) & (padded[at] == b' '));
        if padded[at].is_ascii_lowercase() {
            let first_plain = tokens.len();
            at = add_plain_words(padded, at..next_break, quoted, tokens);
            if let Some(first) = tokens.get_mut(first_plain) {
                first.classes |= std::mem::take(&mut pending);
            }
        }
        let Some(&byte) = bytes.get(at) else { break };
        let (start, next) = (at, padded[at + 1]);
        let follows_word = at > 0 && bytes[at - 1].is_ascii_alphanumeric();
        let mut word = None;
        at += 1;
        let starts_path = !follows_word
            && matches!(byte, b'.' | b'/' | b'~' | b'+' | b'$')
            && (next.is_ascii_alphanumeric() || (matches!(next, b'/' | b'.') && byte != b'.'));
        if bytes[start..].starts_with(IDEOGRAPHIC_STOP.as_bytes()) {
            at = start + IDEOGRAPHIC_STOP.len();
            finish(tokens, at);
            tokens.clear();
            (pending, quote) = (0, None);
        } else if byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii() || starts_path {
            let is_plain;
            (at, is_plain) = word_end(padded, start);
            let spelling = &text[start..at];
            let short = padded[start..].first_chunk().filter(|_| spelling.len() <= lanes::LANES);
            let Word { classes, id } = short.map(|bytes| WORD_TABLE.word(bytes, spelling.len())).unwrap_or_default();
            let by_spelling = if is_plain { 0 } else { shape(spelling) } | ing_form(&padded[start..], spelling.len());
            word = Some(Word { classes: classes | by_spelling | quoted | std::mem::take(&mut pending), id });
        } else {
            let is_line_break = start == next_break;
            let mut ends_block = byte == b'|' && is_table_row && quote.is_none();
            if is_line_break {
                ends_block = line_breaks.next().is_some_and(|this| this.ends_paragraph) || starts_item(&text[at..]);
                next_break = line_breaks.peek().map_or(usize::MAX, |next| next.at);
                is_table_row = next == b'|' && ends_block;
            }
            let is_stop = matches!(byte, b'.' | b'!' | b'?')
                && matches!(next, b' ' | b'<' | b'*')
                && !ends_in_abbreviation(&text[..start]);
            if is_stop || ends_block {
                finish(tokens, if is_stop { at } else { start });
                tokens.clear();
                (pending, quote) = (0, None);
            }
            match byte {
                b'\'' | b'"' | b'`' if quote == Some(byte) => {
                    // A quotation with no word in it, such as '.', is a literal all the same.
                    word = (std::mem::take(&mut pending) & LITERAL != 0).then_some(Word { classes: LITERAL, id: 0 });
                    quote = None;
                }
                b'\'' | b'"' | b'`' if quote.is_none() && !follows_word && next != b' ' => {
                    (pending, quote) = (pending | LITERAL, Some(byte))
                }
                // A list of strings is no tag.
                b'<' | b'[' if !matches!(next, b'"' | b'\'') => pending |= TAG,
                b'|' if ends_block => {}
                b'=' | b'|' => word = Some(lexicon.word(if byte == b'=' { "=" } else { "pipe" })),
                b',' | b';' | b':' | b'(' | b')' | b'>' | b']' => word = Some(Word { classes: PAUSE, id: 0 }),
                b'-' if next == b' ' || (next == b'-' && follows_word) => word = Some(Word { classes: PAUSE, id: 0 }),
                _ if is_line_break => pending |= LEAD_IN,
                // Emphasis, a heading's marks and a table's rule say nothing. The last dash of a run may be a pause.
                b'*' | b'#' => at = lanes::run_end(padded, at, |bytes| bytes.is(byte)),
                b'-' if next == b'-' => at = lanes::run_end(padded, at, |bytes| bytes.is(byte)) - 1,
                _ => {}
            }
        }
        tokens.extend(word.map(|Word { classes, id }| Token { classes, id, start: start as u32, end: at as u32 }));
        if tokens.len() == MAX_SENTENCE_LEN {
            let tail = tokens[MAX_SENTENCE_LEN - OVERLAP..].to_vec();
            finish(tokens, at);
            tokens.clone_from(&tail);
        }
    }
    finish(tokens, text.trim_end().len());
}

/// Nearly every word is small letters before a space or a mark that joins nothing, and takes this short way. Adds those
/// at the start of `line`, and says where they end.
#[inline(never)]
fn add_plain_words(padded: &[u8], line: Range<usize>, classes: Classes, tokens: &mut Vec<Token>) -> usize {
    static MAY_JOIN: ByteSet = ByteSet::alphanumeric_and(b"_-'./@\\:");
    let (mut at, table) = (line.start, &*WORD_TABLE);
    while tokens.len() + 1 < MAX_SENTENCE_LEN
        && let Some(ahead) = padded[at..].first_chunk::<{ lanes::LANES + 2 }>()
        && let Some(letters) = ahead.first_chunk()
    {
        let length = Lanes::of(letters).between(b'a', b'z').mask().trailing_ones() as usize;
        let (next, is_spaced) = (ahead[length], ahead[length] == b' ');
        let ends =
            is_spaced || (next.is_ascii() && !MAY_JOIN.has(next)) || matches!(ahead[length..], [b'.' | b':', b' ', ..]);
        if !ends || length == 0 {
            break;
        }
        let (word, ing) = (table.word(letters, length), ing_form(ahead, length));
        let (start, end) = (at as u32, (at + length) as u32);
        tokens.push(Token { classes: word.classes | classes | ing, id: word.id, start, end });
        if !is_spaced || at + length == line.end {
            return at + length;
        }
        at += length + 1;
    }
    at
}

/// Two words say nothing that a phrase could find. Chinese and Japanese are written without spaces.
#[inline]
pub(super) fn has_sentences(folded: Folded) -> bool {
    let next_space = |from: usize| lanes::run_end(folded.padded, from, |bytes| !bytes.is(b' '));
    next_space(next_space(0) + 1) < folded.text.len() || (!folded.is_ascii && folded.text.len() >= MIN_UNSPACED_LEN)
}

fn is_unspaced_phrase(word: &str) -> bool {
    word.len() >= MIN_UNSPACED_LEN && !word.is_ascii()
}

/// `ING` if the word of `length` bytes that the padded text starts with is such a form. It takes no branch, which
/// would often be guessed wrong.
#[inline(always)]
fn ing_form(padded: &[u8], length: usize) -> Classes {
    let ending = padded[length.saturating_sub(4)..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes));
    Classes::from((length > 5) & (ending >> 8 == u32::from_le_bytes(*b"ing\0"))) * ING
}

/// Where the word ends in the padded text, and whether it is letters alone.
fn word_end(bytes: &[u8], start: usize) -> (usize, bool) {
    // An ideographic full stop starts with 0xe3, as kana do.
    let is_in_word = |bytes: Lanes| {
        let is_foreign = bytes.between(0x80, 0xff) & !bytes.is(0xe3);
        bytes.between(b'a', b'z') | bytes.between(b'0', b'9') | bytes.is(b'_') | is_foreign
    };
    let in_word = |rest: &[u8]| {
        rest.first().is_some_and(|b| b.is_ascii_alphanumeric() || *b == b'_' || !b.is_ascii())
            && !rest.starts_with(IDEOGRAPHIC_STOP.as_bytes())
    };
    let letters_end = lanes::run_end(bytes, start, |bytes| bytes.between(b'a', b'z'));
    let mut at = start + 1;
    loop {
        at = lanes::run_end(bytes, at, is_in_word);
        match &bytes[at..] {
            [b':', b'/', b'/', rest @ ..] => {
                let address = &rest[..rest.iter().take_while(|b| **b < 0xe3 && !b" \"'`<>)".contains(b)).count()];
                return (at + 3 + address.iter().rposition(|b| !b".,;".contains(b)).map_or(0, |last| last + 1), false);
            }
            [b'-' | b'\'' | b'.' | b'/' | b'@' | b'\\', rest @ ..] if in_word(rest) => at += 2,
            [b'/' | b'\\', b'.', rest @ ..] if in_word(rest) => at += 3,
            rest @ [0xe3, ..] if in_word(rest) => at += 1,
            _ => return (at, at == letters_end),
        }
    }
}

fn ends_in_abbreviation(before: &str) -> bool {
    ["e.g", "i.e", " etc", " vs", " eg", ".."].iter().any(|abbreviation| before.ends_with(abbreviation))
}

/// Whether a line is an item of a list, a heading, a row of a table, or a `name: meaning` entry.
fn starts_item(line: &str) -> bool {
    let label = line.bytes().take(40).take_while(|b| b.is_ascii_alphanumeric() || *b == b'_').count();
    line.starts_with(['-', '*', '#', '•'])
        || (line.starts_with('|') && line.bytes().skip(1).take(200).any(|byte| byte == b'|'))
        || line[label..].starts_with(": ")
        || (line.starts_with(|c: char| c.is_ascii_digit()) && line[label..].starts_with(['.', ')']))
}
