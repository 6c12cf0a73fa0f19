//! From an offset in a string's value back to the string as it was written.

use std::ops::Range;

use super::json;

/// Walks the written form and the value side by side. They differ only by quotes, escapes and
/// folded white space, in all three syntaxes; anything else gives up.
pub(super) fn in_written(written: &str, value: &str, range: Range<usize>) -> Option<Range<usize>> {
    let has_escapes = written.starts_with('"');
    let mut at = opening_length(written);
    let mut start = None;
    for (offset, wanted) in value.char_indices().take_while(|(offset, _)| *offset < range.end) {
        let length = loop {
            let rest = written.get(at..)?;
            let found = rest.chars().next()?;
            match found {
                '\\' if has_escapes && rest[1..].starts_with(['\n', '\r']) => at += 1,
                '\\' if has_escapes => break escape_length(rest),
                _ if found == wanted || (found.is_whitespace() && wanted.is_whitespace()) => break found.len_utf8(),
                _ if wanted.is_whitespace() => break 0,
                _ if found.is_whitespace() || found == '\'' => at += found.len_utf8(),
                _ => return None,
            }
        };
        if offset >= range.start {
            start.get_or_insert(at);
        }
        at += length;
    }
    Some(start?..at.min(written.len()))
}

fn opening_length(written: &str) -> usize {
    match written.as_bytes() {
        [b'"', b'"', b'"', ..] => 3,
        [b'"' | b'\'', ..] => 1,
        _ => 0,
    }
}

fn escape_length(escape: &str) -> usize {
    match escape.as_bytes().get(1) {
        Some(b'x') => 4,
        Some(b'U') => 10,
        _ => json::escape(escape).map_or(2, |(_, length)| length),
    }
}

#[cfg(test)]
mod tests {
    use crate::doc::Document;

    #[test]
    fn a_word_is_found_where_it_was_written() {
        for (name, text) in [
            ("a.json", r#"{"k": "\ud83d\ude80 \"a\"\n needle \\"}"#),
            ("a.yaml", "k: >\n  folded\n  text\n\n    with a needle\n"),
            ("a.yaml", "k: |-\r\n  one\r\n  needle\r\n"),
            ("a.yaml", "k: 'it''s a\n  needle'"),
            ("a.yaml", "k: \"\\x41\\\n  b needle\""),
            ("a.toml", "k = \"\"\"\n\\U0001F680 a \\\n   needle\"\"\""),
        ] {
            let document = Document::parse(name, text.into()).unwrap();
            let value = document.root().get("k").unwrap();
            let start = value.text().find("needle").unwrap();
            assert_eq!(&text[value.span_of(start..start + 6)], "needle", "{text}");
        }
    }
}
