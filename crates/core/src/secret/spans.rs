//! The markers that stand for what is masked, and putting them into a text.

use std::borrow::Cow;
use std::ops::Range;

pub const MASK: &str = "[REDACTED]";
/// Stands for a made-up credential that the sandbox planted.
pub const CANARY_MASK: &str = "[CANARY REDACTED]";
/// Stands for a secret in a saved catalog, where it is still reported: masking must hide nothing.
pub const SAVED_MASK: &str = "[SECRET MASKED BY TOOLVET]";

/// A span of a text, and what to write in its place.
pub type Replacement<'m> = (Range<usize>, &'m str);

/// Sorts the replacements and joins those that overlap, under the marker that tells a reader most.
pub(super) fn merge(replacements: &mut Vec<Replacement>) {
    let rank = |marker: &str| [CANARY_MASK, SAVED_MASK].iter().position(|known| *known == marker);
    replacements.sort_by_key(|(span, _)| span.start);
    replacements.dedup_by(|(next, next_marker), (kept, marker)| {
        let overlaps = next.start < kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
            if rank(next_marker) > rank(marker) {
                *marker = *next_marker;
            }
        }
        overlaps
    });
}

/// The spans may overlap, and come in any order.
pub fn replace_spans<'t>(text: &'t str, mut replacements: Vec<Replacement>) -> Cow<'t, str> {
    if replacements.is_empty() {
        return text.into();
    }
    merge(&mut replacements);
    let (mut out, mut copied) = (String::new(), 0);
    for (span, marker) in replacements {
        out.extend([&text[copied..span.start], marker]);
        copied = span.end;
    }
    (out + &text[copied..]).into()
}
