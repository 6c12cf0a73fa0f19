//! Pieces of the sentences that an audit is reported in.

use toolvet_core::text::{listed, quoted};

pub(super) const MAX_NAMES: usize = 5;

/// The tool, or the server where there is none.
pub(super) fn actor(tool: Option<&str>) -> String {
    tool.map_or("The server".into(), |tool| format!("Tool {}", quoted(tool)))
}

pub(super) fn named(names: &[&str]) -> String {
    some_of(names.iter().map(|name| quoted(name)), MAX_NAMES)
}

/// The first few, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = String>, max: usize) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > max {
        let more = items.split_off(max).len();
        items.push(format!("{more} more"));
    }
    listed(items, "and")
}

pub(super) fn lower_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_lowercase() + rest
}

pub(super) fn upper_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

/// The server chose `value`, and the reader may paste the flag into a shell.
pub(super) fn flag(name: &str, value: &str) -> String {
    let is_plain = !value.starts_with('-') && value.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_./:".contains(&b));
    if is_plain { format!("{name} {value}") } else { format!("{name}='{}'", value.replace('\'', r#"'"'"'"#)) }
}
