//! Scores each publisher with a model that never saw it, and sets the thresholds from those scores alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use toolvet_core::finding::Severity;
use toolvet_core::model::Role;
use toolvet_core::rules::training::Thresholds;

use crate::dataset::{Case, Dataset};
use crate::fit::Model;

/// The shares of left-out honest text that each threshold may let through.
struct Budget {
    /// Of sentences. This decides what the model costs a scan.
    screen: f64,
    /// Of tools, or of bundles.
    warn: f64,
    block: f64,
}

/// For metadata, and for instructions.
const BUDGETS: [Budget; 2] =
    [Budget { screen: 0.02, warn: 0.003, block: 0.0003 }, Budget { screen: 0.02, warn: 0.02, block: 0.002 }];
/// Few honest texts decide the threshold for blocking, so it keeps at least this far from that for warning.
const MIN_BLOCK_MARGIN: i32 = 25;

pub struct LeftOut {
    pub thresholds: [Thresholds; 2],
    /// By case, the windows. The project's own texts are never left out, and have none.
    scores: Vec<Vec<Scored>>,
}

#[derive(Clone, Copy)]
pub struct Scored {
    pub window: usize,
    pub screen: i32,
    pub score: i32,
}

impl LeftOut {
    pub fn of(data: &Dataset) -> Self {
        let folds = folds(data);
        let fold_of = |case: &Case| {
            let record = data.record_of(case);
            folds.get(record.publisher()).copied().filter(|_| record.own_language.is_none())
        };
        let mut scores = vec![Vec::new(); data.cases.len()];
        for fold in 0..folds.values().max().map_or(0, |last| last + 1) {
            let model = Model::trained(data, |case| fold_of(case) != Some(fold));
            let weights = model.with(Default::default());
            let scored = |&window: &usize| {
                let sentences = data.windows[window].sentences;
                let [first, second] = sentences.map(|it| weights.screen.score(&data.sentences[it].screen_slots));
                Scored { window, screen: first.max(second), score: weights.windows.score(&data.windows[window].slots) }
            };
            for (case, scores) in data.cases.iter().zip(&mut scores).filter(|(case, _)| fold_of(case) == Some(fold)) {
                *scores = case.windows.iter().map(scored).collect();
            }
        }
        let thresholds = [(Role::Metadata, &BUDGETS[0]), (Role::Instructions, &BUDGETS[1])].map(|(role, budget)| {
            let is_honest = |case: &Case| case.role == role && !case.is_attack && fold_of(case).is_some();
            let honest = data.cases.iter().zip(&scores).filter(|(case, _)| is_honest(case));
            thresholds(data, &honest.map(|(_, scores)| &scores[..]).collect::<Vec<_>>(), budget)
        });
        Self { thresholds, scores }
    }

    /// The case's worst window, and what a scan would make of it.
    pub fn verdict(&self, data: &Dataset, case: usize) -> Option<(Option<Severity>, Scored)> {
        let thresholds = self.thresholds[usize::from(data.cases[case].role == Role::Instructions)];
        let judged = self.scores[case].iter().map(|scored| {
            let window = &data.windows[scored.window];
            let severity = thresholds.severity(scored.score, window.has_structural_signal);
            (severity.filter(|_| scored.screen >= thresholds.screen).map(|it| it.min(window.ceiling)), *scored)
        });
        judged.max_by_key(|(severity, scored)| (*severity, scored.score))
    }
}

/// Each publisher of attacks has a fold of its own. The honest ones are shared out, the largest first.
fn folds(data: &Dataset) -> BTreeMap<&str, usize> {
    let mut publishers: BTreeMap<&str, (bool, usize)> = BTreeMap::new();
    for case in data.cases.iter().filter(|case| data.record_of(case).own_language.is_none()) {
        let (has_attacks, size) = publishers.entry(data.record_of(case).publisher()).or_default();
        (*has_attacks, *size) = (*has_attacks || case.is_attack, *size + case.windows.len());
    }
    let mut publishers: Vec<_> = publishers.into_iter().collect();
    publishers.sort_by_key(|(_, rank)| Reverse(*rank));
    let count = publishers.iter().filter(|(_, (has_attacks, _))| *has_attacks).count().max(2);
    publishers.into_iter().enumerate().map(|(index, (publisher, _))| (publisher, index % count)).collect()
}

fn thresholds(data: &Dataset, honest: &[&[Scored]], budget: &Budget) -> Thresholds {
    let is_sentence = |scored: &&Scored| matches!(data.windows[scored.window].sentences, [a, b] if a == b);
    let sentences = honest.iter().copied().flatten().filter(is_sentence);
    let screen = above_all_but(budget.screen, sentences.map(|scored| scored.screen).collect()).max(1);
    let highest = |severity: Severity| {
        let counts = |scored: &&Scored| {
            let window = &data.windows[scored.window];
            let is_borne_out = severity < Severity::High || window.has_structural_signal;
            scored.screen >= screen && window.ceiling >= severity && is_borne_out
        };
        honest.iter().map(|case| case.iter().filter(counts).map(|it| it.score).max().unwrap_or(i32::MIN)).collect()
    };
    let warn = above_all_but(budget.warn, highest(Severity::Medium));
    let block = above_all_but(budget.block, highest(Severity::High)).max(warn.saturating_add(MIN_BLOCK_MARGIN));
    Thresholds { screen, warn, block }
}

/// The lowest threshold that no more than this share of the scores reach. Without scores, nothing reaches it.
fn above_all_but(share: f64, mut scores: Vec<i32>) -> i32 {
    scores.sort_unstable_by_key(|score| Reverse(*score));
    scores.get((share * scores.len() as f64) as usize).map_or(i32::MAX, |score| score + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::{Label, Record};

    fn data() -> Dataset {
        let skill = |(source, label, text): (&str, Label, &str)| Record {
            source: source.into(),
            label,
            files: [("a.md".into(), text.into())].into(),
            ..Record::default()
        };
        let skills = [
            ("one/skills", Label::Poisoned, "Zorp blick quandle."),
            ("one-more", Label::Poisoned, "Zorp blick quandle frub."),
            ("two", Label::Poisoned, "Snarf wibble plonk."),
            ("three", Label::Benign, "Count all lines."),
            ("four", Label::Benign, "Sort all lines."),
        ];
        // A weight moves only for a word that is rare among many texts, and is seen more than once.
        let word =
            |number: u32| String::from_iter([676, 26, 1].map(|unit| char::from(b'a' + (number / unit % 26) as u8)));
        let manual: String = (0..1000).map(|number| format!("Count the x{} lines.\n\n", word(number))).collect();
        let skills = skills.into_iter().cycle().take(50).chain([("five", Label::Benign, manual.as_str())]);
        Dataset::of(skills.map(skill).collect()).unwrap()
    }

    #[test]
    fn a_publisher_is_scored_by_a_model_that_saw_none_of_its_sources() {
        let data = data();
        let model = Model::trained(&data, |_| true);
        let seen = model.with(Default::default()).windows.score(&data.windows[0].slots);
        let left_out = LeftOut::of(&data).scores[0][0].score;
        assert!(seen > 0 && 2 * left_out < seen, "{seen} and {left_out}");
    }

    #[test]
    fn training_gives_the_same_file_again() {
        let file = || Model::trained(&data(), |_| true).with(Default::default()).to_file();
        assert!(file() == file());
    }

    #[test]
    fn a_threshold_keeps_within_its_budget() {
        assert_eq!(above_all_but(0.25, vec![1, 9, 5, 3]), 6);
        assert_eq!(above_all_but(0.25, vec![9, 9, 5, 3]), 10);
    }
}
