//! Whether a rule does with an example what its file says.

use super::input::scan_example;
use crate::doc::Problem;
use crate::finding::{Example, Finding, Rule, Severity};
use crate::rules::RuleSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The rule must report it.
    Bad,
    /// The rule must not report it.
    Good,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Bad, Self::Good];

    /// Its key under `examples`.
    pub fn name(self) -> &'static str {
        ["bad", "good"][self as usize]
    }

    pub fn examples(self, rule: &Rule) -> &[Example] {
        match self {
            Self::Bad => &rule.examples.bad,
            Self::Good => &rule.examples.good,
        }
    }
}

pub enum Outcome {
    Passed,
    /// It cannot run in memory, and names the test that covers it.
    LeftToTest,
    /// The rule does not report a bad example. These are the findings of other rules.
    Missed(Vec<Finding>),
    /// The rule reports a good example.
    FalseAlarm(Box<Finding>),
    WrongSeverity {
        expected: Severity,
        found: Severity,
    },
    /// The example could not be scanned in full, so it proves nothing either way.
    Unreadable(Vec<Problem>),
}

pub fn try_example(rule: &Rule, side: Side, example: &Example, rules: &RuleSet) -> Outcome {
    if example.test.is_some() {
        return Outcome::LeftToTest;
    }
    let report = match scan_example(example, rules) {
        // Unreadable input is what a mandatory rule is about.
        Ok(report) if report.coverage.problems.is_empty() || rule.is_mandatory() => report,
        Ok(report) => return Outcome::Unreadable(report.coverage.problems),
        Err(problems) => return Outcome::Unreadable(problems),
    };
    // The catalog that is built around a description is not part of the example.
    let counts = |finding: &&Finding| example.plain_description().is_none() || finding.route.as_str() == "description";
    let findings: Vec<&Finding> = report.active().iter().filter(counts).collect();
    let worst = findings.iter().find(|finding| finding.rule.is(rule));
    match (side, worst, example.severity) {
        (Side::Bad, None, _) => Outcome::Missed(findings.into_iter().cloned().collect()),
        (Side::Bad, Some(worst), Some(expected)) if worst.severity != expected => {
            Outcome::WrongSeverity { expected, found: worst.severity }
        }
        (Side::Good, Some(worst), _) => Outcome::FalseAlarm(Box::new(Finding::clone(worst))),
        _ => Outcome::Passed,
    }
}
