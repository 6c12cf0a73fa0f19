//! Runs the examples in a rule file, or those of a policy's custom rules, and says where each failure is.

use std::sync::Arc;

use rayon::prelude::*;

use super::outcome::{Outcome, Side, try_example};
use crate::doc::{Document, Node, Position, Problem};
use crate::finding::{Example, Finding, Rule};
use crate::policy::Policy;
use crate::report::rule_help;
use crate::rules::{Expression, RuleSet, registry};
use crate::secret::Safe;
use crate::text::{closest, listed, quoted};

/// What came of the examples in one or more files.
#[derive(Default)]
pub struct Summary {
    pub passed: usize,
    /// Examples that name a test, since they cannot run in memory.
    pub left_to_tests: usize,
    pub failures: Vec<FailedExample>,
    /// Files, rules and examples that could not be used.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub struct FailedExample {
    pub problem: Problem,
    /// The example itself, and what was found in it.
    pub details: Vec<Safe>,
}

/// A rule, and the map that it was read from.
type Written<'d> = (Arc<Rule>, Node<'d>);

/// Adds the results to `summary`. A rule with the id of a built-in one takes its place.
pub fn test_file(document: &Document, summary: &mut Summary) {
    let written = match read_rules(document) {
        Ok(written) => written,
        Err(problems) => return summary.errors.extend(problems),
    };
    let is_kept = |built_in: &&Arc<Rule>| written.iter().all(|(rule, _)| !rule.is(built_in));
    let rules = RuleSet::new(registry::ALL.iter().filter(is_kept).chain(written.iter().map(|(rule, _)| rule)).cloned());
    let rules = match rules {
        Ok(rules) => rules,
        Err(error) => {
            let root = document.root();
            return summary.errors.push(root.get("verdicts").unwrap_or(root).problem(error.to_string()));
        }
    };
    for (rule, node) in &written {
        if Side::BOTH.iter().all(|side| side.examples(rule).is_empty()) {
            summary.warnings.push(node.problem(format!("{} has no examples", rule.id)));
        }
        for side in Side::BOTH {
            let examples = side.examples(rule);
            let outcomes: Vec<Outcome> =
                examples.par_iter().map(|example| try_example(rule, side, example, &rules)).collect();
            // A YAML merge key can leave an example with no place of its own.
            let list = node.get("examples").and_then(|examples| examples.get(side.name()));
            let places = list.into_iter().flat_map(Node::items).chain(std::iter::repeat(*node));
            for ((example, outcome), place) in examples.iter().zip(outcomes).zip(places) {
                summary.record(rule, example, place, outcome);
            }
        }
    }
}

fn read_rules(document: &Document) -> Result<Vec<Written<'_>>, Vec<Problem>> {
    let root = document.root();
    if root.get("id").is_none() && root.first_of(&["version", "rules"]).is_some() {
        let rules = Policy::parse_untested(document)?.custom_rules;
        let entries = root.get("rules").and_then(|rules| rules.get("custom")).into_iter().flat_map(Node::items);
        if rules.is_empty() {
            return Err(vec![root.problem("this policy has no rules to test under `rules.custom`")]);
        }
        return Ok(rules.into_iter().zip(entries).collect());
    }
    if root.first_of(&["id", "title", "examples"]).is_none() {
        return Err(vec![root.problem("this is neither a rule file, which has an `id`, nor a policy")]);
    }
    let rule: Rule = serde_saphyr::from_str(document.text()).map_err(|error| vec![yaml_problem(document, &error)])?;
    let problems = faults(&rule, root);
    if problems.is_empty() { Ok(vec![(Arc::new(rule), root)]) } else { Err(problems) }
}

fn yaml_problem(document: &Document, error: &serde_saphyr::Error) -> Problem {
    let message = error.without_snippet().to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    match error.location() {
        Some(place) => {
            Problem::at(document.name(), Position { line: place.line() as _, column: place.column() as _ }, cause)
        }
        None => document.root().problem(cause),
    }
}

/// What would keep the rule from ever firing, or its examples from proving anything.
fn faults(rule: &Rule, root: Node) -> Vec<Problem> {
    let at = |key: &str| root.get(key).unwrap_or(root);
    let expressions = root.all(&["patterns"]).flat_map(Node::items).flat_map(|it| it.all(&["regex", "unless"]));
    let invalid =
        |node: Node| Some(node.problem(format!("invalid expression: {}", Expression::new(node.text()).err()?)));
    let mut problems: Vec<Problem> = expressions.filter_map(invalid).collect();

    let reads_text = !rule.patterns.is_empty() || !rule.verdicts.is_empty();
    if reads_text && rule.roles.is_empty() {
        problems.push(root.problem("the rule needs `roles`, such as [metadata], to say which texts it reads"));
    }
    if !reads_text && !registry::ALL.iter().any(|built_in| built_in.is(rule)) {
        let meant = closest(&rule.name, registry::ALL.iter().map(|built_in| built_in.name.as_str()));
        let advice = meant.and_then(registry::find).map_or_else(
            || "a rule that is written in Rust needs a rebuild".into(),
            |meant| format!("did you mean {} ({})?", meant.id, meant.name),
        );
        let cause = format!("{} is not built in, and has no `patterns` or `verdicts`; {advice}", quoted(&rule.id));
        problems.push(at("id").problem(cause));
    }
    if Side::BOTH.iter().any(|side| side.examples(rule).is_empty()) {
        problems.push(at("examples").problem("a rule needs a bad and a good example"));
    }
    problems
}

impl Summary {
    fn record(&mut self, rule: &Rule, example: &Example, place: Node, outcome: Outcome) {
        let (cause, detail) = match outcome {
            Outcome::Passed => return self.passed += 1,
            Outcome::LeftToTest => return self.left_to_tests += 1,
            Outcome::Unreadable(problems) => {
                let cause = |it: &Problem| format!("this example cannot be scanned: {}: {}", it.file, it.cause);
                return self.errors.extend(problems.iter().map(|problem| place.problem(cause(problem))));
            }
            Outcome::Missed(others) => ("does not report this bad example".into(), other_rules(&others)),
            Outcome::FalseAlarm(finding) => ("reports this good example".into(), matched_text(&finding)),
            Outcome::WrongSeverity { expected, found } => {
                (format!("reports this example as {found}, but it should be {expected}"), None)
            }
        };
        let details = rule_help::example_lines(example).into_iter().chain(detail).map(Safe::new).collect();
        self.failures.push(FailedExample { problem: place.problem(format!("{} {cause}", rule.id)), details });
    }
}

fn other_rules(findings: &[Finding]) -> Option<String> {
    let mut names: Vec<String> = findings.iter().map(|it| format!("{} ({})", it.rule.id, it.rule.name)).collect();
    names.sort();
    names.dedup();
    (!names.is_empty()).then(|| format!("It is reported only by {}.", listed(names, "and")))
}

fn matched_text(finding: &Finding) -> Option<String> {
    let [_, matched, _] = finding.evidence.as_ref()?.excerpt.parts();
    Some(format!("The rule matched `{matched}`."))
}
