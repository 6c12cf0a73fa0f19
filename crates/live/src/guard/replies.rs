//! Prompt injection in what a tool returns.

use super::approval::Reason;
use toolvet_core::doc::{Kind, Node};
use toolvet_core::finding::{Family, Severity};
use toolvet_core::rules::{RuleSet, TextMatch, scan_text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replies {
    Off,
    Warn,
    Block,
}

pub(super) struct Flagged {
    pub reason: Reason,
    /// The text that gave the reason.
    pub text: String,
}

impl Replies {
    /// Builds the rules on the thread that owns the pool, and before a call has to wait for them.
    pub(super) fn prepare(self) {
        if self != Self::Off {
            RuleSet::built_in();
        }
    }
}

/// Reads every key and string of a result or an error as if it were a tool's description.
pub(super) fn scan(outcome: Node) -> Option<Flagged> {
    outcome.descendants(&[]).filter(|node| node.kind() == Kind::String && !is_media(*node)).find_map(|node| {
        let flagged = |reason| Some(Flagged { reason, text: node.text().into() });
        let Ok(matches) = scan_text(node.text(), RuleSet::built_in()) else { return flagged(Reason::Unscanned) };
        let is_injection = |it: &&TextMatch| *it.rule.family() == Family::POISONING && it.severity >= Severity::High;
        match matches.iter().filter(is_injection).max_by_key(|found| found.severity) {
            Some(worst) => flagged(Reason::Injection(worst.rule.id.to_string())),
            None if matches.iter().any(|found| found.rule.is_mandatory()) => flagged(Reason::Unscanned),
            None => None,
        }
    })
}

/// The bytes of a picture or a sound, which no model reads as text.
fn is_media(node: Node) -> bool {
    let kind = node.parent().and_then(|block| block.get("type")).map(Node::text);
    let is_base64 = || node.text().bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte));
    node.stands_under("data") && matches!(kind, Some("image" | "audio")) && is_base64()
}
