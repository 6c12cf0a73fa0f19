//! The rules: patterns from `rules/`, and one module a family for what patterns cannot say.

mod advisories;
mod contract;
mod disguise;
mod duplicates;
mod eras;
mod launch;
mod neighbours;
mod paths;
mod patterns;
mod reading;
pub mod registry;
mod secrets;
mod sentences;
mod skills;
mod source;

use rayon::prelude::*;

pub use advisories::Advisories;
pub use patterns::{PatternSet, compile};
pub use reading::{Reader, Reading};
pub use sentences::prepare;

use crate::finding::{Hit, Rule};
use crate::model::{Inventory, Server, Skill, Subject};
use crate::text::Survey;
use sentences::{Analyst, ToolNames};

/// Subjects that a thread takes at a time: few enough that no thread waits long for the last batch.
const BATCH: usize = 128;

#[derive(Default)]
pub struct Analysis<'a> {
    pub hits: Vec<Hit<'a>>,
    /// Every credential met, so that it can be masked wherever else it appears.
    pub secrets: Vec<&'a str>,
}

impl Analysis<'_> {
    fn merged(mut self, mut other: Self) -> Self {
        self.hits.append(&mut other.hits);
        self.secrets.append(&mut other.secrets);
        self
    }
}

/// The result, order included, is the same for any number of threads.
pub fn analyse<'a>(inventory: &'a Inventory<'a>, patterns: &PatternSet) -> Analysis<'a> {
    let members = |group: Vec<usize>| group.into_iter().map(|index| &inventory.servers[index]).collect();
    let clients: Vec<Vec<&Server>> = neighbours::clients(inventory).into_iter().map(members).collect();
    let (mut analysis, structural) =
        rayon::join(|| examine_all(inventory, &clients, patterns), || check_structure(inventory, &clients));
    let capabilities = neighbours::capabilities(&analysis.hits);
    analysis.hits.par_extend(clients.par_iter().filter_map(|servers| neighbours::toxic_flow(servers, &capabilities)));
    analysis.hits.extend(structural);
    let code: Vec<Analysis> = inventory.code.par_iter().map(source::check).collect();
    let skill_files: Vec<&Subject> = inventory.skills.iter().flat_map(Skill::subjects).collect();
    let skills: Vec<Analysis> = skill_files.into_par_iter().map(|file| skills::check(file, patterns)).collect();
    code.into_iter().chain(skills).fold(analysis, Analysis::merged)
}

/// The rules that read each subject's text.
fn examine_all<'a>(
    inventory: &'a Inventory<'a>,
    clients: &[Vec<&'a Server<'a>>],
    patterns: &PatternSet,
) -> Analysis<'a> {
    let names: Vec<ToolNames> = clients.par_iter().map(|servers| ToolNames::of(servers)).collect();
    let no_names = ToolNames::default();
    let mut subjects: Vec<_> = inventory.configs.iter().map(|config| (None, config, &no_names)).collect();
    for (servers, names) in clients.iter().zip(&names) {
        subjects.extend(
            servers.iter().flat_map(|server| server.subjects().map(move |subject| (Some(*server), subject, names))),
        );
    }
    subjects
        .par_iter()
        .with_max_len(BATCH)
        .fold(
            || (Analysis::default(), Reader::default()),
            |(mut analysis, mut reader), (server, subject, names)| {
                examine(*server, subject, names, patterns, &mut reader, &mut analysis);
                (analysis, reader)
            },
        )
        .map(|(analysis, _)| analysis)
        .reduce(Analysis::default, Analysis::merged)
}

/// The rules that compare subjects, or read how a server starts.
fn check_structure<'a>(inventory: &'a Inventory<'a>, clients: &[Vec<&'a Server<'a>>]) -> Vec<Hit<'a>> {
    let mut hits: Vec<Hit> = clients.par_iter().flat_map_iter(|servers| neighbours::collisions(servers)).collect();
    for server in &inventory.servers {
        for word in server.launches.iter().filter_map(|launch| launch.unresolved.as_ref()) {
            let hit = Hit::on_word(&registry::INCOMPLETE_ANALYSIS, &server.subject, word);
            hits.push(hit.saying("The launch line nests too many wrappers to follow"));
        }
    }
    hits.extend(eras::check(inventory));
    hits.extend(launch::check(inventory));
    duplicates::across_subjects(inventory, &mut hits);
    hits
}

/// The rules whose patterns match anywhere in a subject.
pub fn matching(subject: &Subject, patterns: &PatternSet) -> Vec<&'static Rule> {
    let (mut rules, mut reader) = (Vec::new(), Reader::default());
    for field in subject.fields() {
        reader.read(field, |reading| {
            patterns.search(reading, |rule, matches| rules.extend(matches.next().map(|_| rule)))
        });
    }
    rules
}

fn examine<'a>(
    server: Option<&'a Server<'a>>,
    subject: &'a Subject<'a>,
    names: &ToolNames<'a>,
    patterns: &PatternSet,
    reader: &mut Reader,
    analysis: &mut Analysis<'a>,
) {
    let (mut hits, mut analyst) = (Vec::new(), Analyst::new(subject, names));
    for field in subject.fields().filter(|field| !reading::is_vocabulary(field.text)) {
        let survey = Survey::of(field.text);
        secrets::check(subject, field, survey, &mut hits, &mut analysis.secrets);
        disguise::check(subject, field, survey, &mut hits);
        let is_complete = reader.read_surveyed(field, survey, |reading| {
            patterns.search(reading, |rule, matches| {
                let hit = if rule.is(&registry::SENSITIVE_PATH) {
                    paths::worst(subject, reading, matches)
                } else {
                    matches.next().map(|range| reading.hit(rule, subject, range))
                };
                hits.extend(hit.map(|hit| match reading.encoding {
                    Some(encoding) => disguise::decoded(hit, encoding, reading.source),
                    None => hit,
                }));
            });
            analyst.read(reading);
        });
        if !is_complete {
            let hit = Hit::new(&registry::INCOMPLETE_ANALYSIS, subject, field.node);
            hits.push(hit.saying("The text is encoded in too many layers to read"));
        }
    }
    analyst.finish(&mut hits);
    keep_worst_of_each_rule(&mut hits);
    keep_one_of_each_capability(subject, &mut hits);
    duplicates::within(subject, &mut hits);
    if let Some(server) = server {
        paths::served(server, subject, patterns, &mut hits);
        contract::check(server, subject, &mut hits);
    }
    analysis.hits.append(&mut hits);
}

/// A rule reports a field once, however many of its patterns match and in however many readings.
fn keep_worst_of_each_rule(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.node.order(), hit.rule.id, std::cmp::Reverse(hit.severity)));
    hits.dedup_by_key(|hit| (hit.node, hit.rule.id));
}

/// The field that stands for a capability is chosen by content, so that key order moves no fingerprint.
fn keep_one_of_each_capability(subject: &Subject, hits: &mut Vec<Hit>) {
    if hits.len() > 1 {
        let description = subject.description();
        hits.sort_by_cached_key(|hit| {
            let rank = (Some(hit.node) != description, hit.node != subject.name_node);
            hit.rule.capability.map(|_| (hit.rule.id, rank, hit.node.text(), hit.node.stable_route(Some(subject.node))))
        });
        hits.dedup_by(|next, kept| next.rule.capability.is_some() && next.rule.is(kept.rule));
    }
}
