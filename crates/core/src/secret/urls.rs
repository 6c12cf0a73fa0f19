//! Credentials in the user part and the path of a URL. A query is a list of assignments.

use std::ops::Range;

use super::names::{Naming, naming};
use super::values::{is_placeholder, judge, looks_random};
use super::{Context, Secret, SecretKind, assigned};

const DATABASE_SCHEMES: [&str; 15] = [
    "postgres",
    "mysql",
    "mariadb",
    "mongodb",
    "redis",
    "amqp",
    "mssql",
    "sqlserver",
    "oracle",
    "clickhouse",
    "neo4j",
    "bolt",
    "cockroach",
    "snowflake",
    "cassandra",
];

/// Examines the URL whose `://` starts at `colon`.
pub(super) fn find(text: &str, colon: usize, context: Context, found: &mut Vec<Secret>) {
    let start = colon + 3;
    let is_inside = |at: &usize| match &text.as_bytes()[*at..] {
        [b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'\'' | b'`', ..] | [b':', b'/', b'/', ..] => false,
        rest => !rest.is_empty(),
    };
    let rest = &text[start..text.floor_char_boundary(start + (start..start + 2048).take_while(is_inside).count())];
    let mut authority = rest.find(['/', '?', '#']).unwrap_or(rest.len());

    // People paste passwords unescaped, so what follows `user:` runs to the last `@` unless it is a port.
    let is_port = |port: &str| port.bytes().all(|b| b.is_ascii_digit()) || port.contains(['$', '{', '<', ']']);
    let has_host =
        rest[..authority].rsplit_once('@').is_some_and(|(_, host)| host.contains(['.', ':']) || host == "localhost");
    if !has_host && rest[..authority].split_once(':').is_some_and(|(_, port)| !is_port(port)) {
        authority = rest.rfind('@').map_or(authority, |at| at + 1);
    }
    if let Some(at) = rest[..authority].rfind('@') {
        found.extend(user_info(text, colon, start..start + at, context));
    }
    if context.is_setting {
        let path = rest[authority..].split(['?', '#']).next().unwrap_or_default();
        path_tokens(path, start + authority, found);
    }
}

fn user_info(text: &str, colon: usize, span: Range<usize>, context: Context) -> Option<Secret> {
    let info = &text[span.clone()];
    let after_user = if info.starts_with("${") { info.find('}')? } else { 0 };
    let token_as_user = |user: &str| {
        let secret = Secret { kind: SecretKind::UrlPassword, span: span.start..span.start + user.len(), certain: true };
        (user.len() >= 20 && looks_random(user) && !is_placeholder(user)).then_some(secret)
    };
    let Some(divider) = info[after_user..].find(':').map(|at| after_user + at) else { return token_as_user(info) };
    let (user, password) = (&info[..divider], &info[divider + 1..]);
    if !looks_random(password)
        && let Some(secret) = token_as_user(user)
    {
        return Some(secret);
    }
    let scheme = text[..colon].rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '+').next()?.to_ascii_lowercase();
    let is_database = DATABASE_SCHEMES.iter().any(|known| scheme.starts_with(known));
    let kind = if is_database { SecretKind::DatabaseUrl } else { SecretKind::UrlPassword };
    let span = assigned::without_expansion(text, span.start + divider + 1..span.end);
    let usable = judge(&text[span.clone()], Naming::Password, true)?;
    let certain = usable && (context.is_setting || looks_random(&text[span.clone()]));
    Some(Secret { kind, span, certain })
}

/// Hosted servers often put the account's key in the path. Ids and digests are hex or one case.
fn path_tokens(path: &str, mut at: usize, found: &mut Vec<Secret>) {
    let mut previous = "";
    for segment in path.split('/') {
        let plain = segment.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_=%".contains(&b));
        let mixed_case =
            segment.contains(|c: char| c.is_ascii_uppercase()) && segment.contains(|c: char| c.is_ascii_lowercase());
        let announced = naming(previous).is_some();
        if plain
            && looks_random(segment)
            && !is_placeholder(segment)
            && (announced || (mixed_case && segment.len() >= 24))
        {
            found.push(Secret { kind: SecretKind::UrlToken, span: at..at + segment.len(), certain: true });
        }
        at += segment.len() + 1;
        previous = segment;
    }
}
