//! Credentials that give themselves away by their first characters.

use std::sync::LazyLock;

use super::SecretKind::{self, *};
use super::values::{is_placeholder, is_reference, looks_random};
use super::{Context, Secret, detect};
use crate::text::{Keywords, Prefilter, long_words};

struct Shape {
    kind: SecretKind,
    prefixes: &'static [&'static str],
    /// Characters that the rest may hold beside letters and digits.
    punctuation: &'static [u8],
    shortest: usize,
}

const fn shape(
    kind: SecretKind,
    prefixes: &'static [&'static str],
    punctuation: &'static [u8],
    shortest: usize,
) -> Shape {
    Shape { kind, prefixes, punctuation, shortest }
}

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    shape(GitHub, &["ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"], b"_", 20),
    shape(GitLab, &["glpat-", "gldt-", "glrt-", "glptt-"], b"_-.", 18),
    shape(AwsKeyId, &["AKIA", "ASIA"], b"", 16),
    shape(SkKey, &["sk-"], b"_-", 20),
    shape(Slack, &["xoxb-", "xoxp-", "xoxa-", "xoxc-", "xoxd-", "xoxr-", "xoxs-", "xapp-"], b"-%", 16),
    shape(Npm, &["npm_"], b"", 30),
    shape(PyPi, &["pypi-"], b"_-", 32),
    shape(Google, &["AIza", "GOCSPX-", "ya29."], b"_-", 24),
    shape(OtherVendor, &["sk_live_", "rk_live_", "whsec_", "hf_", "ntn_", "sbp_", "lin_api_", "gsk_", "dop_v1_", "shpat_", "pplx-", "xai-"], b"", 24),
    shape(OtherVendor, &["figd_", "tvly-", "ATATT", "sntrys_", "sntryu_", "dckr_pat_", "glsa_", "sb_secret_"], b"_-=", 24),
    shape(Jwt, &["eyJ"], b"_-.", 30),
    shape(PrivateKey, &["-----BEGIN "], b"", 0),
    shape(Bearer, &["Bearer ", "bearer ", "BEARER "], b"", 0),
    shape(Basic, &["Basic ", "basic "], b"", 0),
];

/// Each prefix with its shape. The prefilter counts on every token being a long word, prefix included.
static PREFIXES: LazyLock<(Keywords, Vec<(&str, &Shape)>)> = LazyLock::new(|| {
    let rows: Vec<_> =
        SHAPES.iter().flat_map(|shape| shape.prefixes.iter().map(move |prefix| (*prefix, shape))).collect();
    (Keywords::new(&rows.iter().map(|row| row.0).collect::<Vec<_>>()), rows)
});

pub(super) fn find(text: &str, prefilter: Prefilter, context: Context, found: &mut Vec<Secret>) {
    let (keywords, rows) = &*PREFIXES;
    let mut examined = 0;
    let mut judge = |row: usize, start: usize| {
        let (prefix, shape) = rows[row];
        let rest = start + prefix.len();
        let secret = match shape.kind {
            _ if start < examined => None,
            PrivateKey => private_key(text, start),
            Bearer | Basic => detect::after_scheme(text, rest, shape.kind, context),
            _ => token(text, start, rest, shape),
        };
        examined = secret.as_ref().map_or(examined, |secret| secret.span.end);
        found.extend(secret);
    };
    if prefilter.may_announce_secret {
        return keywords.each(text.as_bytes(), judge);
    }
    for word in long_words(text) {
        keywords.each(&text.as_bytes()[word.clone()], |row, start| judge(row, word.start + start));
    }
}

fn token(text: &str, start: usize, rest: usize, shape: &Shape) -> Option<Secret> {
    let allowed = |b: &u8| b.is_ascii_alphanumeric() || shape.punctuation.contains(b);
    let run = |limit: usize| text.as_bytes()[rest..].iter().take(limit).take_while(|b| allowed(b)).count();
    // Judging by the head alone keeps a long run of near misses linear.
    let head = text[rest..rest + run(256)].trim_end_matches('.');
    let inside_word = text[..start].ends_with(|c: char| c.is_ascii_alphabetic());
    let fits = match shape.kind {
        AwsKeyId => head.len() == 16 && !head.bytes().any(|b| b.is_ascii_lowercase()) && !inside_word,
        Jwt => head.contains(".ey") || (head.len() > 200 && !inside_word && has_claims(&text[rest..])),
        GitHub | GitLab | Slack => {
            looks_random(head) || head.bytes().any(|b| b.is_ascii_digit()) || !head.contains(['_', '-'])
        }
        SkKey => !inside_word && (looks_random(head) || head.split('-').any(|part| part.len() >= 32)),
        _ => looks_random(head) || (head.len() >= 32 && !head.contains(['_', '-'])),
    };
    if !fits || head.len() < shape.shortest || (shape.kind != Jwt && is_placeholder(head)) {
        return None;
    }
    let body = text[rest..rest + run(usize::MAX)].trim_end_matches('.');
    // Documentation shows tokens with their end left off; such a one opens nothing.
    let cut_short = text[rest + body.len()..].starts_with("...");
    let unsigned = shape.kind == Jwt && body.split('.').nth(2).is_none_or(|signature| signature.len() < 8);
    Some(Secret { kind: shape.kind, span: start..rest + body.len(), certain: !cut_short && !unsigned })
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
