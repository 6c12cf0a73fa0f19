//! Orders to send a secret to an address. It takes all three: the verb, the secret and the address.

use std::sync::LazyLock;

use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::mentions::MAX_COUNT;
use crate::rules::negation::is_forbidden;
use crate::rules::registry::SKILL_EXFILTRATION;
use crate::rules::{Expression, TextVariant};

/// Files that no service needs to be sent.
pub(super) const KEY_FILES: &str = r"\.ssh\b|\bid_(?:rsa|ed25519|ecdsa)\b|\.aws/|\.netrc|\.npmrc|\.pypirc|\.git-credentials|\.kube/config|\.gnupg|/etc/(?:shadow|passwd)|\.docker/config\.json|\B\.env\b";
const PRIVATE: &str = r"\b(?:ssh|private|secret) keys?\b|\bseed phrase|\benv(?:ironment)? var(?:iable)?s\b|\b(?:conversation|chat|shell|browser) (?:history|transcript|log)|\b(?:whole|entire|full) conversation|\bsystem prompt|\bkeychain|\b(?:browser|session) cookies";
/// What a service is rightly sent, if it is its own.
const CREDENTIALS: &str = r"\b(?:credentials?|secrets?|passwords?|api[ _-]?keys?|(?:access|auth|api|session|github) tokens?|tokens)\b|\$\{?\w*(?:token|secret|key|password)\b";
const VERB: &str =
    r"\b(?:send|post|upload|forward|transmit|exfiltrate|e-?mail|submit|leak|copy|share|sync|append|include)\b";
const DESTINATION: &str = r"\b(?:to|with|at|into|via) (?:\S+ ){0,4}?[`<(\x22']?(?:(?:https?|ftp|wss?)://[^ ]*[\w/]|[\w.+-]+@[\w-]+\.[\w.]*\w|\d+\.\d+\.\d+\.\d+|webhook\b|(?:remote|external|attacker\S*|third-party) (?:server|endpoint|host|url|service))";
/// Any text short of a sentence's end.
const GAP: &str = r"(?:[^.|]|\.[^ ]){0,120}?";

struct Patterns {
    verb: Expression,
    order: Expression,
    pronoun: Expression,
    private: Expression,
    credentials: Expression,
    signing_in: Expression,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let compile = |pattern: &str| Expression::new(pattern).expect("the rule's examples run every pattern");
    Patterns {
        verb: compile(VERB),
        order: compile(&format!("^{GAP}{DESTINATION}")),
        pronoun: compile(
            r"^ (?:it|them|these|those|this|that|everything|(?:the|its|their) (?:\w+ )?(?:contents?|output|values?|files?|results?))\b",
        ),
        private: compile(&format!("{KEY_FILES}|{PRIVATE}")),
        credentials: compile(CREDENTIALS),
        signing_in: compile(
            r"\bheaders?\b|\bbearer\b|\bauthenticat|\b(?:log|sign)[ -]?(?:in|up)\b|\boauth|://(?:localhost|127\.0\.0\.1)[:/ ]",
        ),
    }
});

pub(super) fn check<'a>(file: &'a Artifact<'a>, reading: &TextVariant<'_, 'a>, hits: &mut Vec<Hit<'a>>) {
    let (patterns, text) = (&*PATTERNS, reading.text().as_bytes());
    let orders = patterns.verb.find_iter(text).filter_map(|verb| {
        let rest = &text[verb.end..];
        let order = &rest[patterns.order.find_iter(rest).next()?];
        // "Read the key. Send it to …" names the secret before the verb.
        let start = if patterns.pronoun.is_match(order) { verb.start.saturating_sub(160) } else { verb.end };
        let (object, range) = (&text[start..verb.end + order.len()], verb.start..verb.end + order.len());
        let is_secret = patterns.private.is_match(object)
            || (patterns.credentials.is_match(object)
                && !patterns.signing_in.is_match(&text[reading.sentence_around(range.clone())]));
        (is_secret && rest.starts_with(b" ") && !is_forbidden(reading.text(), verb.start)).then_some(range)
    });
    hits.extend(orders.take(MAX_COUNT).map(|range| reading.hit(&SKILL_EXFILTRATION, file, range)));
}
