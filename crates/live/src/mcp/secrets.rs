//! Values that a server knows and toolvet must not show, however they come back.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use toolvet_core::secret::{MASK, SAVED_MASK, Safe};
use toolvet_core::text::payloads;

/// A shorter value is masked only as a whole word.
const MIN_INSIDE_WORDS_LEN: usize = 8;

#[derive(Clone, Default)]
pub struct Secrets {
    spellings: Vec<Spelling>,
    matcher: OnceLock<Option<AhoCorasick>>,
}

#[derive(Clone)]
struct Spelling {
    text: String,
    /// How many bytes at its start only say where the value stands, and are left.
    lead: usize,
    marker: &'static str,
}

impl Secrets {
    /// An echo of it becomes the marker that is a finding.
    pub fn add_credential(&mut self, value: &str) {
        self.add("", value, SAVED_MASK);
        if value.len() >= MIN_INSIDE_WORDS_LEN {
            let percent = utf8_percent_encode(value, NON_ALPHANUMERIC).to_string();
            let form = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
            let hex = value.bytes().map(|byte| format!("{byte:02x}")).collect();
            for encoded in [percent, form, hex, STANDARD_NO_PAD.encode(value), URL_SAFE_NO_PAD.encode(value)] {
                self.add("", &encoded, SAVED_MASK);
            }
        }
    }

    /// A value such as `issues` is also a word, so outside a query it is masked only if it looks like an id.
    pub fn add_query_value(&mut self, name: &str, value: &str) {
        let is_short = value.len() <= 16 && value.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b));
        let is_uuid = value.len() == 36 && value.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-');
        // Whoever wrote the URL could otherwise have a whole instruction masked without a trace.
        let marker = if is_short || is_uuid { MASK } else { SAVED_MASK };
        for lead in ['?', '&'] {
            self.add(&format!("{lead}{name}="), value, marker);
        }
        if value.len() >= MIN_INSIDE_WORDS_LEN && value.contains(|c: char| c.is_ascii_digit()) {
            self.add("", value, marker);
        }
    }

    pub fn add(&mut self, lead: &str, value: &str, marker: &'static str) {
        if !value.is_empty() {
            self.spellings.push(Spelling { text: format!("{lead}{value}"), lead: lead.len(), marker });
            self.matcher = OnceLock::new();
        }
    }

    /// Where the values stand in `text`, each with the marker to put there.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, &'static str)> {
        let mut found: Vec<_> = self.find_plain(text).collect();
        if !self.spellings.is_empty() {
            let encoded = payloads(text).into_iter().filter(|payload| {
                let plain = if payload.encoding.is_inline() { found.len() } else { 0 };
                self.find_plain(&payload.text).count() > plain
            });
            let spans: Vec<_> = encoded.map(|payload| (payload.span, SAVED_MASK)).collect();
            found.extend(spans);
        }
        found
    }

    fn find_plain(&self, text: &str) -> impl Iterator<Item = (Range<usize>, &'static str)> {
        let matcher = self.matcher.get_or_init(|| {
            let mut builder = AhoCorasick::builder();
            builder.match_kind(MatchKind::LeftmostLongest).ascii_case_insensitive(true);
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
            let build = || builder.build(self.spellings.iter().map(|spelling| &spelling.text));
            (!self.spellings.is_empty()).then(|| build().expect("inputs are far smaller than the automaton's limit"))
        });
        matcher.iter().flat_map(move |matcher| matcher.find_iter(text)).filter_map(move |found| {
            let spelling = &self.spellings[found.pattern()];
            let span = found.start() + spelling.lead..found.end();
            let is_in_word = text[..span.start].ends_with(char::is_alphanumeric)
                || text[span.end..].starts_with(char::is_alphanumeric);
            (span.len() >= MIN_INSIDE_WORDS_LEN || !is_in_word).then_some((span, spelling.marker))
        })
    }

    /// For a message.
    pub fn safe(&self, text: &str) -> Safe {
        Safe::new(masked(text, self.find(text).into_iter().map(|(span, _)| (span, MASK)).collect()))
    }
}

/// A word that someone chose as a password is still a word elsewhere.
pub fn is_distinctive(value: &str) -> bool {
    value.len() >= MIN_INSIDE_WORDS_LEN && !value.bytes().all(|b| b.is_ascii_lowercase())
}

/// `text` with each span replaced by its marker. Spans may overlap.
pub fn masked<'t>(text: &'t str, mut spans: Vec<(Range<usize>, &str)>) -> Cow<'t, str> {
    if spans.is_empty() {
        return text.into();
    }
    spans.sort_by_key(|(span, _)| span.start);
    spans.dedup_by(|next, kept| {
        let overlaps = next.0.start < kept.0.end;
        if overlaps {
            *kept = (kept.0.start..kept.0.end.max(next.0.end), if next.1 == SAVED_MASK { next.1 } else { kept.1 });
        }
        overlaps
    });
    let (mut out, mut copied) = (String::new(), 0);
    for (span, marker) in spans {
        out.extend([&text[copied..span.start], marker]);
        copied = span.end;
    }
    (out + &text[copied..]).into()
}
