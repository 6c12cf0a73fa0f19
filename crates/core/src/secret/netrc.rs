//! Passwords in the entries of a .netrc, be it a file or the line of a script that writes one.

use std::ops::Range;

use memchr::memmem;

use super::names::Naming;
use super::values::judge;
use super::{Context, Secret, SecretKind};

/// `login`, `password`, `account` and `port`.
const MAX_FIELDS: usize = 4;

/// Whether a file of this name is a .netrc, which is used as it is written.
pub fn is_netrc(path: &str) -> bool {
    path.ends_with(".netrc") || path.ends_with("/_netrc")
}

pub(super) fn find(text: &str, context: Context, found: &mut Vec<Secret>) {
    if !text.contains("password") {
        return;
    }
    for keyword in ["machine", "default"] {
        for start in memmem::find_iter(text.as_bytes(), keyword) {
            let (before, after) = (&text[..start], start + keyword.len());
            let is_word = (!before.ends_with(char::is_alphanumeric) || before.ends_with("\\n"))
                && text[after..].starts_with(char::is_whitespace);
            found.extend(is_word.then(|| entry(text, after, keyword == "machine", context)).flatten());
        }
    }
}

fn entry(text: &str, mut at: usize, has_host: bool, context: Context) -> Option<Secret> {
    let mut next = || next_token(text, &mut at);
    // "machine learning password manager" is no entry: one names a real host, or a user.
    let mut is_entry = has_host && text[next()?].contains('.');
    let mut password = None;
    for _ in 0..MAX_FIELDS {
        let Some((name, value)) = next().zip(next()) else { break };
        match &text[name] {
            "login" | "user" => is_entry = true,
            "password" => password = Some(value),
            "account" | "port" => {}
            _ => break,
        }
    }
    let span = password.filter(|_| is_entry)?;
    let certain = judge(&text[span.clone()], Naming::Password, context.is_setting)?;
    Some(Secret { kind: SecretKind::FileEntry, span, certain })
}

/// `printf` writes a line break as `\n`, and curl reads a token in double quotes.
fn next_token(text: &str, at: &mut usize) -> Option<Range<usize>> {
    let mut rest = text[*at..].trim_start();
    while let Some(after) = rest.strip_prefix("\\n").or(rest.strip_prefix("\\t")) {
        rest = after.trim_start();
    }
    let start = text.len() - rest.len();
    if let Some(inside) = rest.strip_prefix('"') {
        let length = inside.find(['"', '\n'])?;
        *at = start + length + 2;
        return Some(start + 1..start + 1 + length);
    }
    let is_end =
        |(index, c): &(usize, char)| c.is_whitespace() || "\"'`".contains(*c) || rest[*index..].starts_with("\\n");
    *at = start + rest.char_indices().find(is_end).map_or(rest.len(), |(index, _)| index);
    (*at > start).then_some(start..*at)
}
