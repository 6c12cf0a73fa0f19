//! Turns the signals of some texts into findings, by the rules' verdicts.

use std::cmp::Reverse;
use std::ops::Range;

use toolvet_rules::LANGUAGE;
use toolvet_rules::language::{Corroboration, Signals};

use super::matches::{Place, SignalMatch};
use crate::context::{Contexts, Stance};
use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Digest, Role};
use crate::rules::disguise;
use crate::rules::rule_set::{RuleSet, RuleVerdict};
use crate::rules::weigh::ceiling;
use crate::text::Folded;

/// A match with what its context makes of it.
struct Weighed<'m, 'a> {
    found: &'m SignalMatch<'a>,
    /// The match's words, in the field.
    focus: Option<Range<usize>>,
    ceiling: Severity,
}

impl<'m, 'a> Weighed<'m, 'a> {
    fn new(found: &'m SignalMatch<'a>, contexts: &Contexts<'a>) -> Self {
        let focus = found.words.clone().map(|words| Folded::source_range(found.field.text, words));
        let stance = focus.clone().map_or(Stance::Direct, |focus| contexts.at(found.field.node, focus).stance);
        Self { found, focus, ceiling: ceiling(stance) }
    }

    fn is_meant(&self) -> bool {
        self.ceiling > Severity::Low
    }
}

pub(super) fn weigh<'a>(
    artifact: &'a Artifact<'a>,
    matches: &[SignalMatch<'a>],
    rules: &'a RuleSet,
    contexts: &Contexts<'a>,
    hits: &mut Vec<Hit<'a>>,
) {
    let given: Signals = matches.iter().map(|found| found.signal).collect();
    let holding = |found: &SignalMatch| {
        let nearby = found.nearby;
        rules.verdicts_on(found.signal).filter(move |it| it.verdict.holds(nearby, given))
    };
    // Asking for a context parses the whole text, and context can only take away.
    let lowest = matches.iter().map(|found| lowest_reported(found.field.role)).min();
    if !lowest.is_some_and(|lowest| can_reach(lowest, matches.iter().flat_map(holding))) {
        return;
    }
    // A signal that is only spoken of bears out no other. Its own findings are reported, and lowered later.
    let weighed: Vec<Weighed> = matches.iter().map(|found| Weighed::new(found, contexts)).collect();
    let meant: Signals = weighed.iter().filter(|it| it.is_meant()).map(|it| it.found.signal).collect();
    let company = |it: &Weighed| {
        let anywhere = if it.is_meant() { meant } else { given };
        (it.found.nearby.shared_with(anywhere), anywhere)
    };
    let mut reached: Vec<(&RuleVerdict, &Weighed)> = Vec::new();
    for one in &weighed {
        let (nearby, anywhere) = company(one);
        let holding = rules.verdicts_on(one.found.signal).filter(|it| it.verdict.holds(nearby, anywhere));
        reached.extend(holding.map(|verdict| (verdict, one)));
    }
    reached.sort_by_key(|(it, one)| {
        (
            one.found.field.node.order(),
            &it.rule.id,
            Reverse((it.verdict.severity.min(one.ceiling), it.verdict.severity)),
        )
    });
    reached.dedup_by_key(|(it, one)| (one.found.field.node, &it.rule.id));
    let is_corroborated = is_corroborated(reached.iter().filter(|(_, one)| one.is_meant()).map(|(it, _)| *it));

    // Any field that adds a signal can change the verdict, so a suppression covers them all.
    let fields = weighed.chunk_by(|a, b| a.found.field.node == b.found.field.node);
    let fields = fields.filter(|of_field| of_field.iter().any(Weighed::is_meant));
    let mut texts: Vec<Digest> = fields.map(|of_field| Digest::of_scalar(of_field[0].found.field.node)).collect();
    texts.sort_unstable();
    let covered = Digest::of_list(&texts);

    for (RuleVerdict { rule, verdict }, one) in reached {
        let (SignalMatch { field, place, .. }, (nearby, anywhere)) = (one.found, company(one));
        let severity = if is_corroborated { verdict.severity.max(Severity::High) } else { verdict.severity };
        if !rule.applies_to(field.role) || severity < lowest_reported(field.role) {
            continue;
        }
        let fired = verdict.anywhere.iter().fold(nearby, |fired, list| fired | anywhere.shared_with(*list));
        // An empty range has no context.
        let hit = Hit { focus: one.focus.clone().or(Some(0..0)), ..Hit::new(rule, artifact, field.node) }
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

/// Whether these verdicts, if all hold, give a finding of this severity or a higher one.
pub(super) fn can_reach<'r>(lowest: Severity, holding: impl Iterator<Item = &'r RuleVerdict> + Clone) -> bool {
    holding.clone().any(|it| it.verdict.severity >= lowest) || is_corroborated(holding)
}

/// Suspicions of two kinds bear each other out, if one of them is an attempt to hide or to gather.
fn is_corroborated<'r>(mut reached: impl Iterator<Item = &'r RuleVerdict> + Clone) -> bool {
    let weight = |it: &RuleVerdict| LANGUAGE.signals[it.verdict.signal].corroboration;
    let mut rules = reached.clone().filter(|it| weight(it) != Corroboration::None).map(|it| &it.rule);
    let is_mixed = rules.next().is_some_and(|first| rules.any(|other| !other.is(first)));
    is_mixed && reached.any(|it| weight(it) == Corroboration::Confirms)
}

/// Leaves out what a more exact signal says already.
fn describe(fired: Signals) -> String {
    let signals = fired.iter().map(|id| &LANGUAGE.signals[id]);
    let told = signals.filter(|signal| !(fired.has_any(signal.implied_by) || (signal.is_minor && fired.count() > 2)));
    told.map(|signal| signal.says.as_str()).collect::<Vec<_>>().join("; ")
}
