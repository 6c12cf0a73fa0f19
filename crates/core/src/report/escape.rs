//! Keeps scanned text from becoming markup in XML and Markdown. HTML is escaped by its templates.

use std::fmt::Write;

/// In text and in quoted attributes alike.
pub fn xml(text: &str) -> String {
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

/// One line of Markdown, shown as code.
pub(super) fn code(text: &str) -> String {
    format!("<code>{}</code>", markdown(text))
}

/// A part of a message: our own words, or a name or a text that is shown as code.
pub struct Span {
    pub text: String,
    pub is_code: bool,
}

/// What stands between backticks is code. If they do not pair up, none is.
pub fn spans(message: &str) -> Vec<Span> {
    if message.matches('`').count() % 2 == 1 {
        return vec![Span { text: message.into(), is_code: false }];
    }
    message.split('`').enumerate().map(|(index, text)| Span { text: text.into(), is_code: index % 2 == 1 }).collect()
}

/// A message as Markdown, with what it puts between backticks as `<code>`.
pub fn markdown_with_code(message: &str) -> String {
    let written = |span: &Span| match span.is_code {
        true => code(&span.text),
        false => markdown(&span.text),
    };
    spans(message).iter().map(written).collect()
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
