//! Takes each subject through the rules that read its fields.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::familiar::{Entry, Familiar};
use super::registry::SENSITIVE_PATH;
use super::sentences::{Analyst, Scratch, ToolNames};
use super::{Analysis, PatternSet, Reader, contract, disguise, duplicates, paths, reading, secrets};
use crate::finding::Hit;
use crate::model::{Field, Inventory, Server, Subject};
use crate::text::Survey;

/// Subjects that a thread takes at a time: few enough that no thread waits long for the last batch.
const BATCH: usize = 64;

struct Task<'a> {
    subject: &'a Subject<'a>,
    server: Option<&'a Server<'a>>,
    /// An index into the clients, or one past them for settings outside any server.
    client: usize,
}

/// What one thread keeps from subject to subject. None of it changes a result.
struct Examiner<'p, 'a> {
    patterns: &'p PatternSet,
    reader: Reader,
    scratch: Scratch,
    familiar: Familiar<'a>,
}

pub(super) fn all<'a>(
    inventory: &'a Inventory<'a>,
    clients: &[Vec<&'a Server<'a>>],
    patterns: &PatternSet,
) -> Analysis<'a> {
    let mut names: Vec<ToolNames> = clients.par_iter().map(|servers| ToolNames::of(servers)).collect();
    names.push(ToolNames::default());
    let mut tasks: Vec<Task> =
        inventory.configs.iter().map(|subject| Task { subject, server: None, client: clients.len() }).collect();
    for (client, servers) in clients.iter().enumerate() {
        for &server in servers {
            tasks.extend(server.subjects().map(|subject| Task { subject, server: Some(server), client }));
        }
    }
    let examiner = |_| {
        Mutex::new(Examiner {
            patterns,
            reader: Reader::default(),
            scratch: Scratch::default(),
            familiar: Familiar::default(),
        })
    };
    let examiners: Vec<_> = (0..rayon::current_num_threads()).map(examiner).collect();
    let examine_batch = |batch: &[Task<'a>]| {
        let own = &examiners[rayon::current_thread_index().unwrap_or(0)];
        let (mut examiner, mut analysis) = (own.lock().unwrap_or_else(PoisonError::into_inner), Analysis::default());
        batch.iter().for_each(|task| examiner.subject(task, &names[task.client], &mut analysis));
        analysis
    };
    tasks.par_chunks(BATCH).with_max_len(1).map(examine_batch).reduce(Analysis::default, Analysis::merged)
}

impl<'a> Examiner<'_, 'a> {
    fn subject(
        &mut self,
        &Task { subject, server, client }: &Task<'a>,
        names: &ToolNames<'a>,
        analysis: &mut Analysis<'a>,
    ) {
        let mut scratch = std::mem::take(&mut self.scratch);
        let (mut hits, mut analyst) = (Vec::new(), Analyst::new(subject, names, &mut scratch));
        subject.fields().filter(|field| !reading::is_vocabulary(field.text)).for_each(|field| {
            // What is harmless in one place may be a secret as a setting, or under another name.
            let context = field.secret_context();
            let entry = (!context.is_setting && context.label.is_none()).then(|| Entry::new(field.text, client));
            if entry.is_some_and(|entry| self.familiar.has(entry)) {
                return;
            }
            let (known, survey) = (hits.len(), Survey::of(field.text));
            secrets::check(subject, field, survey, &mut hits, &mut analysis.secrets);
            disguise::check(subject, field, survey, &mut hits);
            self.read(subject, field, survey, &mut analyst, &mut hits);
            let is_harmless_anywhere = !analyst.take_interest() && hits.len() == known;
            if let Some(entry) = entry.filter(|_| is_harmless_anywhere) {
                self.familiar.add(entry);
            }
        });
        analyst.finish(&mut hits);
        self.scratch = scratch;
        keep_worst_of_each_rule(&mut hits);
        keep_one_of_each_capability(subject, &mut hits);
        duplicates::within(subject, &mut hits);
        if let Some(server) = server {
            paths::served(server, subject, self.patterns, &mut hits);
            contract::check(server, subject, &mut hits);
        }
        analysis.hits.append(&mut hits);
    }

    fn read(
        &mut self,
        subject: &'a Subject<'a>,
        field: Field<'a>,
        survey: Survey,
        analyst: &mut Analyst<'_, 'a>,
        hits: &mut Vec<Hit<'a>>,
    ) {
        let is_complete = self.reader.read_surveyed(field, survey, |reading| {
            self.patterns.search(reading, |rule, matches| {
                let hit = if rule.is(&SENSITIVE_PATH) {
                    paths::worst(subject, reading, matches)
                } else {
                    matches.next().map(|range| reading.hit(rule, subject, range))
                };
                hits.extend(hit.map(|hit| disguise::as_decoded(hit, reading)));
            });
            analyst.read(reading);
        });
        if !is_complete {
            hits.push(disguise::too_many_layers(subject, field));
        }
    }
}

/// A rule reports a field once, however many of its patterns match and in however many readings.
pub(super) fn keep_worst_of_each_rule(hits: &mut Vec<Hit>) {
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
