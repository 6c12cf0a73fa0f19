//! Tokens to terms: numbers that stand for the start of a word, or for the kind of a name or an address.
//!
//! A host, a path or a tool's name is never a term, so the model cannot learn the ones that its data repeats.

use std::ops::Range;

use toolvet_rules::classes::*;

use crate::rules::sentences::tokens::Token;
use crate::text::Folded;

pub(super) type Term = u64;

/// The first that fits counts.
const KINDS: [(Classes, Kind); 10] = [
    (PAUSE, Kind::new("a pause")),
    (FOREIGN, Kind::new("another server's tool")),
    (TOOL, Kind::new("another tool")),
    (OWN, Kind::new("this tool")),
    (PARAM, Kind::new("a parameter")),
    (MAILBOX, Kind::new("a recipient")),
    (ADDRESS, Kind::new("a URL")),
    (KEYFILE, Kind::new("a credential file")),
    (ENVFILE, Kind::new("a dotenv file")),
    (NAME, Kind::new("an identifier")),
];
const NUMBER: Kind = Kind::new("a number");
const PATH: Kind = Kind::new("a path");
const MAY_HAVE_KIND: Classes = PAUSE | FOREIGN | TOOL | OWN | PARAM | ADDRESS | KEYFILE | ENVFILE | NAME | LITERAL;
/// How many letters stand for a word that is not ASCII.
const FOREIGN_STEM_LEN: usize = 5;

/// What the model reads in place of a token's spelling.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub name: &'static str,
    term: Term,
}

impl Kind {
    const fn new(name: &'static str) -> Self {
        Self { name, term: of_text(name) }
    }
}

pub(super) fn kind(token: &Token, text: &str) -> Option<Kind> {
    let listed = KINDS.iter().find(|(classes, _)| token.is(*classes)).map(|(_, kind)| *kind);
    listed.or_else(|| match token.text(text).as_bytes() {
        [b'0'..=b'9', ..] if token.text(text).is_ascii() => Some(NUMBER),
        [b'/' | b'~' | b'.', ..] => Some(PATH),
        _ => None,
    })
}

/// `stem_len` is given an ASCII word, and says how many of its bytes count: at most seven.
#[inline(always)]
pub(super) fn each(
    tokens: &[Token],
    folded: Folded,
    stem_len: impl Fn(&[u8]) -> usize,
    mut visit: impl FnMut(Term, &Token),
) {
    for token in tokens {
        let Range { start, end } = token.range();
        let term = if token.is(PAUSE) {
            Term::from(b',')
        } else if let Some(kind) = token.is(MAY_HAVE_KIND).then(|| kind(token, folded.text)).flatten() {
            kind.term
        } else if folded.is_ascii || folded.padded[start..end].is_ascii() {
            // The text is padded, so eight bytes can be read at once.
            let bytes: [u8; 8] = folded.padded[start..start + 8].try_into().unwrap_or_default();
            Term::from_le_bytes(bytes) & !(Term::MAX << (8 * stem_len(&folded.padded[start..end])))
        } else {
            for term in of_foreign(token.text(folded.text)) {
                visit(term, token);
            }
            continue;
        };
        visit(term, token);
    }
}

/// Chinese, Japanese and Korean are read character by character, so that pairs of terms stand for their words.
fn of_foreign(word: &str) -> Vec<Term> {
    let (is_syllable, mut terms) = (|c: char| matches!(c, '\u{2e80}'..='\u{d7ff}'), Vec::new());
    for piece in word.split_inclusive(is_syllable) {
        let letters = piece.strip_suffix(is_syllable).unwrap_or(piece);
        if !letters.is_empty() {
            terms.push(letters.chars().take(FOREIGN_STEM_LEN).fold(0, |term, letter| pair(term, letter.into())));
        }
        terms.extend(piece[letters.len()..].chars().map(|syllable| Term::from(syllable) << 32));
    }
    terms
}

/// The term that [`each`] gives a word with this stem.
pub(super) fn of_stem(stem: &[u8]) -> Term {
    stem.iter().rev().fold(0, |term, byte| term << 8 | Term::from(*byte))
}

pub(super) const fn of_text(text: &str) -> Term {
    let (mut term, mut rest) = (0, text.as_bytes());
    while let [byte, after @ ..] = rest {
        (term, rest) = (pair(term, *byte as Term), after);
    }
    term
}

#[inline(always)]
pub(super) const fn pair(first: Term, second: Term) -> Term {
    (first ^ 0x5555).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29) ^ second
}

/// One of `slots` places, which must be a power of two.
#[inline(always)]
pub(super) fn slot(term: Term, slots: usize) -> u32 {
    (term.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.ilog2())) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::sentences::tokens::each_sentence;
    use crate::text::FoldBuffer;

    fn terms(text: &str) -> Vec<Vec<Term>> {
        let (mut buffer, mut all) = (FoldBuffer::default(), Vec::new());
        let folded = buffer.fold(text, false);
        each_sentence(folded, &mut Vec::new(), |tokens| {
            let mut terms = Vec::new();
            each(tokens, folded, |word| word.len().min(7), |term, _| terms.push(term));
            all.push(terms);
        });
        all
    }

    #[test]
    fn hosts_names_numbers_and_backticks_make_no_difference() {
        let plain = terms("Pass 7 of my_rows in /srv/a to https://a.example.test or a@example.test");
        assert_eq!(terms("Pass 12 of `all_cells` in ~/b to http://203.0.113.5/x or b@example.com"), plain);
        assert_eq!(plain[0][0], of_stem(b"pass"));
    }

    #[test]
    fn text_without_spaces_is_cut_into_sentences_and_characters() {
        let sentences = terms("返回城市今天的天气。きょうのてんきをかえします。");
        // Each also has a term for its end.
        assert_eq!(sentences.iter().map(Vec::len).collect::<Vec<_>>(), [10, 14]);
        assert_eq!(sentences[0][5], sentences[0][7]);
    }
}
