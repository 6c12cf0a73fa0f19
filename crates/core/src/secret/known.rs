//! Values that are known to be secret, and finding them again in any text.

use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

use super::spans::{Replacement, SAVED_MASK};
use crate::text::{Prefilter, prefiltered_payloads};

/// A shorter value is masked only as a whole word.
const MIN_INSIDE_WORDS_LEN: usize = 8;

/// Whether a value can be masked everywhere. A word that someone chose as a password is still a word elsewhere.
pub fn is_distinctive(value: &str) -> bool {
    value.len() >= MIN_INSIDE_WORDS_LEN && !value.bytes().all(|b| b.is_ascii_lowercase())
}

#[derive(Clone, Default)]
pub(super) struct KnownValues {
    spellings: Vec<Spelling>,
    matcher: OnceLock<AhoCorasick>,
}

#[derive(Clone)]
struct Spelling {
    text: String,
    /// How many bytes at its start only say where the value stands, and are left.
    prefix_len: usize,
    marker: &'static str,
}

impl KnownValues {
    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    pub fn add(&mut self, prefix: &str, value: &str, marker: &'static str) {
        if !value.is_empty() {
            self.spellings.push(Spelling { text: format!("{prefix}{value}"), prefix_len: prefix.len(), marker });
            self.matcher = OnceLock::new();
        }
    }

    /// Adds the value, and the encodings in which a server is likely to return it.
    pub fn add_with_encodings(&mut self, value: &str, marker: &'static str) {
        self.add("", value, marker);
        if value.len() >= MIN_INSIDE_WORDS_LEN {
            let escaped = |b: u8| if b.is_ascii_alphanumeric() { char::from(b).into() } else { format!("%{b:02X}") };
            let percent = value.bytes().map(escaped).collect();
            let form = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            let hex = crate::text::hex(value.as_bytes());
            for encoded in [percent, form, hex, STANDARD_NO_PAD.encode(value), URL_SAFE_NO_PAD.encode(value)] {
                self.add("", &encoded, marker);
            }
        }
    }

    /// Where the values stand in `text`, as they are or within something encoded.
    pub fn find(&self, text: &str, prefilter: Prefilter) -> Vec<Replacement<'static>> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut found: Vec<_> = self.find_plain(text).collect();
        let plain = found.len();
        let encoded = prefiltered_payloads(text, prefilter).into_iter().filter(|payload| {
            self.find_plain(&payload.text).count() > if payload.encoding.is_inline() { plain } else { 0 }
        });
        found.extend(encoded.map(|payload| (payload.span, SAVED_MASK)));
        found
    }

    fn find_plain(&self, text: &str) -> impl Iterator<Item = Replacement<'static>> {
        let matcher = self.matcher.get_or_init(|| {
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true);
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
            let texts = self.spellings.iter().map(|spelling| &spelling.text);
            builder.build(texts).expect("inputs are far smaller than the automaton's limit")
        });
        matcher.find_iter(text).filter_map(move |found| {
            let spelling = &self.spellings[found.pattern()];
            let span = found.start() + spelling.prefix_len..found.end();
            let is_in_word = text[..span.start].ends_with(char::is_alphanumeric)
                || text[span.end..].starts_with(char::is_alphanumeric);
            (span.len() >= MIN_INSIDE_WORDS_LEN || !is_in_word).then_some((span, spelling.marker))
        })
    }
}
