//! SRC: what a server's code could do, from its syntax tree.
//!
//! `handlers` finds the functions that a client can call. `walk` binds each name to a `value`: the
//! module member that it stands for, and who can influence it. `sinks`, `breadth` and `literals`
//! judge the calls and strings met on the way.

mod breadth;
mod code_finding;
mod evaluate;
mod handlers;
mod imports;
mod literals;
mod parse;
mod sinks;
mod syntax;
mod value;
mod walk;

use rustc_hash::FxHashMap;

use super::Analysis;
use super::registry::INCOMPLETE_ANALYSIS;
use crate::doc::Node;
use crate::finding::Hit;
use crate::load::Language;
use crate::model::{Artifact, Digest};
use code_finding::CodeFinding;

pub(super) fn check<'a>(file: &'a Artifact<'a>) -> Analysis<'a> {
    let document = file.node.document();
    let text = document.text();
    let language = Language::of(document.name(), text.as_bytes());
    let walked = parse::with_tree(text, language, |root| walk::run(root, text, language == Some(Language::Python)));
    let (mut findings, secrets) = match walked {
        Ok(found) => found,
        Err(error) => {
            let hit = Hit::on_name(&INCOMPLETE_ANALYSIS, file).with_message(error.to_string());
            return Analysis { hits: vec![hit], secrets: Vec::new() };
        }
    };
    findings.sort_by_key(|finding| (finding.span.start, &finding.rule.id));
    findings.dedup_by_key(|finding| (finding.span.start, &finding.rule.id));

    let lines: Vec<Node> = file.node.items().collect();
    let mut repeats = FxHashMap::<Digest, usize>::default();
    let hit = |finding: CodeFinding| {
        let line = lines.get(lines.partition_point(|line| line.span().end <= finding.span.start)).or(lines.last())?;
        let within = |at: usize| at.clamp(line.span().start, line.span().end) - line.span().start;
        // A suppression outlasts moving and indenting the code, but not a change in it or in what reaches it.
        let code = text[finding.span.clone()].split_whitespace().collect::<String>();
        let content = Digest::of([&finding.rule.id, finding.severity.name(), &code]);
        let repeat = repeats.entry(content).and_modify(|count| *count += 1).or_default();
        let hit = Hit::new(finding.rule, file, *line)
            .with_range(within(finding.span.start)..within(finding.span.end))
            .with_severity(finding.severity)
            .with_message(finding.message)
            .with_digest(Digest::of([content.to_string(), repeat.to_string()]));
        Some(Hit { notes: Vec::from_iter(finding.note), ..hit })
    };
    Analysis { hits: findings.into_iter().filter_map(hit).collect(), secrets }
}
