//! `baseline update --interactive`: one question for each kind of change to a server.

use rustc_hash::FxHashSet;

use super::{output, prompt};
use toolvet_core::baseline::{Drift, DriftEntry, Story};
use toolvet_core::finding::Change;
use toolvet_core::model::Digest;
use toolvet_core::report::stories;

/// What is shown, and the artifacts that the answer is about.
type Step<'d> = (String, Vec<&'d DriftEntry>);

/// The keys of the entries that were not accepted. A baseline takes an artifact whole, so each of its changes must be.
pub fn refused(drift: &Drift) -> FxHashSet<Digest> {
    let (mut refused, mut has_quit, width) = (FxHashSet::default(), false, output::width());
    for story in drift.stories() {
        let (steps, mut accepts_rest) = (steps(&story, width), false);
        if !has_quit && !steps.is_empty() {
            prompt::tell(&format!("\n{}", stories::text_title(&story, "", width)));
        }
        for (shown, entries) in steps {
            if !has_quit && entries.iter().any(|entry| !refused.contains(&entry.key)) {
                prompt::tell(&shown);
                let answer = if accepts_rest { Some('a') } else { prompt::ask("Accept?", &ANSWERS) };
                (accepts_rest, has_quit) = (answer == Some('a'), matches!(answer, Some('q') | None));
                if matches!(answer, Some('y' | 'a')) {
                    continue;
                }
            }
            refused.extend(entries.iter().map(|entry| entry.key));
        }
    }
    refused
}

const ANSWERS: [&str; 4] = ["no", "yes", "all of this server", "quit"];

/// Without what needs no review.
fn steps<'d>(story: &Story<'d>, width: usize) -> Vec<Step<'d>> {
    let groups = story.groups.iter().filter(|group| group.needs_review());
    let steps: Vec<Step> =
        groups.map(|group| (stories::text_group(group, width, usize::MAX), group.entries.clone())).collect();
    // A tool cannot be kept without its server.
    let is_new = |group: &toolvet_core::baseline::Group| {
        group.is_about_owner() && group.entries.iter().any(|entry| entry.change_type == Change::Added)
    };
    match story.groups.iter().any(is_new) {
        true => vec![(steps.into_iter().map(|(shown, _)| shown).collect(), story.entries.clone())],
        false => steps,
    }
}
