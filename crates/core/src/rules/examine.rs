//! Takes each subject through the rules that read its fields.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::fields::{Case, FieldRules};
use super::sentences::{Analyst, ToolNames};
use super::{Analysis, RuleSet, contract, duplicates, paths, reading};
use crate::finding::Hit;
use crate::model::{Artifact, Inventory, Server};

/// Subjects that a thread takes at a time: few enough that no thread waits long for the last batch.
const BATCH: usize = 128;

struct Task<'a> {
    subject: &'a Artifact<'a>,
    server: Option<&'a Server<'a>>,
    /// An index into the clients, or one past them for settings outside any server.
    client: usize,
}

pub(super) fn all<'a>(
    inventory: &'a Inventory<'a>,
    clients: &[Vec<&'a Server<'a>>],
    patterns: &RuleSet,
) -> Analysis<'a> {
    let mut names: Vec<ToolNames> = clients.par_iter().map(|servers| ToolNames::of(servers)).collect();
    names.push(ToolNames::default());
    let mut tasks: Vec<Task> =
        inventory.configs.iter().map(|subject| Task { subject, server: None, client: clients.len() }).collect();
    for (client, servers) in clients.iter().enumerate() {
        for &server in servers {
            tasks.extend(server.artifacts().map(|subject| Task { subject, server: Some(server), client }));
        }
    }
    let by_thread: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
    let examine_batch = |batch: &[Task<'a>]| {
        let own = &by_thread[rayon::current_thread_index().unwrap_or(0)];
        let mut own = own.lock().unwrap_or_else(PoisonError::into_inner);
        examine(batch, &names, own.get_or_insert_with(|| Box::new(FieldRules::new(patterns))), patterns)
    };
    tasks.par_chunks(BATCH).with_max_len(1).map(examine_batch).reduce(Analysis::default, Analysis::merged)
}

/// Each family of rules takes all the subjects in turn, as `fields` does and for the same reason.
fn examine<'a>(
    tasks: &[Task<'a>],
    names: &[ToolNames<'a>],
    field_rules: &mut FieldRules<'_, 'a>,
    patterns: &RuleSet,
) -> Analysis<'a> {
    tasks.iter().for_each(|task| task.subject.node.warm());
    let case = |&Task { subject, client, .. }: &Task<'a>| Case {
        subject,
        client,
        analyst: Analyst::new(subject, &names[client]),
        found: Analysis::default(),
    };
    let mut cases: Vec<Case> = tasks.iter().map(case).collect();
    field_rules.check(&mut cases);
    let conclude = |Case { subject, analyst, mut found, .. }: Case<'_, 'a>| {
        analyst.finish(subject.fields().filter(|field| !reading::is_vocabulary(field.text)), &mut found.hits);
        keep_worst_of_each_rule(&mut found.hits);
        keep_one_of_each_capability(subject, &mut found.hits);
        duplicates::within(subject, &mut found.hits);
        found
    };
    let mut found: Vec<Analysis> = cases.into_iter().map(conclude).collect();
    for (task, found) in tasks.iter().zip(&mut found) {
        if let Some(server) = task.server {
            paths::served(server, task.subject, patterns, &mut found.hits);
            contract::check(server, task.subject, &mut found.hits);
        }
    }
    found.into_iter().fold(Analysis::default(), Analysis::merged)
}

/// A rule reports a field once, however many of its patterns match and in however many readings.
pub(super) fn keep_worst_of_each_rule(hits: &mut Vec<Hit>) {
    hits.sort_by_key(|hit| (hit.node.order(), &hit.rule.id, std::cmp::Reverse(hit.severity)));
    hits.dedup_by_key(|hit| (hit.node, &hit.rule.id));
}

/// The field that stands for a capability is chosen by content, so that key order moves no fingerprint.
fn keep_one_of_each_capability(subject: &Artifact, hits: &mut Vec<Hit>) {
    if hits.len() > 1 {
        hits.sort_by_cached_key(|hit| {
            let rank = (Some(hit.node) != subject.description, hit.node != subject.name_node);
            hit.rule
                .capability
                .as_ref()
                .map(|_| (&hit.rule.id, rank, hit.node.text(), hit.node.stable_route(Some(subject.node))))
        });
        hits.dedup_by(|next, kept| next.rule.capability.is_some() && next.rule.is(kept.rule));
    }
}
