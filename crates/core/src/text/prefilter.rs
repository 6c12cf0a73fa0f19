//! One quick pass over a text, which says what closer looks it can be spared. Most fields need none.

use std::ops::Range;

use super::lanes::{self, Ahead, LANES, Lanes};

/// No token and no encoded blob is shorter.
pub const LONG_WORD: usize = toolvet_rules::MIN_TOKEN_LEN;

/// Each answer errs on the side of a closer look.
#[derive(Clone, Copy)]
pub struct Prefilter {
    /// Printable ASCII with single spaces: nothing is hidden in it, and folding only lowers it.
    pub is_tidy: bool,
    /// `=`, `:`, a word that starts with `-`, or a closing XML tag.
    pub may_assign: bool,
    /// `%`, `&`, a backslash, or an invisible character that can spell something.
    pub may_escape: bool,
    /// As in `s e n d`.
    pub may_space_letters: bool,
    /// `Bearer`, `Basic`, `password` or a PEM header.
    pub may_announce_secret: bool,
    /// [`LONG_WORD`] letters, digits and marks of the kinds that tokens and blobs are made of.
    pub has_long_word: bool,
    /// Any of the signs of an encoding, until a caller has found that nothing decodes.
    pub may_decode: bool,
}

impl Prefilter {
    /// Asks for every closer look.
    pub const UNKNOWN: Self = Self {
        is_tidy: false,
        may_assign: true,
        may_escape: true,
        may_space_letters: true,
        may_announce_secret: true,
        has_long_word: true,
        may_decode: true,
    };

    /// Whether it needs no closer look at all.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.is_tidy & !(self.may_assign | self.may_decode | self.may_announce_secret | self.has_long_word)
    }

    pub fn of(text: &str) -> Self {
        let [mut untidy, mut signs, mut escapes, mut spacing, mut announcements] = [Lanes::NONE; 5];
        let (mut word, mut longest_word) = (0, 0);
        lanes::each_window(text.as_bytes(), |bytes| {
            untidy = untidy | is_untidy(bytes);
            signs = signs | is_sign(bytes) | (bytes.at(0).is(b'<') & bytes.at(1).is(b'/'));
            escapes = escapes | starts_escape(bytes);
            spacing = spacing | has_rhythm(bytes);
            announcements = announcements | announces_secret(bytes);
            // A long word is longer than a window, so only the runs at its edges count.
            let members = is_in_word(bytes.at(0)).mask();
            longest_word = longest_word.max(word + members.trailing_ones() as usize);
            word = if members == u16::MAX { word + LANES } else { members.leading_ones() as usize };
        });
        Self {
            is_tidy: !untidy.any(),
            may_assign: signs.any() || text.starts_with('-'),
            may_escape: escapes.any(),
            may_space_letters: spacing.any(),
            may_announce_secret: announcements.any(),
            has_long_word: longest_word >= LONG_WORD,
            may_decode: (escapes | spacing).any() || longest_word >= LONG_WORD,
        }
    }
}

/// The words that [`Prefilter::has_long_word`] speaks of.
pub fn long_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut words, mut at, mut length) = (Vec::new(), 0, 0);
    lanes::each_window(text.as_bytes(), |bytes| {
        let members = is_in_word(bytes.at(0)).mask();
        let (end, whole) = (at + members.trailing_ones() as usize, length + members.trailing_ones() as usize);
        if whole >= LONG_WORD && (members != u16::MAX || end == text.len()) {
            words.push(end - whole..end);
        }
        (at, length) = (at + LANES, if members == u16::MAX { whole } else { members.leading_ones() as usize });
    });
    words.into_iter()
}

#[inline(always)]
fn is_untidy(bytes: Ahead) -> Lanes {
    !bytes.at(0).between(b' ', b'~') | (bytes.at(0).is(b' ') & bytes.at(1).is(b' '))
}

#[inline(always)]
pub fn is_sign(bytes: Ahead) -> Lanes {
    bytes.at(0).is(b'=') | bytes.at(0).is(b':') | (bytes.at(0).is(b' ') & bytes.at(1).is(b'-'))
}

/// A tag or a selector starts with 0xf3, or with 0xef and 0xb8.
#[inline(always)]
fn starts_escape(bytes: Ahead) -> Lanes {
    let byte = bytes.at(0);
    byte.is(0xf3) | (byte.is(0xef) & bytes.at(1).is(0xb8)) | byte.between(b'%', b'&') | byte.is(b'\\')
}

/// A separator before a letter, which repeats twice, two places on.
#[inline(always)]
pub(super) fn has_rhythm(bytes: Ahead) -> Lanes {
    let gap = bytes.at(1);
    gap.equals(bytes.at(3))
        & gap.equals(bytes.at(5))
        & (gap.between(b' ', b'.') | gap.is(b'_'))
        & bytes.at(2).lowered().between(b'a', b'z')
}

#[inline(always)]
fn announces_secret(bytes: Ahead) -> Lanes {
    let [first, third, fifth] = [bytes.at(0).lowered(), bytes.at(2).lowered(), bytes.at(4).lowered()];
    (first.is(b'b') & ((third.is(b'a') & fifth.is(b'e')) | (third.is(b's') & fifth.is(b'c'))))
        | (first.is(b'p') & third.is(b's') & fifth.is(b'w'))
        | (first.is(b'-') & third.is(b'-') & fifth.is(b'b'))
}

#[inline(always)]
fn is_in_word(byte: Lanes) -> Lanes {
    let marks = byte.is(b'_') | byte.is(b'%') | byte.is(b'=') | byte.is(b'+');
    byte.lowered().between(b'a', b'z') | byte.between(b'-', b'9') | marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_made_of_what_tokens_are_made_of() {
        for byte in 0..=u8::MAX {
            let is_in_token =
                byte.is_ascii_alphanumeric() || toolvet_rules::TOKEN_PUNCTUATION.as_bytes().contains(&byte);
            assert_eq!(is_in_word(Lanes::of(&[byte; LANES])).any(), is_in_token, "{byte}");
        }
    }

    #[test]
    fn a_long_word_is_seen_wherever_it_starts() {
        for (start, end) in (0..40).flat_map(|start| (0..20).map(move |end| (start, end))) {
            let text = |length: usize| format!("{}{}{}", ",".repeat(start), "a".repeat(length), ",".repeat(end));
            assert!(Prefilter::of(&text(LONG_WORD)).has_long_word, "{start} {end}");
            assert!(!Prefilter::of(&text(LONG_WORD - 1)).has_long_word, "{start} {end}");
            assert!(long_words(&text(LONG_WORD)).eq(Some(start..start + LONG_WORD)), "{start} {end}");
            assert_eq!(long_words(&text(LONG_WORD - 1)).count(), 0, "{start} {end}");
        }
    }
}
