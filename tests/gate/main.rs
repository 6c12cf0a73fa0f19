//! Policies and baselines, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod baseline;
mod mistakes;
mod pinning;
mod policy;
mod policy_files;
mod properties;
mod saved_files;
mod suppressions;

use common::*;

fn under(policy: &str, document: impl ToString) -> Report {
    Project::with("policy.yaml", policy).write("input.json", document).report("scan input.json --policy policy.yaml")
}

#[cfg(unix)]
#[test]
fn the_walkthroughs_work_as_written() {
    follow_page("docs/policy.md", &Project::with_copy_of("examples"));
    follow_page("docs/baselines.md", &Project::with_copy_of("examples"));
}

/// What the first release stored must open in every later one: never regenerate these files.
#[test]
fn stored_files_still_open_whole() {
    let project = Project::with_copy_of("tests/gate/stored");
    let stored = "tests/gate/stored";
    let report = project.report(&format!(
        "scan {stored}/input.json --policy {stored}/policy-1.0.yaml --baseline {stored}/baseline-1.json"
    ));
    assert_eq!(report.0["drift"], serde_json::json!([]));
    assert_eq!((report.code(), &report.0["coverage"]["warnings"]), (0, &serde_json::json!([])));
}
