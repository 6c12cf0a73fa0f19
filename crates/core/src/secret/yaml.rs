//! A YAML value on the lines below its key, in text that was not parsed: `token: >-` and its like.

use std::ops::Range;

use super::assigned::MAX_VALUE_LEN;

/// The indented lines under the key that starts at `key`, if each of them is one word.
pub(super) fn value_below(text: &str, key: usize, colon: usize) -> Option<Range<usize>> {
    let rest = text[colon..].strip_prefix(':')?.trim_start_matches(' ');
    let header = rest.strip_prefix(['>', '|']).map(|modifiers| modifiers.trim_start_matches(['+', '-', '2', '4']));
    let rest = header.unwrap_or(rest).trim_start_matches([' ', '\r']);
    let before = text[..key].trim_end_matches([' ', '-']);
    if !rest.starts_with(['\n', '#']) || !(before.is_empty() || before.ends_with('\n')) {
        return None;
    }
    let mut at = text.len() - rest.split_once('\n')?.1.len();
    let mut value: Option<Range<usize>> = None;
    for line in text[at..text.floor_char_boundary(at + MAX_VALUE_LEN)].split_inclusive('\n') {
        let (indentation, word) = (line.len() - line.trim_start_matches(' ').len(), line.trim());
        if indentation <= key - before.len() || word.is_empty() {
            break;
        }
        // Without `>` or `|`, what is below may be a map or a block of code.
        if word.contains(' ') || (header.is_none() && word.contains([':', '(', '['])) {
            return None;
        }
        let start = at + line.len() - line.trim_start().len();
        value.get_or_insert(start..start).end = start + word.len();
        at += line.len();
    }
    let value = value?;
    let is_quoted =
        |quote| value.len() >= 2 && text[value.clone()].starts_with(quote) && text[..value.end].ends_with(quote);
    Some(if is_quoted('"') || is_quoted('\'') { value.start + 1..value.end - 1 } else { value })
}
