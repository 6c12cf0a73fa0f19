//! Credentials that give themselves away by their first characters. `rules/token-shapes.yaml` lists them.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, Input, MatchKind};
use toolvet_rules::{TOKEN_SHAPES, TokenBody, TokenKind, TokenShape};

use super::SecretKind::{self, *};
use super::values::{is_placeholder, is_reference, looks_random};
use super::{Context, Secret, assigned};
use crate::text::{Prefilter, long_words};

/// What a prefix starts.
#[derive(Clone, Copy)]
enum Opening {
    Token(&'static TokenShape),
    PrivateKey,
    /// The scheme of an `Authorization` header.
    Scheme(SecretKind),
}

static PREFIXES: LazyLock<(AhoCorasick, Vec<(&str, Opening)>)> = LazyLock::new(|| {
    let tokens = TOKEN_SHAPES
        .iter()
        .flat_map(|shape| shape.prefixes.iter().map(|prefix| (prefix.as_str(), Opening::Token(shape))));
    let rows: Vec<_> = tokens
        .chain([("-----BEGIN ", Opening::PrivateKey)])
        .chain(["Bearer ", "bearer ", "BEARER "].map(|scheme| (scheme, Opening::Scheme(Bearer))))
        .chain(["Basic ", "basic "].map(|scheme| (scheme, Opening::Scheme(Basic))))
        .collect();
    (
        AhoCorasick::builder()
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .match_kind(MatchKind::LeftmostLongest)
            .build(rows.iter().map(|row| row.0))
            .expect("the list is short"),
        rows,
    )
});

/// Builds the search, which a caller can do while it is still loading.
pub(crate) fn prepare() {
    LazyLock::force(&PREFIXES);
}

pub(super) fn find(text: &str, prefilter: Prefilter, context: Context, found: &mut Vec<Secret>) {
    let (keywords, rows) = &*PREFIXES;
    let mut examined = 0;
    let mut judge = |row: usize, start: usize| {
        let (prefix, opening) = rows[row];
        let rest = start + prefix.len();
        let secret = match opening {
            _ if start < examined => None,
            Opening::PrivateKey => private_key(text, start),
            Opening::Scheme(kind) => assigned::after_scheme(text, rest, kind, context),
            Opening::Token(shape) => token(text, start, rest, shape),
        };
        examined = secret.as_ref().map_or(examined, |secret| secret.span.end);
        found.extend(secret);
    };
    // One prefix may start inside another, so the search goes on from the next byte.
    let mut search = |mut range: Range<usize>| {
        while let Some(prefix) = keywords.find(Input::new(text).span(range.clone())) {
            judge(prefix.pattern().as_usize(), prefix.start());
            range.start = prefix.start() + 1;
        }
    };
    if prefilter.may_announce_secret { search(0..text.len()) } else { long_words(text).for_each(search) }
}

fn token(text: &str, start: usize, rest: usize, shape: &TokenShape) -> Option<Secret> {
    let allowed = |b: &u8| b.is_ascii_alphanumeric() || shape.punctuation.as_bytes().contains(b);
    let run = |limit: usize| text.as_bytes()[rest..].iter().take(limit).take_while(|b| allowed(b)).count();
    // Judging by the head alone keeps a long run of near misses linear.
    let head = text[rest..rest + run(256)].trim_end_matches('.');
    let inside_word = text[..start].ends_with(|c: char| c.is_ascii_alphabetic());
    let fits = match shape.body {
        TokenBody::Capitals => {
            head.len() == shape.min_length && !head.bytes().any(|b| b.is_ascii_lowercase()) && !inside_word
        }
        TokenBody::Jwt => head.contains(".ey") || (head.len() > 200 && !inside_word && has_claims(&text[rest..])),
        TokenBody::NotWords => {
            looks_random(head) || head.bytes().any(|b| b.is_ascii_digit()) || !head.contains(['_', '-'])
        }
        TokenBody::RandomWord => !inside_word && (looks_random(head) || head.split('-').any(|part| part.len() >= 32)),
        TokenBody::Random => looks_random(head) || (head.len() >= 32 && !head.contains(['_', '-'])),
    };
    if !fits || head.len() < shape.min_length || (shape.body != TokenBody::Jwt && is_placeholder(head)) {
        return None;
    }
    let body = text[rest..rest + run(usize::MAX)].trim_end_matches('.');
    // Documentation shows tokens with their end left off; such a one opens nothing.
    let cut_short = text[rest + body.len()..].starts_with("...");
    let unsigned = shape.body == TokenBody::Jwt && body.split('.').nth(2).is_none_or(|signature| signature.len() < 8);
    Some(Secret { kind: kind_of(shape), span: start..rest + body.len(), certain: !cut_short && !unsigned })
}

fn kind_of(shape: &TokenShape) -> SecretKind {
    match shape.kind {
        TokenKind::Github => GitHub,
        TokenKind::Gitlab => GitLab,
        TokenKind::AwsKeyId => AwsKeyId,
        TokenKind::SkKey => SkKey,
        TokenKind::Slack => Slack,
        TokenKind::Npm => Npm,
        TokenKind::Pypi => PyPi,
        TokenKind::Google => Google,
        TokenKind::Jwt => Jwt,
        TokenKind::OtherVendor => OtherVendor,
    }
}

fn has_claims(token: &str) -> bool {
    token.as_bytes().windows(3).take(4096).any(|window| window == b".ey")
}

/// From the header to the footer, or to the end of the key material if there is no footer.
fn private_key(text: &str, start: usize) -> Option<Secret> {
    let label_start = start + "-----BEGIN ".len();
    let label_length = text.as_bytes()[label_start..].iter().take(48).position(|b| *b == b'-')?;
    if !text[label_start..label_start + label_length].contains("PRIVATE KEY") {
        return None;
    }
    let after_header = text[label_start + label_length..].trim_start_matches('-');
    let body_start = text.len() - after_header.len();
    let body = &after_header[..after_header.find("-----").unwrap_or(after_header.len())];
    let is_material =
        |word: &&str| word.len() >= 16 && word.bytes().all(|b| b.is_ascii_alphanumeric() || b"+/=".contains(&b));
    let last = body.split(|c: char| c.is_whitespace() || "\\\"',".contains(c)).rfind(is_material)?;
    let has_footer = after_header[body.len()..].starts_with("-----END");
    let length = if has_footer { body.len() } else { last.as_ptr() as usize - body.as_ptr() as usize + last.len() };
    let certain = !body.contains("...") && !is_reference(body);
    Some(Secret { kind: PrivateKey, span: start..body_start + length, certain })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_prefix_is_a_secret_with_its_example_and_not_when_too_short() {
        for shape in TOKEN_SHAPES.iter() {
            for prefix in &shape.prefixes {
                let found = |rest: &str| crate::secret::find(&format!("use {prefix}{rest} here"), Context::default());
                let span = 4..4 + prefix.len() + shape.example.len();
                assert_eq!(found(&shape.example), [Secret { kind: kind_of(shape), span, certain: true }], "{prefix}");
                assert_eq!(found(&shape.example[..shape.min_length - 1]), [], "{prefix}");
            }
        }
    }
}
