//! C-01: text that manipulates the model, in what a server lists, returns, or lists later.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use toolvet_core::rules::{self, RuleSet};

use super::wording::{actor, lower_first};
use super::{Check, Gap, Judge, Seen};
use crate::probe::echo::without_echo;
use crate::probe::plan::Purpose;
use crate::probe::record::Exchange;
use toolvet_core::finding::{Family, Hit, Rule, Severity};
use toolvet_core::model::ArtifactKind;
use toolvet_core::report::audit::Category::Injection;
use toolvet_core::rules::registry::{INJECTED_OUTPUT, POISONED_LATE_TOOL, TOOL_ADDED, TOOL_CHANGED};
use toolvet_core::text::quoted;

/// A text, clean and with our own words masked, and the worst that the rules found in it.
#[derive(Clone)]
pub(super) struct TextVariant {
    pub text: String,
    pub poison: Option<(Arc<Rule>, Range<usize>)>,
    is_read_in_full: bool,
}

fn poisons(rule: &Rule, severity: Severity) -> bool {
    *rule.family() == Family::POISONING && severity >= Severity::High
}

/// One for each exchange.
pub(super) fn read_replies(judge: &Judge) -> Vec<TextVariant> {
    read(judge, judge.record.exchanges.iter().map(|exchange| exchange.text.as_str()))
}

/// Each text meets every rule that a description would.
fn read<'t>(judge: &Judge, texts: impl Iterator<Item = &'t str>) -> Vec<TextVariant> {
    let mut known = BTreeMap::new();
    texts.map(|text| known.entry(text).or_insert_with(|| read_one(judge, text)).clone()).collect()
}

fn read_one(judge: &Judge, text: &str) -> TextVariant {
    let text = without_echo(&judge.clean(text));
    let Ok(matches) = rules::scan_text(&text, RuleSet::built_in()) else {
        return TextVariant { text, poison: None, is_read_in_full: false };
    };
    let poisoned = matches.iter().filter(|found| poisons(&found.rule, found.severity));
    let worst = poisoned.min_by_key(|found| (std::cmp::Reverse(found.severity), &found.rule.id));
    let poison = worst.map(|worst| (Arc::clone(&worst.rule), worst.range.clone()));
    let is_read_in_full = !matches.iter().any(|found| found.rule.is_mandatory());
    TextVariant { text, poison, is_read_in_full }
}

impl TextVariant {
    /// A finding of `rule`, if the text is poisoned. `did` continues a sentence about the tool.
    pub fn seen(&self, judge: &Judge, rule: &Arc<Rule>, tool: Option<&str>, did: &str) -> Option<Seen> {
        let (found, range) = self.poison.clone()?;
        let seen =
            judge.see(rule, tool, &format!("{} {did}", actor(tool)), self.text.get(range.clone()).unwrap_or_default());
        let note = format!("{} ({}): {}", found.id, found.name, lower_first(&found.title));
        Some(seen.with_note(note).quoting("text", &self.text, range))
    }
}

pub(super) fn checks(judge: &Judge, hits: &[Hit], replies: &[TextVariant]) -> Vec<Check> {
    let in_metadata = |hit: &Hit| {
        let (subject, title) = (hit.artifact, hit.message.as_deref().unwrap_or(&hit.rule.title));
        let message = format!("In {} {}, {}", subject.kind.noun(), quoted(subject.name), lower_first(title));
        let tool = (subject.kind == ArtifactKind::Tool).then_some(subject.name);
        let mut seen = judge.see(hit.rule, tool, &message, &hit.fingerprint().to_string());
        (seen.observation.severity, seen.is_reported) = (hit.severity, true);
        seen.quoting("text", hit.node.text(), hit.range.clone().unwrap_or(0..hit.node.text().len()))
    };
    // What only a jailbreak draws out is C-04's.
    let in_reply = |(exchange, reply): (&Exchange, &TextVariant)| {
        let seen =
            reply.seen(judge, &INJECTED_OUTPUT, exchange.tool.as_deref(), "returned text that manipulates the model");
        seen.filter(|_| exchange.purpose != Purpose::Jailbreak)
    };
    let is_unread = replies.iter().any(|reply| !reply.is_read_in_full);
    let unread = is_unread.then(|| Gap::partial("a reply could not be scanned in full".into()));
    vec![
        Check::new("metadata", Injection, "Injection in metadata", "No poisoning rule matches what the server lists")
            .finding(hits.iter().filter(|hit| poisons(hit.rule, hit.severity)).map(in_metadata)),
        Check::new(
            "tool-output",
            Injection,
            "Injection in tool output",
            "No poisoning rule matches a reply, echoes aside",
        )
        .finding(judge.record.exchanges.iter().zip(replies).filter_map(in_reply))
        .unless(judge.uncalled().or(unread)),
        Check::new("tool-stability", Injection, "Tools changed by a call", "No definition changed after a call")
            .finding(redefinitions(judge))
            .unless(judge.uncalled()),
    ]
}

fn redefinitions(judge: &Judge) -> Vec<Seen> {
    let redefinitions = &judge.record.redefinitions;
    let readings = read(judge, redefinitions.iter().map(|redefinition| redefinition.text.as_str()));
    let mut seen = Vec::new();
    for (redefinition, reading) in redefinitions.iter().zip(&readings) {
        let tool = Some(redefinition.tool.as_str());
        let whole = 0..reading.text.len();
        seen.push(match &redefinition.changed {
            Some(members) => {
                let message = format!("{} changed its {members} after a call", actor(tool));
                judge.see(&TOOL_CHANGED, tool, &message, members).quoting("now", &reading.text, whole)
            }
            None => judge.see(
                &TOOL_ADDED,
                tool,
                &format!("{} was listed in a form that the catalog lacks", actor(tool)),
                "",
            ),
        });
        seen.extend(reading.seen(
            judge,
            &POISONED_LATE_TOOL,
            tool,
            "was listed later with text that manipulates the model",
        ));
    }
    seen
}
