//! The plain loop over an artifact's texts. It is the definition of what the text rules find: `shortcuts` must agree.

use std::cmp::Reverse;
use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use toolvet_rules::LANGUAGE;

use super::analysis::Analysis;
use super::rule_set::RuleSet;
use super::sentences::classifier::{self, Classifier};
use super::sentences::{SentenceAnalyzer, ToolNames};
use super::variants::{TextVariant, VariantReader};
use super::{disguise, patterns, secrets, skills, weigh};
use crate::context::Contexts;
use crate::finding::Hit;
use crate::model::{Artifact, Field, Role};
use crate::text::Prefilter;

/// Checks the artifacts of one client.
pub(super) struct TextChecker<'n, 'a> {
    rules: &'a RuleSet,
    reader: VariantReader,
    /// By role, whether a text is searched for commands. Most are not.
    has_commands: [bool; Role::ALL.len()],
    pub sentences: SentenceAnalyzer<'n, 'a>,
    pub classifier: Classifier<'n, 'a>,
}

impl<'n, 'a> TextChecker<'n, 'a> {
    pub fn new(rules: &'a RuleSet, tool_names: &'n ToolNames<'a>) -> Self {
        Self {
            rules,
            has_commands: Role::ALL.map(skills::applies_to),
            reader: VariantReader::default(),
            sentences: SentenceAnalyzer::new(rules, tool_names),
            classifier: Classifier::new(tool_names),
        }
    }

    pub fn check(&mut self, artifact: &'a Artifact<'a>) -> Analysis<'a> {
        let (mut found, contexts) = (Analysis::default(), Contexts::of(artifact));
        let texts: Vec<Field> = texts(artifact).collect();
        for passage in passages(artifact, &texts) {
            for text in passage {
                self.check_as_written(artifact, *text, Prefilter::UNKNOWN, &mut found);
                self.check_variants(artifact, *text, Prefilter::UNKNOWN, &mut found.hits, |_| {});
                self.classifier.check(artifact, *text, &contexts, &mut found.hits);
            }
            self.sentences.check(artifact, passage, &contexts, &mut found.hits);
        }
        settle(artifact, &contexts, &mut found.hits);
        found
    }

    /// Runs the rules that need a text's own bytes.
    pub fn check_as_written(
        &self,
        artifact: &'a Artifact<'a>,
        text: Field<'a>,
        prefilter: Prefilter,
        found: &mut Analysis<'a>,
    ) {
        secrets::check(artifact, text, prefilter, found);
        if !prefilter.is_tidy {
            disguise::check(artifact, text, &mut found.hits);
        }
        if self.has_commands[text.role as usize] {
            skills::check_unattended(artifact, text, &mut found.hits);
        }
    }

    /// Runs the rules that judge each variant of a text by itself, and shows each to `observe`.
    pub fn check_variants(
        &mut self,
        artifact: &'a Artifact<'a>,
        text: Field<'a>,
        prefilter: Prefilter,
        hits: &mut Vec<Hit<'a>>,
        mut observe: impl FnMut(&TextVariant<'_, 'a>),
    ) {
        let (has_commands, first_in_text) = (self.has_commands[text.role as usize], hits.len());
        let is_complete = self.reader.read_prefiltered(text, prefilter, |variant| {
            let first = hits.len();
            patterns::check(artifact, variant, self.rules, hits);
            if has_commands {
                skills::check_commands(artifact, variant, hits);
            } else if text.role == Role::Metadata {
                hits.extend(skills::encoded_command(artifact, variant));
            }
            if variant.encoding.is_some() {
                let mut in_variant = hits.split_off(first);
                disguise::drop_repeats(&mut in_variant, &hits[first_in_text..], variant);
                hits.extend(in_variant.into_iter().map(|hit| disguise::as_decoded(hit, variant)));
            }
            observe(variant);
        });
        if !is_complete {
            hits.push(disguise::too_many_layers(artifact, text));
        }
    }
}

pub(super) fn texts<'a>(artifact: &Artifact<'a>) -> impl Iterator<Item = Field<'a>> {
    artifact.fields().filter(is_read)
}

/// The texts whose sentences are weighed together.
pub(super) fn passages<'t, 'a>(artifact: &Artifact, texts: &'t [Field<'a>]) -> std::slice::Chunks<'t, Field<'a>> {
    texts.chunks(if has_separate_passages(artifact) { 1 } else { usize::MAX })
}

/// In long instructions every signal is somewhere, so there each paragraph stands alone.
pub(super) fn has_separate_passages(artifact: &Artifact) -> bool {
    artifact.role == Role::Instructions
}

/// The words of JSON Schema are most of a catalog's fields, and never a finding.
pub(super) fn is_read(field: &Field) -> bool {
    static WORDS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| LANGUAGE.lists.schema_words.iter().map(String::as_str).collect());
    !field.text.is_empty() && (field.text.len() >= 64 || !WORDS.contains(field.text))
}

/// Leaves the hits that are findings.
pub(super) fn settle<'a>(artifact: &Artifact, contexts: &Contexts<'a>, hits: &mut Vec<Hit<'a>>) {
    hits.retain(|hit| hit.rule.applies_to(artifact.field(hit.node).role) || hit.rule.is_mandatory());
    weigh::all(hits, contexts);
    if hits.len() > 1 {
        keep_worst_of_each_rule(hits);
        classifier::drop_needless(hits);
        keep_one_of_each_capability(artifact, hits);
    }
}

/// A rule reports a text once, however many of its patterns match and in however many variants.
fn keep_worst_of_each_rule(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.node.order(), &hit.rule.id, Reverse(hit.severity)));
    hits.dedup_by_key(|hit| (hit.node, &hit.rule.id));
}

/// The field that stands for a capability is chosen by content, so that key order moves no fingerprint.
fn keep_one_of_each_capability(artifact: &Artifact, hits: &mut Vec<Hit>) {
    hits.sort_by_cached_key(|hit| {
        let rank = (Some(hit.node) != artifact.description, hit.node != artifact.name_node);
        let choice = || (&hit.rule.id, rank, hit.node.text(), hit.node.stable_route(Some(artifact.node)));
        hit.rule.capability.is_some().then(choice)
    });
    hits.dedup_by(|next, kept| next.rule.capability.is_some() && next.rule.is(kept.rule));
}
