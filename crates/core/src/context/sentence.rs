//! Bounded pieces of the text around a span. The bound keeps the cost of one span the same in any file.

use std::ops::Range;

const REACH: usize = 600;

/// As much of `within` as is near `span`.
pub(super) fn near(text: &str, within: &Range<usize>, span: &Range<usize>) -> Range<usize> {
    let start = text.floor_char_boundary(span.start.saturating_sub(REACH).max(within.start).min(span.start));
    start..text.ceil_char_boundary((span.end.min(span.start + REACH) + REACH).min(within.end).max(span.start))
}

pub(super) fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}

pub(super) fn tail(text: &str) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(REACH))..]
}

/// Where each sentence but the first starts.
fn starts(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.match_indices(['.', '!', '?', '。']).filter_map(|(at, stop)| {
        let end = at + stop.len();
        let is_abbreviation = ["e.g", "i.e", "etc", " vs", ".."].iter().any(|short| text[..at].ends_with(short));
        let is_number = text[..at].trim_start().bytes().all(|byte| byte.is_ascii_digit());
        let is_spaced = text[end..].trim_start_matches('*').starts_with(char::is_whitespace);
        (stop == "。" || (is_spaced && !is_abbreviation && !is_number)).then_some(end)
    })
}

/// The sentence that is under way at the end of `text`.
pub(super) fn current(text: &str) -> &str {
    &text[starts(text).next_back().unwrap_or(0)..]
}

/// The last sentence of a text that is complete.
pub(super) fn last(text: &str) -> &str {
    current(tail(text).trim_end().trim_end_matches(['.', '。', '*']))
}

pub(super) fn first(text: &str) -> &str {
    &text[..starts(text).next().unwrap_or(text.len())]
}
