//! Words: splitting identifiers, and the small phrases that messages are made of.

use std::fmt::Display;

use super::lanes::ByteSet;

/// The words of `getHTTPStatus_code`: `get`, `HTTP`, `Status`, `code`.
pub fn words(identifier: &str) -> impl Iterator<Item = &str> {
    let bytes = identifier.as_bytes();
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
        at = start;
        loop {
            at += 1 + bytes[at + 1..].iter().take_while(|byte| CONTINUES_WORD[usize::from(**byte)]).count();
            let is_hump =
                || bytes[at - 1].is_ascii_lowercase() || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            if !bytes.get(at).is_some_and(u8::is_ascii_uppercase) || is_hump() {
                return Some(&identifier[start..at]);
            }
        }
    })
}

static CONTINUES_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 256 {
        table[byte] = matches!(byte as u8, b'a'..=b'z' | b'0'..=b'9' | 0x80..);
        byte += 1;
    }
    table
};

/// A letter, a digit, `-`, `.` or `_`.
#[inline]
pub fn is_name_byte(byte: &u8) -> bool {
    static NAME: ByteSet = ByteSet::alphanumeric_and(b"-._");
    NAME.has(*byte)
}

#[inline]
pub fn is_name(text: &str) -> bool {
    text.as_bytes().iter().all(is_name_byte)
}

/// Whether the text is several words written as one name.
pub fn is_identifier(text: &str) -> bool {
    let divides = |[before, byte]: &[u8; 2]| {
        !byte.is_ascii_alphanumeric() || (byte.is_ascii_uppercase() && !before.is_ascii_uppercase())
    };
    is_name(text) && text.as_bytes().array_windows().any(divides)
}

/// The candidate that a mistyped word most likely meant.
pub fn closest<'c>(typed: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let typed = typed.get(..64).unwrap_or(typed).to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let contained = typed.len() >= 4 && candidate.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &candidate).max(if contained { 0.65 } else { 0.0 })
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|(score, _)| *score >= 0.6).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}

/// A scanned name inside a message. A long one is left out whole: cutting it could hide a
/// secret from the redactor.
pub fn quoted(name: &str) -> String {
    if name.len() > 200 { format!("({} bytes of text)", name.len()) } else { format!("`{name}`") }
}

/// `1 tool`, `2 tools`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`, with `conjunction` before the last.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Whether `text` is these literals, in order, with anything between each and the next.
pub fn fits_around(literals: &[&str], text: &str) -> bool {
    let [first, middle @ .., last] = literals else { return literals == [text] };
    let inner = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    inner.and_then(|inner| middle.iter().try_fold(inner, |rest, it| Some(rest.split_once(it)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_split_at_separators_and_humps() {
        assert_eq!(words("--getHTTPStatus_code.v2").collect::<Vec<_>>(), ["get", "HTTP", "Status", "code", "v2"]);
    }

    #[test]
    fn only_a_near_miss_is_suggested() {
        assert_eq!(closest("deny_tool", ["allow_tools", "deny_tools"]), Some("deny_tools"));
        assert_eq!(closest("banana", ["allow_tools", "deny_tools"]), None);
    }
}
