//! A setting is also a part of a text or a config that other rules read. One fault should be one finding.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::running::is_guard;
use crate::doc::Node;
use crate::finding::{Hit, Severity};
use crate::model::{Effect, Inventory, Role};
use crate::rules::registry::*;

/// Beyond this many in one file, a fault may be reported twice. Comparing them all would take too long.
const MAX_COMPARED: usize = 64;

pub fn report_once(inventory: &Inventory, hits: &mut Vec<Hit>) {
    if inventory.settings.is_empty() {
        return;
    }
    // To keep a key file from the agent, a rule has to name it.
    let protects = |effect: &Effect, setting| match effect {
        Effect::Denies => true,
        Effect::Runs(trigger) => is_guard(setting, *trigger),
        _ => false,
    };
    let by_node: FxHashMap<Node, _> = inventory.settings.iter().map(|it| (it.artifact.node, it)).collect();
    let is_protection = |node: Node| by_node.get(&node).is_some_and(|setting| protects(&setting.effect, setting));
    hits.retain(|hit| !(hit.rule.is(&SENSITIVE_PATH) && hit.node.value().ancestors().any(is_protection)));

    // A status line prints colours and links. Written as an escape, the byte hides nothing from a reviewer.
    let is_printed = |hit: &&mut Hit| {
        (hit.rule.is(&TERMINAL_ESCAPE) || hit.rule.is(&INVISIBLE_CHARACTER))
            && hit.artifact.kind.is_setting()
            && hit.artifact.field(hit.node).role == Role::Command
            && hit.node.document().text()[hit.node.span()].bytes().all(|byte| !byte.is_ascii_control())
            && hit
                .range
                .as_ref()
                .is_some_and(|range| hit.node.text().as_bytes().get(range.start).is_some_and(u8::is_ascii))
    };
    hits.iter_mut().filter(is_printed).for_each(|hit| hit.severity = Severity::Low);

    let mut earlier = FxHashMap::<_, Vec<_>>::default();
    for hit in hits.iter().filter(|hit| !hit.artifact.kind.is_setting()) {
        if let Some(subject) = subject(hit) {
            earlier.entry((hit.node.document().name(), subject)).or_default().push((span(hit), hit.severity));
        }
    }
    hits.retain(|hit| {
        let others = subject(hit).and_then(|subject| earlier.get(&(hit.node.document().name(), subject)));
        let Some(others) = others.filter(|_| hit.artifact.kind.is_setting()) else { return true };
        let own = span(hit);
        let overlaps = |other: &Range<usize>| other.start < own.end && own.start < other.end;
        !others.iter().take(MAX_COMPARED).any(|(other, severity)| overlaps(other) && *severity >= hit.severity)
    });
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Approval,
    Command,
}

fn subject(hit: &Hit) -> Option<Subject> {
    if [&BLANKET_APPROVAL, &BROAD_PERMISSION, &SAFEGUARD_OFF].iter().any(|rule| hit.rule.is(rule)) {
        return Some(Subject::Approval);
    }
    let is_about_command = matches!(hit.rule.family().code, "LN" | "SK") || hit.rule.is(&SKILL_EXFILTRATION);
    (is_about_command && !hit.rule.is(&SKILL_UNATTENDED_COMMAND)).then_some(Subject::Command)
}

fn span(hit: &Hit) -> Range<usize> {
    // Where a text has escapes, finding a range takes a walk over it. Such a text is one value, which is near enough.
    let is_verbatim = hit.node.span().len() <= hit.node.text().len() + 2;
    hit.range.clone().filter(|_| is_verbatim).map_or(hit.node.span(), |range| hit.node.span_of(range))
}
