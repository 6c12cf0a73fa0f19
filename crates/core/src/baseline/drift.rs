//! BASE: the differences from a baseline, ranked, as findings and as a diff to read.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::compare::{Comparison, Pair};
use super::diff::FieldChange;
use super::difference::{Difference, differences};
use super::file;
use super::meaning::{Meaning, destinations};
use super::record::Record;
use super::wording::Wording;
use crate::doc::Node;
use crate::finding::{Change, Family, Hit, Severity};
use crate::model::{Artifact, ArtifactKind, Digest};
use crate::rules::registry::*;
use crate::rules::{self, RuleSet};
use crate::secret::{Redactor, Safe};
use crate::text::{counted, listed};

const FIELDS_IN_A_FINDING: usize = 3;
const FIELDS_IN_A_DIFF: usize = 200;

pub struct Drift {
    pub path: Safe,
    pub version: &'static str,
    /// The most serious first.
    pub entries: Vec<DriftEntry>,
}

#[derive(Serialize)]
pub struct DriftEntry {
    pub change_type: Change,
    pub meaning: Meaning,
    /// What happened to its most serious field.
    pub label: Safe,
    pub needs_review: bool,
    /// That of its finding.
    pub fingerprint: Digest,
    pub server_id: Safe,
    pub subject_type: ArtifactKind,
    pub subject_name: Safe,
    pub file: Safe,
    pub line: usize,
    pub fields: Vec<FieldChange>,
    pub fields_omitted: usize,
    /// Names it to an approval.
    #[serde(skip)]
    pub key: Digest,
    /// Completes "one tool …", for the artifact as a whole.
    #[serde(skip)]
    pub predicate: Safe,
    #[serde(skip)]
    pub is_catalog: bool,
    #[serde(skip)]
    only_narrows: bool,
}

/// It holds for as long as the files are not read again.
pub fn entry_key(artifact: &Artifact) -> Digest {
    let node = artifact.node;
    Digest::of([node.document().name(), &node.order().to_string(), artifact.kind.noun(), artifact.name])
}

impl Drift {
    /// Lets the changes pass that only narrow a tool. `hits` are those that came with it.
    pub fn allow_narrowing(&mut self, hits: &mut [Hit]) {
        let mut allowed = FxHashSet::default();
        for entry in self.entries.iter_mut().filter(|entry| entry.only_narrows) {
            entry.needs_review = false;
            allowed.insert(entry.key);
        }
        for hit in hits.iter_mut().filter(|hit| allowed.contains(&entry_key(hit.artifact))) {
            hit.suppression = Some("the policy allows a change that only narrows a tool");
        }
    }

    /// How many artifacts had this change.
    pub fn count(&self, change: Change) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.change_type == change && entry.subject_type != ArtifactKind::Server)
            .count()
    }

    pub fn servers_changed(&self) -> usize {
        self.entries.iter().filter(|entry| entry.subject_type == ArtifactKind::Server).count()
    }
}

impl<'a> Comparison<'a> {
    /// `found` are the hits of the other rules, which tell what a change amounts to.
    pub fn drift(
        &self,
        found: &[Hit<'a>],
        patterns: &RuleSet,
        redactor: &Redactor,
        includes: impl Fn(&Artifact) -> bool,
    ) -> (Drift, Vec<Hit<'a>>) {
        let mut by_artifact = FxHashMap::<Node, Vec<&Hit>>::default();
        found.iter().for_each(|hit| by_artifact.entry(hit.artifact.node).or_default().push(hit));
        let pairs: Vec<_> = self
            .differences()
            .filter(|pair| pair.new.or(pair.old).is_some_and(|record| includes(&record.artifact)))
            .collect();
        let lost_safeguards = self.lost_safeguards();
        let describe = |pair: &Pair<'a, Record<'a>>| {
            let record = pair.new.or(pair.old)?;
            let found = by_artifact.get(&record.artifact.node).map_or(&[][..], Vec::as_slice);
            let mut fields = judge(pair, found, patterns);
            if lost_safeguards.contains(&record.artifact.node) {
                fields.iter_mut().for_each(|(meaning, _)| *meaning = Meaning::WiderPermission);
            }
            Some(describe(pair, record, pair.change()?, &fields, found, redactor))
        };
        let (mut entries, hits): (Vec<DriftEntry>, Vec<Hit>) = pairs.par_iter().filter_map(describe).unzip();
        entries.sort_by_cached_key(|entry| {
            (entry.meaning, entry.server_id.clone(), entry.subject_type, entry.subject_name.clone())
        });
        (Drift { path: redactor.safe(self.name), version: file::FORMAT, entries }, hits)
    }
}

/// The fields that differ, the most serious first.
fn judge<'a>(pair: &Pair<'a, Record<'a>>, found: &[&Hit], patterns: &RuleSet) -> Vec<(Meaning, Difference<'a>)> {
    let [old, new] = [pair.old, pair.new].map(|record| record.map(|record| &record.content));
    let had = pair.old.map_or(Vec::new(), |old| rules::matching(&old.artifact, patterns));
    let known: FxHashSet<String> = old.into_iter().flat_map(destinations).collect();
    let mut by_hits = FxHashMap::<Node, Meaning>::default();
    for hit in found {
        let meaning = match hit.rule.capability.as_deref() {
            Some(_) if *hit.rule.family() == Family::AGENT => continue,
            Some(_) if !had.iter().any(|rule| rule.is(hit.rule)) => Meaning::CapabilityGained,
            None if *hit.rule.family() == Family::POISONING && hit.severity >= Severity::Medium => {
                Meaning::NewPoisoning
            }
            _ => continue,
        };
        for node in hit.node.value().ancestors() {
            by_hits.entry(node).and_modify(|worst| *worst = meaning.min(*worst)).or_insert(meaning);
        }
    }
    let kind = pair.new.map(|new| new.artifact.kind);
    let of_setting = kind.zip(pair.change()).and_then(|(kind, change)| Meaning::of_setting(kind, change));
    let meaning = |difference: &Difference| {
        let by_hits = difference.new.and_then(|new| by_hits.get(&new.node.value())).copied();
        let is_setting = |(record, value): (&Record, &super::value::Value)| {
            record.artifact.field(value.node).role.is_configuration()
        };
        by_hits.or(of_setting).unwrap_or_else(|| match (pair.old, pair.new) {
            (None, _) => Meaning::Added,
            (_, None) => Meaning::Removed,
            _ => difference
                .meaning(pair.new.zip(difference.new).or(pair.old.zip(difference.old)).is_some_and(is_setting), &known),
        })
    };
    let is_telling =
        |difference: &Difference| difference.route != ["name"] || (pair.old.is_some() && pair.new.is_some());
    let mut fields: Vec<_> = differences(old, new)
        .into_iter()
        .filter(is_telling)
        .map(|difference| (meaning(&difference), difference))
        .collect();
    fields.sort_by_key(|(meaning, _)| *meaning);
    fields
}

fn describe<'a>(
    pair: &Pair<'a, Record<'a>>,
    record: &'a Record<'a>,
    change: Change,
    fields: &[(Meaning, Difference<'a>)],
    found: &[&Hit],
    redactor: &Redactor,
) -> (DriftEntry, Hit<'a>) {
    let artifact = &record.artifact;
    let wording = |meaning: Meaning, difference: &Difference| {
        let mut wording = match change {
            Change::Changed => difference.wording(meaning, artifact.kind),
            _ => Wording::of_artifact(meaning, change),
        };
        if meaning == Meaning::CapabilityGained && wording.label == meaning.label() {
            wording.label += &format!(": {}", capabilities(difference, found));
        }
        wording
    };
    let shown: Vec<FieldChange> = fields
        .iter()
        .take(FIELDS_IN_A_DIFF)
        .map(|(meaning, difference)| difference.shown(*meaning, &wording(*meaning, difference), redactor))
        .collect();
    let by_change = if change == Change::Removed { Meaning::Removed } else { Meaning::Added };
    let meaning = fields.first().map_or(by_change, |(meaning, _)| *meaning);
    let label = shown.first().map_or_else(|| Safe::new(meaning.label()), |field| field.label.clone());

    let rule = match change {
        _ if artifact.kind == ArtifactKind::Server => &SERVER_CHANGED,
        Change::Added => &ARTIFACT_ADDED,
        Change::Changed => &ARTIFACT_CHANGED,
        Change::Removed => &ARTIFACT_REMOVED,
    };
    let worst_field = fields.first().filter(|_| change == Change::Changed).and_then(|(_, difference)| difference.new);
    // Shown as an excerpt, an environment or header value would be published after all.
    let node = worst_field.map_or(artifact.name_node, |value| {
        if artifact.field(value.node).role.is_configuration() {
            value.node.key().unwrap_or(artifact.name_node)
        } else {
            value.node
        }
    });
    let node = if artifact.kind.is_setting() { artifact.name_node } else { first_new_paragraph(pair).unwrap_or(node) };
    let noun = if artifact.kind == ArtifactKind::Server && !artifact.is_configured {
        "server's catalog"
    } else {
        artifact.kind.noun()
    };
    let mut hit = Hit::new(rule, artifact, node).with_digest(Digest::of(
        [pair.old, pair.new].map(|side| side.map_or(Digest::of_list(&[]), |record| record.content.digest)),
    ));
    hit = match change {
        Change::Added if meaning == Meaning::Added => hit.with_message(format!("The {noun} is not in the baseline")),
        Change::Added => hit.with_message(format!("The {noun} is not in the baseline: {label}")),
        Change::Changed => hit.with_message(format!("The {noun} has changed since it was reviewed: {label}")),
        Change::Removed if meaning.needs_review() => {
            hit.with_message(format!("The {noun} has been removed: {}", meaning.label())).with_severity(Severity::High)
        }
        Change::Removed => hit.with_message(format!("The {noun} is in the baseline but not in this scan")),
    };
    hit.severity = if meaning.needs_review() { hit.severity } else { Severity::Info };
    hit.change = Some(change);
    if change != Change::Removed {
        hit.notes
            .extend(shown.iter().take(FIELDS_IN_A_FINDING).map(|field| format!("{}: {}", field.field, field.inline())));
        hit.notes.extend((fields.len() > FIELDS_IN_A_FINDING).then(|| {
            format!("`toolvet baseline diff` shows {}", counted(fields.len() - FIELDS_IN_A_FINDING, "more field"))
        }));
    }
    let entry = DriftEntry {
        change_type: change,
        meaning,
        label,
        needs_review: meaning.needs_review(),
        fingerprint: hit.fingerprint(),
        key: entry_key(artifact),
        predicate: Safe::new(Wording::of_artifact(meaning, change).predicate),
        is_catalog: artifact.kind == ArtifactKind::Server && !artifact.is_configured,
        only_narrows: (artifact.kind, change) == (ArtifactKind::Tool, Change::Changed)
            && !fields.is_empty()
            && fields.iter().all(|(meaning, difference)| *meaning == Meaning::Other && difference.only_narrows()),
        server_id: redactor.shortened(artifact.server, 200),
        subject_type: artifact.kind,
        subject_name: redactor.shortened(record.name.shown(), 200),
        file: redactor.safe(node.document().name()),
        line: node.document().region(node.span()).start.line,
        fields_omitted: fields.len() - shown.len(),
        fields: shown,
    };
    (entry, hit)
}

/// Those that the field's new value shows.
fn capabilities(difference: &Difference, found: &[&Hit]) -> String {
    let value = difference.new.map(|new| new.node.value());
    let inside = found.iter().filter(|hit| hit.node.value().ancestors().any(|node| Some(node) == value));
    listed(inside.filter_map(|hit| hit.rule.capability.as_deref()).collect::<std::collections::BTreeSet<_>>(), "and")
}

/// Where a reviewer of a changed file should start.
fn first_new_paragraph<'a>(pair: &Pair<'a, Record<'a>>) -> Option<Node<'a>> {
    let new = pair.new.filter(|new| new.artifact.is_file() && !new.artifact.is_env_file())?;
    let known: FxHashSet<Digest> = pair.old?.content.leaves().map(|leaf| leaf.digest).collect();
    new.content.leaves().find(|leaf| !known.contains(&leaf.digest)).map(|leaf| leaf.node)
}
