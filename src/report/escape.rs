//! Keeps scanned text from becoming markup.

use std::fmt::Write;

/// For HTML, XML and Markdown alike: whatever any of them gives a meaning becomes a character reference.
pub fn html(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if "&<>\"'`*_[]|\\~!#$@".contains(c) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}
