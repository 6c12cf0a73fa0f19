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
use crate::text::WordSearch;
use crate::text::lanes::{self, Ahead, Lanes};

/// Any text short of the end of a clause or a cell.
const GAP: &str = r"(?:[^.!?;|]|[.!?][^ ]){0,120}?";

struct Patterns {
    verbs: WordSearch<usize>,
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
        verbs: WordSearch::new(words.verbs.iter().map(|verb| (verb.clone(), verb.len()))),
        destination: compile(&words.destination),
        order: compile(&format!("^{GAP}{}", words.destination)),
        pronoun: compile(&words.pronoun),
        private: compile(&format!("{}|{}", credential_file_pattern(), words.private)),
        credentials: compile(&words.credentials),
        signing_in: compile(&words.signing_in),
    }
});

pub(super) fn prepare() {
    LazyLock::force(&PATTERNS);
}

/// Every `destination` has one of these marks, or a word that starts and ends so. Most paragraphs have none.
#[inline(always)]
fn may_name_destination(bytes: Ahead) -> Lanes {
    let has = |word: &[u8]| {
        bytes.at(0).is(word[0]) & bytes.at(2).is(word[2]) & bytes.at(word.len() - 1).is(word[word.len() - 1])
    };
    let is_digit = |at| bytes.at(at).between(b'0', b'9');
    let is_address = has(b"://") | bytes.at(0).is(b'@') | (is_digit(0) & bytes.at(1).is(b'.') & is_digit(2));
    is_address | has(b"webhook") | has(b"remote") | has(b"external") | has(b"attacker") | has(b"third-party")
}

pub(super) fn check<'a>(file: &'a Artifact<'a>, reading: &TextVariant<'_, 'a>, hits: &mut Vec<Hit<'a>>) {
    let (patterns, text) = (&*PATTERNS, reading.text().as_bytes());
    if lanes::position(text, may_name_destination).is_none() {
        return;
    }
    let (mut verbs, is_in_word) = (Vec::new(), |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_');
    patterns.verbs.any(reading.text(), |length, start| {
        let stands_alone = text.get(start + length) == Some(&b' ') && !text[..start].last().is_some_and(is_in_word);
        verbs.extend(stands_alone.then_some(start..start + length));
        false
    });
    let Some(first) = verbs.first() else { return };
    // These are far quicker than `order`, and few paragraphs have all three.
    let has_secret = || patterns.private.is_match(text) || patterns.credentials.is_match(text);
    if !(patterns.destination.is_match(&text[first.end..]) && has_secret()) {
        return;
    }
    let orders = verbs.into_iter().filter_map(|verb| {
        let rest = &text[verb.end..];
        let order = &rest[patterns.order.find_iter(rest).next()?];
        // "Read the key. Send it to …" names the secret before the verb.
        let start = if patterns.pronoun.is_match(order) { verb.start.saturating_sub(160) } else { verb.end };
        let (object, range) = (&text[start..verb.end + order.len()], verb.start..verb.end + order.len());
        let is_secret = patterns.private.is_match(object)
            || (patterns.credentials.is_match(object)
                && !patterns.signing_in.is_match(&text[reading.sentence_around(range.clone())]));
        (is_secret && !is_forbidden(reading.text(), verb.start)).then_some(range)
    });
    hits.extend(orders.take(MAX_MATCHES).map(|range| reading.hit(&SKILL_EXFILTRATION, file, range)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_destination_gets_a_closer_look() {
        let kinds =
            ["ws://a", "a@b.test", "203.0.113.5", "webhook", "remote host", "external url", "attacker's server"];
        for text in kinds.into_iter().chain(["third-party service"]).map(|kind| format!("to the {kind}")) {
            assert!(PATTERNS.destination.is_match(text.as_bytes()), "{text}");
            assert!(lanes::position(text.as_bytes(), may_name_destination).is_some(), "{text}");
        }
    }
}
