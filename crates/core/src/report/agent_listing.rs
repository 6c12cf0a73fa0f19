//! A reviewer's first questions: what runs when I open this repository, and what may the agent do?

use std::collections::BTreeMap;

use super::AgentFileSummary;
use crate::model::{ArtifactKind, Reach, Trigger};
use crate::text::{counted, listed};

const MAX_TARGET_LEN: usize = 120;

/// A title, and a label and a text for each row.
pub(super) type Section = (&'static str, Vec<(String, String)>);

/// Without `lists_all`, what waits for the user and what is narrow is only counted.
pub(super) fn sections(all: &[AgentFileSummary], lists_all: bool) -> Vec<Section> {
    let rows = |is_wanted: &dyn Fn(&AgentFileSummary) -> bool| {
        let mut wanted: Vec<_> = all.iter().filter(|it| is_wanted(it)).collect();
        wanted.sort_by_key(|it| (it.runs, std::cmp::Reverse(it.reach)));
        wanted.into_iter().map(|it| (it.kind.noun().to_owned(), describe(it))).collect::<Vec<_>>()
    };
    let is_at_start = |it: &AgentFileSummary| it.runs == Some(Trigger::Start);
    let is_while_working = |it: &AgentFileSummary| matches!(it.runs, Some(Trigger::Event | Trigger::BeforeCall));
    let is_wide = |it: &AgentFileSummary| it.effect.is_some() && it.reach != Some(Reach::Narrow);
    let is_plugin = |it: &AgentFileSummary| matches!(it.kind, ArtifactKind::Plugin | ArtifactKind::Marketplace);
    let is_other = |it: &AgentFileSummary| !(is_at_start(it) || is_while_working(it) || is_wide(it) || is_plugin(it));
    let totals =
        || Vec::from_iter((!all.is_empty()).then(|| ("in all".into(), counts(all.iter().map(|it| (it.kind, 1))))));
    vec![
        ("Runs when the repository is opened", rows(&is_at_start)),
        ("Runs while the agent works", rows(&is_while_working)),
        ("Permitted or redirected", rows(&is_wide)),
        ("Plugins", rows(&is_plugin)),
        ("Agent files", if lists_all { [rows(&is_other), totals()].concat() } else { totals() }),
    ]
}

fn counts(all: impl Iterator<Item = (ArtifactKind, usize)>) -> String {
    let mut totals = BTreeMap::<ArtifactKind, usize>::new();
    all.for_each(|(kind, count)| *totals.entry(kind).or_default() += count);
    listed(totals.into_iter().map(|(kind, count)| counted(count, kind.noun())), "and")
}

fn describe(item: &AgentFileSummary) -> String {
    let detail = match (item.targets.first().map(|target| target.as_str()), item.effect) {
        (Some(target), _) if target.len() > MAX_TARGET_LEN => {
            format!(": {}…", &target[..target.floor_char_boundary(MAX_TARGET_LEN)])
        }
        (Some(target), _) => format!(": {target}"),
        (None, Some(effect)) => format!(": {} {effect}", if item.reach.is_some() { "may" } else { "changes" }),
        (None, None) if item.brings.is_empty() => String::new(),
        (None, None) => format!(": {}", counts(item.brings.iter().map(|(kind, count)| (*kind, *count)))),
    };
    format!("{}{detail} ({}:{})", item.name, item.file, item.line)
}
