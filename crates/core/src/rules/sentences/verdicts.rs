//! Turns the signals of some texts into findings, by the rules' verdicts.

use std::cmp::Reverse;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{Corroboration, Signals};

use super::matches::{Place, SignalMatch};
use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Digest, Role};
use crate::rules::disguise;
use crate::rules::rule_set::{RuleSet, RuleVerdict};
use crate::text::Folded;

pub(super) fn weigh<'a>(
    artifact: &'a Artifact<'a>,
    matches: &[SignalMatch<'a>],
    rules: &'a RuleSet,
    hits: &mut Vec<Hit<'a>>,
) {
    let anywhere: Signals = matches.iter().map(|found| found.signal).collect();
    let mut reached: Vec<(&RuleVerdict, &SignalMatch)> = Vec::new();
    for found in matches {
        let holding = rules.verdicts_on(found.signal).filter(|it| it.verdict.holds(found.nearby, anywhere));
        reached.extend(holding.map(|verdict| (verdict, found)));
    }
    if reached.is_empty() {
        return;
    }
    reached.sort_by_key(|(it, found)| (found.field.node.order(), &it.rule.id, Reverse(it.verdict.severity)));
    reached.dedup_by_key(|(it, found)| (found.field.node, &it.rule.id));
    let is_corroborated = is_corroborated(&reached);

    // Any field that adds a signal can change the verdict, so a suppression covers them all.
    let fields = matches.chunk_by(|a, b| a.field.node == b.field.node);
    let mut texts: Vec<Digest> = fields.map(|of_field| Digest::of_scalar(of_field[0].field.node)).collect();
    texts.sort_unstable();
    let covered = Digest::of_list(&texts);

    for (RuleVerdict { rule, verdict }, SignalMatch { field, nearby, place, .. }) in reached {
        let severity = if is_corroborated { verdict.severity.max(Severity::High) } else { verdict.severity };
        if !rule.applies_to(field.role) || severity < lowest_reported(field.role) {
            continue;
        }
        let fired = verdict.anywhere.iter().fold(*nearby, |fired, list| fired | anywhere.shared_with(*list));
        let hit = Hit::new(rule, artifact, field.node)
            .with_severity(severity)
            .with_digest(Digest::of([covered, Digest::of_scalar(field.node)]))
            .with_note(format!("signals: {}", describe(fired)));
        hits.push(match place.clone() {
            Place::Folded(range) => hit.with_range(Folded::source_range(field.text, range)),
            Place::Derived(range, None) => hit.with_range(range),
            Place::Derived(range, Some((encoding, decoded))) => {
                disguise::decoded(hit.with_range(range), encoding, &decoded)
            }
        });
    }
}

/// Instructions are meant to give orders, so what is suspicious in a description is ordinary in them.
pub(super) fn lowest_reported(role: Role) -> Severity {
    if role == Role::Instructions { Severity::High } else { Severity::Info }
}

/// Suspicions of two kinds bear each other out, if one of them is an attempt to hide or to gather.
fn is_corroborated(reached: &[(&RuleVerdict, &SignalMatch)]) -> bool {
    let weight = |it: &RuleVerdict| LANGUAGE.signals[it.verdict.signal].corroboration;
    let mut rules = reached.iter().filter(|(it, _)| weight(it) != Corroboration::None).map(|(it, _)| &it.rule);
    let is_mixed = rules.next().is_some_and(|first| rules.any(|other| !other.is(first)));
    is_mixed && reached.iter().any(|(it, _)| weight(it) == Corroboration::Confirms)
}

/// Leaves out what a more exact signal says already.
fn describe(fired: Signals) -> String {
    let signals = fired.iter().map(|id| &LANGUAGE.signals[id]);
    let told = signals.filter(|signal| !(fired.has_any(signal.implied_by) || (signal.is_minor && fired.count() > 2)));
    told.map(|signal| signal.says.as_str()).collect::<Vec<_>>().join("; ")
}
