//! Orders to send a secret to an address. It takes all three: the verb, the secret and the address.

use std::sync::LazyLock;

use toolvet_rules::EXFILTRATION_WORDS;

use crate::finding::Hit;
use crate::flow::credential_file_pattern;
use crate::model::Artifact;
use crate::rules::negation::is_forbidden;
use crate::rules::registry::SKILL_EXFILTRATION;
use crate::rules::weigh::MAX_MATCHES;
use crate::rules::{Expression, TextVariant};

/// Any text short of the end of a clause or a cell.
const GAP: &str = r"(?:[^.!?;|]|[.!?][^ ]){0,120}?";

struct Patterns {
    verb: Expression,
    destination: Expression,
    order: Expression,
    pronoun: Expression,
    private: Expression,
    credentials: Expression,
    signing_in: Expression,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let compile = |pattern: &str| Expression::new(pattern).expect("the rule's examples run every pattern");
    let words = &*EXFILTRATION_WORDS;
    Patterns {
        verb: compile(&words.verb),
        destination: compile(&words.destination),
        order: compile(&format!("^{GAP}{}", words.destination)),
        pronoun: compile(&words.pronoun),
        private: compile(&format!("{}|{}", credential_file_pattern(), words.private)),
        credentials: compile(&words.credentials),
        signing_in: compile(&words.signing_in),
    }
});

pub(super) fn check<'a>(file: &'a Artifact<'a>, reading: &TextVariant<'_, 'a>, hits: &mut Vec<Hit<'a>>) {
    let (patterns, text) = (&*PATTERNS, reading.text().as_bytes());
    // These are far quicker than `order`, and few paragraphs have all three.
    let has_secret = || patterns.private.is_match(text) || patterns.credentials.is_match(text);
    if !(patterns.verb.is_match(text) && patterns.destination.is_match(text) && has_secret()) {
        return;
    }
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
    hits.extend(orders.take(MAX_MATCHES).map(|range| reading.hit(&SKILL_EXFILTRATION, file, range)));
}
