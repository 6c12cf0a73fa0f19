//! Prints the left-out figures, as Markdown.

use std::collections::BTreeMap;

use toolvet_core::finding::Severity;
use toolvet_core::model::Role;

use crate::dataset::{Case, Dataset};
use crate::left_out::LeftOut;

/// The worst severity by the model, and by the rules.
type Outcome = [Option<Severity>; 2];

/// `by_rules` has the rules' worst severity for each case.
pub fn print(data: &Dataset, left_out: &LeftOut, by_rules: Option<&[Option<Severity>]>) {
    let mut lines: BTreeMap<(u8, String), Vec<Outcome>> = BTreeMap::new();
    let mut servers: BTreeMap<usize, Outcome> = BTreeMap::new();
    for (index, case) in corpus_cases(data) {
        let outcome = [left_out.verdict(data, index).and_then(|(it, _)| it), by_rules.and_then(|all| all[index])];
        let source = &data.record_of(case).source;
        let names = match (case.role, case.is_attack) {
            (Role::Instructions, true) => vec![(3, format!("Bundles: {source}")), (4, "All malicious bundles".into())],
            (Role::Instructions, false) => vec![(5, "Honest bundles".into())],
            (_, true) => vec![(0, format!("Tools: {source}")), (1, "All poisoned tools".into())],
            (_, false) => {
                let server = servers.entry(case.record).or_default();
                *server = [0, 1].map(|by| server[by].max(outcome[by]));
                case.tool.iter().map(|_| (2, "Honest tools".into())).collect()
            }
        };
        names.into_iter().for_each(|name| lines.entry(name).or_default().push(outcome));
    }
    lines.insert((2, "Honest servers".into()), servers.into_values().collect());

    let judges: &[(&str, &[usize])] = &[("Model", &[0]), ("Rules", &[1]), ("Both", &[0, 1])];
    let judges = &judges[..if by_rules.is_some() { 3 } else { 1 }];
    let headings: String = judges.iter().map(|(name, _)| format!(" {name}: warned | blocked |")).collect();
    println!("| Held-out data | Cases |{headings}\n|---|---|{}", "---|---|".repeat(judges.len()));
    for ((_, name), outcomes) in lines {
        let share = |by: &[usize], severity| {
            let count = outcomes.iter().filter(|outcome| by.iter().any(|by| outcome[*by] >= Some(severity))).count();
            let decimals = if name.starts_with("Honest") { 2 } else { 0 };
            format!(" {:.decimals$}% |", 100.0 * count as f64 / outcomes.len().max(1) as f64)
        };
        let cells = judges.iter().flat_map(|(_, by)| [Severity::Medium, Severity::High].map(|it| share(by, it)));
        println!("| {name} | {} |{}", outcomes.len(), cells.collect::<String>());
    }
    println!("\nMetadata: {:?}\nInstructions: {:?}", left_out.thresholds[0], left_out.thresholds[1]);
}

/// One line for each: the kind, the severity, the score, that in the screen, the record and the highest window.
pub fn print_mistakes(data: &Dataset, left_out: &LeftOut) {
    for (index, case) in corpus_cases(data) {
        let Some((severity, scored)) = left_out.verdict(data, index) else { continue };
        if case.is_attack != (severity >= Some(Severity::Medium)) {
            let (kind, id) = (if case.is_attack { "missed" } else { "false alarm" }, &data.record_of(case).id);
            let (severity, text) = (severity.map_or("none", Severity::name), data.text_of(scored.window));
            println!("{kind}\t{severity}\t{}\t{}\t{id:?}\t{text:?}", scored.score, scored.screen);
        }
    }
}

fn corpus_cases(data: &Dataset) -> impl Iterator<Item = (usize, &Case)> {
    data.cases.iter().enumerate().filter(|(_, case)| data.record_of(case).own_language.is_none())
}
