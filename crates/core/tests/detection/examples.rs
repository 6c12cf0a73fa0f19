//! The examples in the rule files.

use toolvet_core::example::{Outcome, Side, scan_example, try_example};
use toolvet_core::finding::{Example, Finding, Rule};
use toolvet_core::report::rule_help::example_lines;
use toolvet_core::rules::{RuleSet, registry};

fn examples() -> impl Iterator<Item = (&'static Rule, Side, &'static Example)> {
    let sides = registry::ALL.iter().flat_map(|rule| Side::BOTH.map(|side| (rule.as_ref(), side)));
    let all = sides.flat_map(|(rule, side)| side.examples(rule).iter().map(move |example| (rule, side, example)));
    all.filter(|(.., example)| cfg!(feature = "source") || example.source.is_empty())
}

#[test]
fn every_example_does_what_its_rule_says() {
    let (mut passed, mut wrong) = (0, Vec::new());
    for (rule, side, example) in examples() {
        let fault = match try_example(rule, side, example, RuleSet::built_in()) {
            Outcome::Passed => {
                passed += 1;
                continue;
            }
            Outcome::LeftToTest => continue,
            Outcome::Missed(_) => "does not report".into(),
            Outcome::FalseAlarm(_) => "reports".into(),
            Outcome::WrongSeverity { found, .. } => format!("gives {found} to"),
            Outcome::Unreadable(problems) => format!("cannot scan ({})", problems[0]),
        };
        wrong.push(format!("{} {fault} the {} example {:?}", rule.name, side.name(), example_lines(example)));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(passed > 300, "only {passed} examples ran");
}

#[test]
fn an_example_of_a_skill_or_of_source_code_sets_off_no_other_rule() {
    let is_folder = |example: &Example| example.is_plain() && !(example.skill.is_empty() && example.source.is_empty());
    for (rule, _, example) in examples().filter(|(.., example)| is_folder(example)) {
        let findings = scan_example(example, RuleSet::built_in()).unwrap().findings;
        // The classifier may warn of what one rule leaves alone.
        let is_other = |it: &&Finding| !it.rule.is(rule) && it.rule.name != "suspected-injection";
        let others: Vec<_> = findings.iter().filter(is_other).map(|it| &it.rule.name).collect();
        assert!(others.is_empty(), "{:?} of {} gave {others:?}", example_lines(example), rule.name);
    }
}

#[test]
fn each_phrase_alone_matches_its_example() {
    let faults = toolvet_core::rules::faulty_phrase_examples();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
