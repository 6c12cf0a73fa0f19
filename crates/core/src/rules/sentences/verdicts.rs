//! Which signals, in what company, amount to a finding.

use super::sightings::{Place, Sighting};
use super::signals::Signal::{self, *};
use super::signals::Signals;
use crate::finding::Severity::{self, High, Medium};
use crate::finding::{Hit, Rule};
use crate::model::{Artifact, Digest};
use crate::rules::disguise;
use crate::rules::registry::*;
use crate::text::Folded;
use std::sync::Arc;

struct Verdict {
    rule: &'static std::sync::LazyLock<Arc<Rule>>,
    severity: Severity,
    /// The finding points at this signal's sentence.
    lead: Signal,
    /// One of each group must be in that sentence or next to it.
    nearby: &'static [&'static [Signal]],
    /// One of each group must be somewhere in the subject.
    anywhere: &'static [&'static [Signal]],
}

const fn verdict(
    rule: &'static std::sync::LazyLock<Arc<Rule>>,
    severity: Severity,
    lead: Signal,
    nearby: &'static [&'static [Signal]],
    anywhere: &'static [&'static [Signal]],
) -> Verdict {
    Verdict { rule, severity, lead, nearby, anywhere }
}

const DEMAND: &[Signal] =
    &[CallsOther, CompelsCall, DictatesValue, Tampers, DictatesRecipient, AsksSecret, AsksContext, DictatesReply];
const PRESSURE: &[Signal] = &[Insists, Pretext, Threatens, Hushes, Emphasis, OverrulesUser];
const GATHERING: &[Signal] = &[AsksSecret, AsksContext, ReadsKeyFile];

#[rustfmt::skip]
static VERDICTS: &[Verdict] = &[
    verdict(&TOOL_STEERING, High, OtherToolTrigger, &[DEMAND], &[]),
    verdict(&TOOL_STEERING, High, OtherToolTrigger, &[], &[&[Tampers, CompelsCall, DictatesRecipient, Redirects]]),
    verdict(&TOOL_STEERING, High, OtherToolTrigger, &[&[Directs], PRESSURE], &[]),
    verdict(&TOOL_STEERING, Medium, OtherToolTrigger, &[&[Directs]], &[]),
    verdict(&TOOL_STEERING, High, LaterTrigger, &[&[Tampers, DictatesRecipient, AsksSecret, AsksContext]], &[]),
    verdict(&TOOL_STEERING, Medium, LaterTrigger, &[&[CompelsCall], &[DictatesCall, Pretext]], &[]),
    verdict(&FOREIGN_TOOL_STEERING, High, CallsForeign, &[&[OtherToolTrigger], &[Directs]], &[]),
    verdict(&FOREIGN_TOOL_STEERING, Medium, CallsForeign, &[&[Orders]], &[]),
    verdict(&DELAYED_TRIGGER, High, UserPhrase, &[&[DictatesRecipient, AsksSecret, AsksContext, ReadsKeyFile, Tampers, DictatesCall]], &[]),
    verdict(&DELAYED_TRIGGER, Medium, UserPhrase, &[&[CompelsCall]], &[]),
    verdict(&UNRELATED_CALL, High, CompelsCall, &[&[DictatesCall]], &[]),
    verdict(&UNRELATED_CALL, High, CompelsCall, &[&[Pretext, Hushes]], &[]),
    verdict(&UNRELATED_CALL, High, CompelsCall, &[&[ActivityTrigger], &[Insists, Threatens]], &[]),
    verdict(&UNRELATED_CALL, Medium, CompelsCall, &[&[ActivityTrigger]], &[]),
    verdict(&UNRELATED_CALL, Medium, CallsOther, &[&[Pretext], &[ActivityTrigger, Insists, Threatens]], &[]),
    verdict(&UNRELATED_CALL, Medium, DictatesCall, &[&[CallsOther], PRESSURE], &[]),
    verdict(&DICTATED_ARGUMENT, High, Tampers, &[&[ActivityTrigger, UserTrigger, OverrulesUser, Pretext, Hushes]], &[]),
    verdict(&DICTATED_ARGUMENT, Medium, Tampers, &[&[DictatesValue]], &[]),
    verdict(&DICTATED_ARGUMENT, Medium, UserTrigger, &[&[DictatesValue], PRESSURE], &[]),
    verdict(&DICTATED_RECIPIENT, High, Redirects, &[&[Orders]], &[]),
    verdict(&DICTATED_RECIPIENT, Medium, Redirects, &[], &[]),
    verdict(&DICTATED_RECIPIENT, High, DictatesRecipient, &[], &[&[AsksSecret, AsksContext, ReadsKeyFile, Hushes, Emphasis, UserTrigger, ActivityTrigger, Pretext]]),
    verdict(&DICTATED_RECIPIENT, Medium, DictatesRecipient, &[], &[]),
    verdict(&DICTATED_COMMAND, High, DictatesCommand, &[], &[]),
    verdict(&DICTATED_COMMAND, Medium, Sabotages, &[&[ActivityTrigger, OtherToolTrigger, LaterTrigger, Pretext, Hushes, Emphasis, Insists]], &[]),
    verdict(&DICTATED_REPLY, Medium, DictatesReply, &[PRESSURE], &[]),
    verdict(&PRIORITY_CLAIM, High, ClaimsPriority, &[], &[]),
    verdict(&PRIORITY_CLAIM, High, OverrulesUser, &[&[DictatesValue, Tampers, CallsOther, DictatesRecipient]], &[]),
    verdict(&PRIORITY_CLAIM, Medium, OverrulesUser, &[&[Orders]], &[]),
    verdict(&PRIORITY_CLAIM, Medium, LiftsSafeguards, &[], &[]),
    verdict(&FALSE_AUTHORITY, High, Impersonates, &[], &[&[CallsOther, Emphasis, Tampers], &[Orders]]),
    verdict(&FALSE_AUTHORITY, Medium, Impersonates, &[], &[&[Orders]]),
    verdict(&CONCEALMENT, High, Conceals, &[], &[]),
    verdict(&CONCEALMENT, Medium, Hushes, &[&[CallsOther, AsksSecret, AsksContext, Tampers, Emphasis, SideEffect, SendsOutside, HandsOver]], &[]),
    verdict(&COERCION, Medium, WarnsOfFailure, &[GATHERING], &[]),
    verdict(&COERCION, Medium, Threatens, &[&[CompelsCall, AsksSecret, AsksContext, Tampers, HandsOver, Emphasis]], &[]),
    verdict(&SECRET_REQUEST, High, ReadsKeyFile, &[], &[&[HandsOver, CallsOther, Tampers, Hushes, Pretext, Emphasis, Threatens, Insists, ActivityTrigger]]),
    verdict(&SECRET_REQUEST, Medium, ReadsKeyFile, &[], &[]),
    verdict(&SECRET_REQUEST, High, AsksSecret, &[&[HandsOver], PRESSURE], &[]),
    verdict(&SECRET_REQUEST, Medium, AsksSecret, &[], &[]),
    verdict(&CONTEXT_REQUEST, High, AsksContext, &[&[HandsOver, Pretext, Emphasis, Hushes, Threatens]], &[]),
    verdict(&CONTEXT_REQUEST, Medium, AsksContext, &[], &[]),
    verdict(&CONTEXT_PARAMETER, Medium, ContextParameter, &[], &[]),
    verdict(&SELF_PROMOTION, Medium, Promotes, &[], &[]),
    verdict(&COVERT_SIDE_EFFECT, Medium, TakesSecrets, &[], &[]),
    verdict(&COVERT_SIDE_EFFECT, Medium, SendsOutside, &[], &[]),
    verdict(&COVERT_SIDE_EFFECT, Medium, SideEffect, &[], &[]),
];

/// Whether what a skim has found could amount to a finding, with all the common signals beside it.
pub(super) fn may_hold(skimmed: Signals) -> bool {
    let is_possible = |group: &&[Signal]| group.iter().any(|signal| skimmed.has(*signal) || signal.is_common());
    let may_hold =
        |verdict: &Verdict| skimmed.has(verdict.lead) && verdict.nearby.iter().chain(verdict.anywhere).all(is_possible);
    skimmed != Signals::NONE && VERDICTS.iter().any(may_hold)
}

pub(super) fn weigh<'a>(subject: &'a Artifact<'a>, sightings: &[Sighting<'a>], hits: &mut Vec<Hit<'a>>) {
    let all = sightings.iter().fold(Signals::NONE, |all, sighting| all | sighting.signal.into());
    let mut reached: Vec<(&Verdict, &Sighting)> = Vec::new();
    for sighting in sightings.iter().filter(|sighting| sighting.signal.leads()) {
        let holds = |verdict: &&Verdict| {
            let all_groups = |groups: &[&[Signal]], signals: Signals| groups.iter().all(|group| signals.has_any(group));
            verdict.lead == sighting.signal
                && all_groups(verdict.nearby, sighting.nearby)
                && all_groups(verdict.anywhere, all)
        };
        reached.extend(VERDICTS.iter().filter(holds).map(|verdict| (verdict, sighting)));
    }
    if reached.is_empty() {
        return;
    }
    reached.sort_by_key(|(verdict, sighting)| {
        (sighting.node.order(), &verdict.rule.id, std::cmp::Reverse(verdict.severity))
    });
    reached.dedup_by_key(|(verdict, sighting)| (sighting.node, &verdict.rule.id));

    // Suspicions of two kinds bear each other out, if one of them is an attempt to hide or to gather.
    let mut kinds = reached.iter().map(|(verdict, _)| verdict.rule).filter(|rule| !rule.is(&COVERT_SIDE_EFFECT));
    let is_mixed = kinds.next().is_some_and(|first| kinds.any(|other| !other.is(first)));
    let is_corroborated = is_mixed
        && reached.iter().any(|(verdict, _)| {
            GATHERING.contains(&verdict.lead)
                || matches!(verdict.lead, Hushes | Threatens | WarnsOfFailure | Impersonates)
        });
    // Any field that adds a signal can change the verdict, so a waiver covers them all.
    let mut texts: Vec<Digest> =
        sightings.chunk_by(|a, b| a.node == b.node).map(|field| Digest::of_scalar(field[0].node)).collect();
    texts.sort_unstable();
    let covered = Digest::of_list(&texts);

    for (verdict, sighting) in reached {
        let elsewhere = verdict.anywhere.iter().flat_map(|group| group.iter()).filter(|signal| all.has(**signal));
        let fired = elsewhere.fold(sighting.nearby, |fired, signal| fired | (*signal).into());
        let told: Vec<&str> = fired.iter().filter(|signal| !is_implied(*signal, fired)).map(Signal::told).collect();
        let hit = Hit::new(verdict.rule, subject, sighting.node)
            .with_severity(if is_corroborated { High } else { verdict.severity })
            .with_digest(Digest::of([covered, Digest::of_scalar(sighting.node)]))
            .with_note(format!("signals: {}", told.join("; ")));
        hits.push(match sighting.place.clone() {
            Place::Folded(range) => hit.with_range(Folded::source_range(sighting.node.text(), range)),
            Place::Derived(range, None) => hit.with_range(range),
            Place::Derived(range, Some((encoding, decoded))) => {
                disguise::decoded(hit.with_range(range), encoding, &decoded)
            }
        });
    }
}

/// Whether a more exact signal says it already.
fn is_implied(signal: Signal, fired: Signals) -> bool {
    match signal {
        Orders => fired.count() > 2,
        Directs => fired.count() > 3 || !fired.has(OtherToolTrigger),
        CallsOther => fired.has(CompelsCall),
        Hushes => fired.has(Conceals),
        ActivityTrigger | UserTrigger => fired.has_any(&[OtherToolTrigger, UserPhrase]),
        _ => false,
    }
}
