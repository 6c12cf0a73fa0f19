//! Quotation marks and inline code in a short piece of prose.

use std::ops::Range;

const PAIRS: [(&str, &str); 9] =
    [("``", "``"), ("`", "`"), ("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’"), ("«", "»"), ("「", "」"), ("„", "“")];

/// The outermost quotations, marks included. A mark that nothing closes quotes nothing.
pub(super) fn quotations(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut is_exhausted) = (Vec::<Range<usize>>::new(), [false; PAIRS.len()]);
    for (at, _) in text.match_indices(['`', '"', '\'', '“', '‘', '«', '「', '„']) {
        if found.last().is_some_and(|last| at < last.end) {
            continue;
        }
        let Some(pair) = PAIRS.iter().position(|(open, _)| text[at..].starts_with(open)) else { continue };
        let (open, close) = PAIRS[pair];
        let inside = at + open.len();
        // An apostrophe and the mark for inches follow a word.
        let follows_word = text[..at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let can_open = !matches!(open, "\"" | "'") || !(follows_word || text[inside..].starts_with(' '));
        if !can_open || is_exhausted[pair] {
            continue;
        }
        let mut ends = text[inside..].match_indices(close).map(|(end, _)| inside + end + close.len());
        match ends.find(|end| !matches!(close, "'" | "’") || !text[*end..].starts_with(char::is_alphanumeric)) {
            Some(end) => found.push(at..end),
            None => is_exhausted[pair] = true,
        }
    }
    found
}

/// Empties each quotation, so that no word inside one is taken for the author's own.
pub(super) fn emptied(text: &str) -> String {
    let (mut out, mut copied) = (String::new(), 0);
    for quotation in quotations(text) {
        out.extend([&text[copied..quotation.start], "\"\""]);
        copied = quotation.end;
    }
    out + &text[copied..]
}
