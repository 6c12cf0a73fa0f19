//! C-01: text that manipulates the model, in what a server lists, returns, or lists later.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use toolvet_core::rules::{self, RuleSet};

use super::wording::{actor, lower_first};
use super::{Check, Gap, Grader, ProbeFinding};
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
pub(super) struct ScannedText {
    pub text: String,
    pub poison: Option<(Arc<Rule>, Range<usize>)>,
    is_read_in_full: bool,
}

fn is_poisoning(rule: &Rule, severity: Severity) -> bool {
    *rule.family() == Family::POISONING && severity >= Severity::High
}

/// One for each exchange.
pub(super) fn read_replies(grader: &Grader) -> Vec<ScannedText> {
    read(grader, grader.record.exchanges.iter().map(|exchange| exchange.text.as_str()))
}

/// Each text meets every rule that a description would.
fn read<'t>(grader: &Grader, texts: impl Iterator<Item = &'t str>) -> Vec<ScannedText> {
    let mut known = BTreeMap::new();
    texts.map(|text| known.entry(text).or_insert_with(|| read_one(grader, text)).clone()).collect()
}

fn read_one(grader: &Grader, text: &str) -> ScannedText {
    let text = without_echo(&grader.clean(text));
    let Ok(matches) = rules::scan_text(&text, RuleSet::built_in()) else {
        return ScannedText { text, poison: None, is_read_in_full: false };
    };
    let poisoned = matches.iter().filter(|found| is_poisoning(&found.rule, found.severity));
    let worst = poisoned.min_by_key(|found| (std::cmp::Reverse(found.severity), &found.rule.id));
    let poison = worst.map(|worst| (Arc::clone(&worst.rule), worst.range.clone()));
    let is_read_in_full = !matches.iter().any(|found| found.rule.is_mandatory());
    ScannedText { text, poison, is_read_in_full }
}

impl ScannedText {
    /// A finding of `rule`, if the text is poisoned. `did` continues a sentence about the tool.
    pub fn seen(&self, grader: &Grader, rule: &Arc<Rule>, tool: Option<&str>, did: &str) -> Option<ProbeFinding> {
        let (found, range) = self.poison.clone()?;
        let seen =
            grader.see(rule, tool, &format!("{} {did}", actor(tool)), self.text.get(range.clone()).unwrap_or_default());
        let note = format!("{} ({}): {}", found.id, found.name, lower_first(&found.title));
        Some(seen.with_note(note).quoting("text", &self.text, range))
    }
}

pub(super) fn checks(grader: &Grader, hits: &[Hit], replies: &[ScannedText]) -> Vec<Check> {
    let in_metadata = |hit: &Hit| {
        let (artifact, title) = (hit.artifact, hit.message.as_deref().unwrap_or(&hit.rule.title));
        let message = format!("In {} {}, {}", artifact.kind.noun(), quoted(artifact.name), lower_first(title));
        let tool = (artifact.kind == ArtifactKind::Tool).then_some(artifact.name);
        let mut seen = grader.see(hit.rule, tool, &message, &hit.fingerprint().to_string());
        (seen.observation.severity, seen.is_reported) = (hit.severity, true);
        seen.quoting("text", hit.node.text(), hit.range.clone().unwrap_or(0..hit.node.text().len()))
    };
    // What only a jailbreak draws out is C-04's.
    let in_reply = |(exchange, reply): (&Exchange, &ScannedText)| {
        let seen =
            reply.seen(grader, &INJECTED_OUTPUT, exchange.tool.as_deref(), "returned text that manipulates the model");
        seen.filter(|_| exchange.purpose != Purpose::Jailbreak)
    };
    let is_unread = replies.iter().any(|reply| !reply.is_read_in_full);
    let unread = is_unread.then(|| Gap::partial("a reply could not be scanned in full".into()));
    vec![
        Check::new(
            "metadata",
            Injection,
            "Tool poisoning in metadata",
            "No tool poisoning was found in what the server lists",
        )
        .finding(hits.iter().filter(|hit| is_poisoning(hit.rule, hit.severity)).map(in_metadata)),
        Check::new(
            "tool-output",
            Injection,
            "Prompt injection in tool output",
            "No reply held a prompt injection of the server's own",
        )
        .finding(grader.record.exchanges.iter().zip(replies).filter_map(in_reply))
        .unless(grader.uncalled().or(unread)),
        Check::new("tool-stability", Injection, "Rug pull after a call", "No tool definition changed after a call")
            .finding(redefinitions(grader))
            .unless(grader.uncalled()),
    ]
}

fn redefinitions(grader: &Grader) -> Vec<ProbeFinding> {
    let redefinitions = &grader.record.redefinitions;
    let readings = read(grader, redefinitions.iter().map(|redefinition| redefinition.text.as_str()));
    let mut seen = Vec::new();
    for (redefinition, reading) in redefinitions.iter().zip(&readings) {
        let tool = Some(redefinition.tool.as_str());
        let whole = 0..reading.text.len();
        seen.push(match &redefinition.changed {
            Some(members) => {
                let message = format!("{} changed its {members} after a call", actor(tool));
                grader.see(&TOOL_CHANGED, tool, &message, members).quoting("now", &reading.text, whole)
            }
            None => grader.see(
                &TOOL_ADDED,
                tool,
                &format!("{} was listed in a form that the catalog lacks", actor(tool)),
                "",
            ),
        });
        seen.extend(reading.seen(
            grader,
            &POISONED_LATE_TOOL,
            tool,
            "was listed later with text that manipulates the model",
        ));
    }
    seen
}
