//! Runs the rules' regular expressions on a text.

use std::ops::Range;
use std::sync::Arc;

use super::registry::SENSITIVE_PATH;
use super::rule_set::{RulePattern, RuleSet};
use super::variants::{TextVariant, VariantReader};
use super::{capabilities, negation, paths, weigh};
use crate::doc::Node;
use crate::finding::{Hit, Rule};
use crate::model::{Artifact, ArtifactKind};

pub(super) fn check<'a>(
    artifact: &'a Artifact<'a>,
    variant: &TextVariant<'_, 'a>,
    rules: &'a RuleSet,
    hits: &mut Vec<Hit<'a>>,
) {
    for pattern in applicable(variant, rules) {
        if pattern.rule.capability.is_some() && is_recorded_launch(artifact, variant.field.node) {
            continue;
        }
        let found = matches(pattern, variant);
        if pattern.rule.is(&SENSITIVE_PATH) {
            hits.extend(paths::worst(artifact, variant, found));
            continue;
        }
        // Where the first match may be only a quotation, it must not cover for a later one.
        let count = if pattern.rule.capability.is_some() { 1 } else { weigh::MAX_MATCHES };
        hits.extend(found.take(count).map(|range| variant.hit(&pattern.rule, artifact, range)));
    }
}

/// A saved catalog records how its server was started, and `docker run` there is no claim of the server's.
fn is_recorded_launch(artifact: &Artifact, node: Node) -> bool {
    artifact.kind == ArtifactKind::Server && node.stands_under("server_ref") && node.parent() == Some(artifact.node)
}

/// The rules whose patterns match anywhere in an artifact, with its capabilities settled as a scan settles them.
pub fn matching<'r>(artifact: &'r Artifact<'r>, rules: &'r RuleSet) -> Vec<&'r Arc<Rule>> {
    let (mut matched, mut reader) = (Vec::new(), VariantReader::default());
    for field in artifact.fields().filter(|field| !is_recorded_launch(artifact, field.node)) {
        reader.read(field, |variant| {
            let patterns = applicable(variant, rules).filter(|pattern| matches(pattern, variant).next().is_some());
            matched.extend(patterns.map(|pattern| Hit::new(&pattern.rule, artifact, field.node)));
        });
    }
    capabilities::check(artifact, &mut matched);
    matched.into_iter().map(|hit| hit.rule).collect()
}

fn applicable<'r>(variant: &TextVariant, rules: &'r RuleSet) -> impl Iterator<Item = &'r RulePattern> {
    rules.patterns_for(variant.folded, variant.field.role)
}

/// They are found only as they are asked for.
fn matches(pattern: &RulePattern, variant: &TextVariant) -> impl Iterator<Item = Range<usize>> {
    let text = variant.text();
    pattern.regex().find_iter(text.as_bytes()).filter(move |range| {
        let is_denied = pattern.rule.capability.is_some() && negation::is_denied(text, range.start);
        let sentence = || text[variant.sentence_around(range.clone())].as_bytes();
        !is_denied && !pattern.unless().is_some_and(|unless| unless.is_match(sentence()))
    })
}
