//! SK, and the TP and SE rules that hold for a skill.
//!
//! A skill consists of orders to the model, so the rules that keep a tool's description to its own
//! business do not apply. What is left is text that hides, overrides, or sends secrets away.

mod commands;
mod exfiltration;
mod mentions;
mod unattended;

use super::examine::keep_worst_of_each_rule;
use super::registry::*;
use super::sentences::{Analyst, Scratch, ToolNames};
use super::{Analysis, Reader, RuleSet, disguise, fields};
use crate::finding::{Family, Hit, Rule, Severity};
use crate::model::{Artifact, content_digest};
use crate::text::Prefilter;

static PATTERN_RULES: [&std::sync::LazyLock<std::sync::Arc<Rule>>; 5] =
    [&INSTRUCTION_OVERRIDE, &CONCEALMENT, &IMAGE_EXFILTRATION, &HTML_COMMENT, &HIDDEN_HTML];
static SENTENCE_RULES: [&std::sync::LazyLock<std::sync::Arc<Rule>>; 2] = [&CONCEALMENT, &PRIORITY_CLAIM];
const PROSE_ENDINGS: [&str; 5] = [".md", ".mdx", ".markdown", ".txt", ".rst"];

pub(super) fn check<'a>(file: &'a Artifact<'a>, patterns: &RuleSet) -> Analysis<'a> {
    let (mut analysis, mut reader, no_names) = (Analysis::default(), Reader::default(), ToolNames::default());
    let mut scratch = Scratch::default();
    let name = file.node.document().name().to_ascii_lowercase();
    let is_prose = PROSE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    let front_matter = file.front_matter_paragraph();
    for paragraph in file.paragraphs() {
        let (field, mut screened) = (file.field(paragraph), Analysis::default());
        fields::screen(file, field, Prefilter::of(field.text), field.secret_context(), &mut screened);
        let mut hits = screened.hits;
        analysis.secrets.append(&mut screened.secrets);
        let runs_by_itself = file.kind.has_front_matter()
            && unattended::check(file, paragraph, Some(paragraph) == front_matter, &mut hits);
        // Each paragraph is weighed alone: in a long text, every signal is somewhere.
        let mut analyst = Analyst::new(file, &no_names);
        let is_complete = reader.read(field, |reading| {
            let mut found = Vec::new();
            patterns.search(reading, |rule, matches| {
                if *rule.family() == Family::CUSTOM || PATTERN_RULES.iter().any(|kept| kept.is(rule)) {
                    found.extend(matches.take(mentions::MAX_COUNT).map(|range| reading.hit(rule, file, range)));
                }
            });
            commands::check(file, reading, is_prose, runs_by_itself, &mut found);
            exfiltration::check(file, reading, &mut found);
            hits.extend(found.into_iter().map(|hit| disguise::as_decoded(hit, reading)));
            if is_prose {
                analyst.skim(reading, &mut scratch);
            }
        });
        hits.extend((!is_complete).then(|| disguise::too_many_layers(file, field)));
        let mut judged = Vec::new();
        analyst.finish([field].into_iter(), &mut judged);
        let holds = |hit: &Hit| hit.severity == Severity::High && SENTENCE_RULES.iter().any(|kept| kept.is(hit.rule));
        hits.extend(judged.into_iter().filter(holds));
        hits.retain_mut(|hit| mentions::weigh(hit, is_prose));
        keep_worst_of_each_rule(&mut hits);
        analysis.hits.append(&mut hits);
    }
    if let Some(kind @ ("program" | "archive")) = file.binary_kind() {
        let hit = Hit::on_name(&SKILL_OPAQUE_FILE, file).with_digest(content_digest(file.node));
        analysis.hits.push(hit.with_message(format!("The skill holds a binary {kind}, which cannot be read")));
    }
    analysis
}
