//! Text that may be shown: secrets masked first, then cut to length, then escaped.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rayon::iter::ParallelIterator;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::known::{KnownValues, is_distinctive};
use super::spans::{self, CANARY_MASK, MASK, Replacement, SAVED_MASK, replace_spans};
use super::{Context, find_prefiltered};
use crate::text::{Prefilter, escape};

const MAX_TEXT_LEN: usize = 1000;

/// One line of redacted, escaped text. Only a [`Redactor`] can make one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Safe(Arc<str>);

impl Safe {
    /// For messages made before a scan has learnt which values are secret.
    pub fn new(text: impl AsRef<str>) -> Self {
        Redactor::default().safe(text.as_ref())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn escaped(masked: &str) -> Self {
        Self(escape(masked).as_ref().into())
    }
}

impl fmt::Display for Safe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A match with a little of what stands around it.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    text: Safe,
    matched: Range<usize>,
}

impl Excerpt {
    pub fn text(&self) -> &Safe {
        &self.text
    }

    /// What comes before the match, the match, and what follows.
    pub fn parts(&self) -> [&str; 3] {
        let text = self.text.as_str();
        [&text[..self.matched.start], &text[self.matched.clone()], &text[self.matched.end..]]
    }
}

/// Finds values that no list of spellings describes, such as the sandbox's canaries.
pub trait Recognizer: Send + Sync {
    fn find(&self, text: &str) -> Vec<Replacement<'static>>;
}

/// Masks what the detector finds in a text, and every value that it has been told of.
#[derive(Clone, Default)]
pub struct Redactor {
    known: KnownValues,
    recognizer: Option<Arc<dyn Recognizer>>,
    /// Dropped when the redactor is told of another value.
    scanned: Option<Scanned>,
}

/// What a scan has worked out, so that its report need not search the same texts again.
#[derive(Clone)]
struct Scanned {
    /// Those of its texts in which the detector found anything.
    texts_to_mask: FxHashSet<String>,
    file_names: FxHashMap<String, Safe>,
}

impl Redactor {
    /// With the secrets that a scan found.
    pub fn knowing<'v>(values: impl IntoIterator<Item = &'v str>) -> Self {
        let mut values: Vec<&str> = values.into_iter().filter(|value| is_distinctive(value)).collect();
        values.sort_unstable();
        values.dedup();
        let mut redactor = Self::default();
        values.into_iter().for_each(|value| redactor.add(value, SAVED_MASK));
        redactor
    }

    pub(crate) fn after_scan<'n>(
        self,
        file_names: impl ParallelIterator<Item = &'n str>,
        texts_to_mask: Vec<&str>,
    ) -> Self {
        let file_names = file_names.map(|name| (name.into(), self.safe(name))).collect();
        let texts_to_mask = texts_to_mask.into_iter().map(String::from).collect();
        Self { scanned: Some(Scanned { texts_to_mask, file_names }), ..self }
    }

    /// `marker` stands for the value in a saved catalog.
    pub fn add(&mut self, value: &str, marker: &'static str) {
        self.add_after("", value, marker);
    }

    /// The value is masked only where it follows `prefix`.
    pub fn add_after(&mut self, prefix: &str, value: &str, marker: &'static str) {
        self.scanned = None;
        self.known.add(prefix, value, marker);
    }

    /// A credential that a server was given, and so could repeat, also in an encoding.
    pub fn add_credential(&mut self, value: &str) {
        self.scanned = None;
        self.known.add_with_encodings(value, SAVED_MASK);
    }

    pub fn with_recognizer(self, recognizer: Arc<dyn Recognizer>) -> Self {
        Self { recognizer: Some(recognizer), scanned: None, ..self }
    }

    /// Where the known values stand, each with its marker for a saved catalog. The spans may overlap.
    pub fn find_known(&self, text: &str) -> Vec<Replacement<'static>> {
        self.find_known_prefiltered(text, Prefilter::of(text))
    }

    fn find_known_prefiltered(&self, text: &str, prefilter: Prefilter) -> Vec<Replacement<'static>> {
        let mut found = self.known.find(text, prefilter);
        found.extend(self.recognizer.iter().flat_map(|recognizer| recognizer.find(text)));
        found
    }

    /// Masks the known values alone, and leaves other secrets for the rules to find.
    pub fn mask_known<'t>(&self, text: &'t str) -> Cow<'t, str> {
        replace_spans(text, self.find_known(text).into_iter().map(as_shown).collect())
    }

    /// [`Self::mask`] for a text that stands by itself, such as a line of a log.
    pub fn mask_text(&self, text: &str) -> String {
        self.mask(text, Context::default()).into_owned()
    }

    pub fn safe(&self, text: &str) -> Safe {
        self.shortened(text, MAX_TEXT_LEN)
    }

    /// The same as [`Self::safe`], and quicker for a file of the scan.
    pub(crate) fn file_name(&self, name: &str) -> Safe {
        self.scanned.as_ref().and_then(|it| it.file_names.get(name).cloned()).unwrap_or_else(|| self.safe(name))
    }

    /// For text that was made safe before this redactor's values were known.
    pub fn mask_again(&self, text: &mut Safe) {
        if let Cow::Owned(masked) = self.mask_known(text.as_str()) {
            *text = Safe::escaped(&masked);
        }
    }

    /// The first `chars` characters or so.
    pub fn shortened(&self, text: &str, chars: usize) -> Safe {
        let prefilter = Prefilter::of(text);
        let masked = self.mask_around(text, prefilter, Context::default(), 0..0).0;
        let shown = head(&masked, chars);
        // In tidy text, only a bracket can need an escape.
        let is_printable = prefilter.is_tidy && memchr::memchr(b'[', shown.as_bytes()).is_none();
        if is_printable { Safe(shown.as_ref().into()) } else { Safe::escaped(&shown) }
    }

    /// The same as [`Self::shortened`] for the whole of a text that the scan has read, which spares searching it twice.
    pub(crate) fn shortened_field(&self, text: &str, chars: usize) -> Safe {
        let is_clean = self.scanned.as_ref().is_some_and(|it| !it.texts_to_mask.contains(text));
        match is_clean && self.known.is_empty() && self.recognizer.is_none() {
            true => Safe::escaped(&head(text, chars)),
            false => self.shortened(text, chars),
        }
    }

    /// The whole text, masked but not escaped: for files whose writer does its own escaping.
    pub fn mask<'t>(&self, text: &'t str, context: Context) -> Cow<'t, str> {
        self.mask_around(text, Prefilter::of(text), context, 0..0).0
    }

    pub fn excerpt(&self, text: &str, context: Context, matched: Range<usize>) -> Excerpt {
        const MARGIN: usize = 36;
        const MAX_MATCH_LEN: usize = 280;
        let (masked, matched) = self.mask_around(text, Prefilter::of(text), context, matched);
        let (before, after) = (tail(&masked[..matched.start], MARGIN), head(masked[matched.end..].trim_end(), MARGIN));
        let before = before
            .strip_prefix('…')
            .and_then(|cut| cut.split_once(' '))
            .map_or(before.clone(), |(_, whole_words)| format!("… {whole_words}").into());
        let after = after
            .strip_suffix('…')
            .and_then(|cut| cut.rsplit_once(' '))
            .map_or(after.clone(), |(whole_words, _)| format!("{whole_words} …").into());
        let shown = head(&masked[matched.clone()], MAX_MATCH_LEN);
        // Whether a character is hidden depends on its neighbours, so the parts are escaped as one text.
        let text = Safe::escaped(&format!("{before}{shown}{after}"));
        let boundary = |part: &str| text.0.floor_char_boundary(escape(part).len());
        let start = boundary(&before);
        Excerpt { matched: start..boundary(&format!("{before}{shown}")).max(start), text }
    }

    /// The masked text, and where `range` ended up in it.
    fn mask_around<'t>(
        &self,
        text: &'t str,
        prefilter: Prefilter,
        context: Context,
        range: Range<usize>,
    ) -> (Cow<'t, str>, Range<usize>) {
        let detected = find_prefiltered(text, prefilter, context).into_iter().map(|secret| (secret.span, MASK));
        let known = self.find_known_prefiltered(text, prefilter).into_iter().map(as_shown);
        let mut replacements: Vec<Replacement> = detected.chain(known).collect();
        if replacements.is_empty() {
            return (Cow::Borrowed(text), range);
        }
        spans::merge(&mut replacements);
        let (mut out, mut copied, mut moved) = (String::new(), 0, range.clone());
        for (span, marker) in replacements {
            out.push_str(&text[copied..span.start]);
            let mask_start = out.len();
            out.push_str(marker);
            copied = span.end;
            if range.start >= span.start {
                moved.start = if range.start < span.end { mask_start } else { out.len() + range.start - span.end };
            }
            if range.end > span.start {
                moved.end = out.len() + range.end.saturating_sub(span.end);
            }
        }
        out.push_str(&text[copied..]);
        (Cow::Owned(out), moved.start..moved.end.max(moved.start))
    }
}

/// Outside a saved catalog, only a canary is told apart from other secrets.
fn as_shown((span, marker): Replacement<'static>) -> Replacement<'static> {
    (span, if marker == CANARY_MASK { marker } else { MASK })
}

/// An invisible character is shown as an escape, which takes the room of several letters.
fn room(c: char) -> usize {
    if c >= '\u{e0000}' { 9 } else { 1 }
}

fn head(text: &str, limit: usize) -> Cow<'_, str> {
    // No character takes more room than three times its bytes.
    if text.len() <= limit / 3 {
        return text.into();
    }
    if text.as_bytes()[..text.len().min(limit + 1)].is_ascii() {
        return if text.len() <= limit { text.into() } else { [&text[..limit], "…"].concat().into() };
    }
    let mut used = 0;
    let overflows = |(_, c): &(usize, char)| {
        used += room(*c);
        used > limit
    };
    text.char_indices().find(overflows).map_or(text.into(), |(at, _)| format!("{}…", &text[..at]).into())
}

fn tail(text: &str, limit: usize) -> Cow<'_, str> {
    let mut used = 0;
    let overflows = |(_, c): &(usize, char)| {
        used += room(*c);
        used > limit
    };
    let cut = text.char_indices().rev().find(overflows);
    cut.map_or(text.into(), |(at, c)| format!("…{}", &text[at + c.len_utf8()..]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOKEN: &str = concat!("ghp", "_u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H");

    #[test]
    fn a_secret_is_masked_before_the_text_is_cut() {
        assert_eq!(Redactor::default().shortened(&format!("use {TOKEN} here"), 12).as_str(), "use [REDACTE…");
    }

    #[test]
    fn the_match_keeps_its_place_among_masks() {
        let text = format!("{TOKEN} then\nrun {TOKEN}");
        let start = text.find("run").unwrap();
        let excerpt = Redactor::default().excerpt(&text, Context::default(), start..start + 6);
        assert_eq!(excerpt.parts(), ["[REDACTED] then\\n", "run [REDACTED]", ""]);
    }

    #[test]
    fn a_known_value_is_masked_without_its_label() {
        assert_eq!(Redactor::knowing(["tr0ub4dor&3"]).safe("db-tr0ub4dor&3").as_str(), "db-[REDACTED]");
    }
}
