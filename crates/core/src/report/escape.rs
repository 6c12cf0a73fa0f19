//! Keeps scanned text from becoming markup.

use std::fmt::Write;

/// For HTML and XML, in text and in quoted attributes alike.
pub fn html(text: &str) -> String {
    with_references(text, "&<>\"'")
}

/// For one line of Markdown. Forges also make links of addresses and mentions, even inside `<code>`.
pub fn markdown(text: &str) -> String {
    // An e-mail address is looked for after references are decoded, so only a tag breaks it.
    with_references(text, "&<>\"'`*_[]|\\~!#$@")
        .replace("://", "&#58;//")
        .replace("www.", "www&#46;")
        .replace("&#64;", "&#64;<!-- -->")
}

/// A message, escaped by `escape`, with what it puts between backticks as `<code>`.
pub fn with_code(message: &str, escape: fn(&str) -> String) -> String {
    if message.matches('`').count() % 2 == 1 {
        return escape(message);
    }
    let piece = |(index, text)| if index % 2 == 1 { format!("<code>{}</code>", escape(text)) } else { escape(text) };
    message.split('`').enumerate().map(piece).collect()
}

fn with_references(text: &str, special: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if special.contains(c) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') {
            // XML forbids these even as references.
            out.extend(c.escape_unicode());
        } else {
            out.push(c);
        }
    }
    out
}
