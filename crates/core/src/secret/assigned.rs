//! The value that follows a name, a flag or a scheme: where it ends, and whether it is a credential.

use std::ops::Range;

use base64::Engine;

use super::names::Naming;
use super::values::{judge, looks_random};
use super::{Context, Secret, SecretKind};

/// No credential is longer, and a bound keeps hostile input linear.
pub(super) const MAX_VALUE_LEN: usize = 4096;
const MAX_PLACEHOLDER_LEN: usize = 256;

/// The value that starts at or just after `from`: up to its closing quote, or to a delimiter.
pub(super) fn value_at(text: &str, from: usize) -> Range<usize> {
    let bytes = text.as_bytes();
    let mut start = from + bytes[from..].iter().take(8).take_while(|b| b" \t".contains(b)).count();
    let limit = text.floor_char_boundary(start + MAX_VALUE_LEN);
    for quote in ["\\\"", "\"", "'", "`"] {
        let Some(inside) = text[start..limit].strip_prefix(quote) else { continue };
        let unescaped = |(at, _): &(usize, &str)| !inside[..*at].ends_with('\\');
        start += quote.len();
        if let Some((length, _)) = inside.match_indices(quote).find(unescaped) {
            return start..start + length;
        }
        break;
    }
    let word = without_scheme(text, start..limit).0.start;
    let rest = &text[word..limit];
    let closing = [("${{", "}}"), ("{{", "}}"), ("${", "}"), ("{", "}"), ("<", ">"), ("[", "]")]
        .iter()
        .find(|(open, _)| rest.starts_with(open))
        .and_then(|(open, close)| {
            // Only a variable's default can be as long as a credential.
            let reach = if *open == "${" { rest } else { &rest[..rest.floor_char_boundary(MAX_PLACEHOLDER_LEN)] };
            Some(reach.find(close)? + close.len())
        });
    let plain = || rest.find(|c: char| c.is_whitespace() || "\"'`&;,)}\\".contains(c)).unwrap_or(rest.len());
    start..word + closing.unwrap_or_else(plain)
}

/// Drops the `Bearer ` of `Bearer abc`, and says which kind of credential it announces.
fn without_scheme(text: &str, span: Range<usize>) -> (Range<usize>, Option<SecretKind>) {
    let value = &text[span.clone()];
    for scheme in ["bearer ", "basic ", "token ", "apikey ", "api-key ", "bot ", "key "] {
        if value.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)) {
            let kind = if scheme == "basic " { SecretKind::Basic } else { SecretKind::Bearer };
            return (span.end - value[scheme.len()..].trim_start().len()..span.end, Some(kind));
        }
    }
    (span, None)
}

/// The default of `${NAME:-default}`; any other value as it is.
pub(super) fn without_expansion(text: &str, span: Range<usize>) -> Range<usize> {
    let inside = text[span.clone()].strip_prefix("${").and_then(|rest| rest.strip_suffix('}'));
    match inside.and_then(|inside| inside.split_once(":-").or_else(|| inside.split_once(":="))) {
        Some((_, default)) => span.end - 1 - default.len()..span.end - 1,
        None => span,
    }
}

pub(super) fn named_value(
    text: &str,
    span: Range<usize>,
    naming: Naming,
    kind: SecretKind,
    context: Context,
) -> Option<Secret> {
    let (span, scheme) = without_scheme(text, without_expansion(text, span));
    let span = without_expansion(text, span);
    let naming = if scheme.is_some() { Naming::Credential } else { naming };
    let value = &text[span.clone()];
    let certain = judge(unwrapped(value).as_deref().unwrap_or(value), naming, context.is_setting)?;
    Some(Secret { kind: scheme.unwrap_or(kind), span, certain })
}

/// A long credential that was broken into lines, which YAML may have folded into words.
fn unwrapped(value: &str) -> Option<String> {
    let (full_lines, last) = value.rsplit_once(char::is_whitespace)?;
    let is_generated = |line: &str| line.len() >= 16 && looks_random(line);
    let mut lines = full_lines.split_whitespace().peekable();
    (lines.peek().is_some() && lines.all(is_generated)).then(|| full_lines.split_whitespace().chain([last]).collect())
}

/// The credential after `Bearer ` or `Basic `, which are also ordinary words.
pub(super) fn after_scheme(text: &str, from: usize, kind: SecretKind, context: Context) -> Option<Secret> {
    let span = without_expansion(text, value_at(text, from));
    let value = &text[span.clone()];
    if kind == SecretKind::Basic {
        let decoded = String::from_utf8(base64::engine::general_purpose::STANDARD.decode(value).ok()?).ok()?;
        let certain = judge(decoded.split_once(':')?.1, Naming::Password, true)?;
        return Some(Secret { kind, span, certain });
    }
    let certain = judge(value, Naming::Credential, context.is_setting)?;
    (certain || value.contains(|c: char| c.is_ascii_digit())).then_some(Secret { kind, span, certain })
}
