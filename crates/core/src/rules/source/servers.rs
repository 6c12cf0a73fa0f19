//! From the walks over a server's files to hits.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::code_finding::CodeFinding;
use super::files::{CodeFile, CodeFiles};
use super::parse;
use super::tree::Tree;
use super::walk::{self, Found, Purpose};
use crate::doc::Node;
use crate::finding::Hit;
use crate::flow::{Action, Concern, Place, SavedFiles};
use crate::load::Language;
use crate::model::{Artifact, Digest};
use crate::rules::Analysis;
use crate::rules::registry::{HOSTILE_CODE, INCOMPLETE_ANALYSIS};

pub(in crate::rules) fn check<'a>(artifacts: &[&'a Artifact<'a>]) -> Analysis<'a> {
    let file_of = |artifact: &&'a Artifact<'a>| {
        let (name, text) = (artifact.node.document().name(), artifact.node.document().text());
        CodeFile { name, text, language: Language::of(name, text.as_bytes()) }
    };
    let files = CodeFiles::new(artifacts.iter().map(file_of).collect());
    let walk = |(index, file): (usize, &CodeFile)| {
        let walk = |tree: Tree| walk::run(tree.root(), &files, index, Purpose::Server, SavedFiles::new());
        parse::with_tree(file.text, file.language, &[], walk)
    };
    let walks: Vec<_> = files.all.par_iter().enumerate().with_max_len(1).map(walk).collect();
    let (mut analysis, mut findings) = (Analysis::default(), Vec::new());
    for (artifact, walked) in artifacts.iter().zip(walks) {
        match walked {
            Ok(Found { findings: own, secrets, actions, .. }) => {
                findings.extend(own.into_iter().chain(actions.iter().filter_map(hostile)));
                analysis
                    .secrets
                    .extend(secrets.into_iter().filter_map(|span| artifact.node.document().text().get(span)));
            }
            Err(error) => {
                analysis.hits.push(Hit::on_name(&INCOMPLETE_ANALYSIS, artifact).with_message(error.to_string()))
            }
        }
    }
    // A call that several walks reach is reported as the one that knows most of it has it.
    let place = |finding: &CodeFinding| (finding.place.file, finding.place.start, &finding.rule.id);
    findings.sort_by_key(|finding| (place(finding), Reverse((finding.severity, finding.source.is_some()))));
    findings.dedup_by_key(|finding| place(finding));
    analysis.hits.extend(hits(artifacts, findings));
    analysis
}

fn hostile(action: &Action) -> Option<CodeFinding> {
    let finding = || CodeFinding::new(&HOSTILE_CODE, action.sink, format!("The code {}", action.description()));
    (action.concern == Concern::Hostile)
        .then(|| CodeFinding { source: action.source.as_ref().map(|it| it.place), ..finding() })
}

fn hits<'a>(artifacts: &[&'a Artifact<'a>], findings: Vec<CodeFinding>) -> Vec<Hit<'a>> {
    let mut lines = FxHashMap::<usize, Vec<Node>>::default();
    let mut line_at = |place: Place| {
        let lines = lines.entry(place.file).or_insert_with(|| artifacts[place.file].node.items().collect());
        let line = *lines.get(lines.partition_point(|line| line.span().end <= place.start)).or(lines.last())?;
        let within = |at: usize| at.clamp(line.span().start, line.span().end) - line.span().start;
        Some((line, within(place.start)..within(place.end)))
    };
    let mut repeats = FxHashMap::<(usize, Digest), usize>::default();
    let hit = |finding: CodeFinding| {
        let (file, (line, range)) = (artifacts[finding.place.file], line_at(finding.place)?);
        // A suppression outlasts moving and indenting the code, but not a change in it or in what reaches it.
        let code = file.node.document().text()[finding.place.span()].split_whitespace().collect::<String>();
        let content = Digest::of([&finding.rule.id, finding.severity.name(), &code]);
        let repeat = repeats.entry((finding.place.file, content)).and_modify(|count| *count += 1).or_default();
        let mut hit = Hit::new(finding.rule, file, line)
            .with_range(range)
            .with_severity(finding.severity)
            .with_message(finding.message)
            .with_digest(Digest::of([content.to_string(), repeat.to_string()]));
        if let Some((source, range)) = finding.source.and_then(&mut line_at).filter(|(source, _)| *source != line) {
            hit = hit.with_related_range(source, range, "the data comes from here");
        }
        Some(Hit { notes: Vec::from_iter(finding.note), ..hit })
    };
    findings.into_iter().filter_map(hit).collect()
}
