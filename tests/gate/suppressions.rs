//! Waivers: what they cover, and when they stop.

use serde_json::{Value, json};

use crate::common::*;
use crate::under;

fn waiving(entries: Value) -> String {
    json!({ "version": "1.0", "rules": { "suppressions": entries } }).to_string()
}

fn fingerprint(document: &Value) -> String {
    scan(document).findings()[0]["fingerprint"].as_str().unwrap().to_uppercase()
}

#[test]
fn a_waived_finding_stays_in_json_alone() {
    let document = catalog([tool("a", POISON)]);
    let project = Project::with(
        "p.json",
        waiving(json!([{ "fingerprint": fingerprint(&document), "reason": "A test fixture" }])),
    );
    let report = project.write("a.json", document).report("scan --policy p.json");
    assert_eq!((report.code(), &report.0["severity_summary"]["high"]), (0, &json!(0)));
    assert_eq!(report.findings()[0]["suppression_reason"], "A test fixture");
    assert_eq!(project.run("scan --policy p.json --format sarif").json()["runs"][0]["results"], json!([]));
}

#[test]
fn a_fingerprint_lapses_with_the_text_even_far_from_the_match_or_inside_a_secret() {
    let long = |end: &str| catalog([tool("a", &format!("{POISON} {} {end}", "More words. ".repeat(80)))]);
    let key = |end: &str| config(json!({ "command": "notes", "env": { "API_KEY": format!("{SECRET}{end}") } }));
    for (before, after) in [(long("One."), long("Two.")), (key("1"), key("2"))] {
        let policy = waiving(json!([{ "fingerprint": fingerprint(&before), "reason": "Reviewed" }]));
        assert_eq!(under(&policy, before).code(), 0);
        let report = under(&policy, after);
        assert_eq!((report.code(), report.0["coverage"]["warnings"].as_array().unwrap().len()), (1, 1));
    }
}

#[test]
fn a_waiver_by_rule_names_its_server_and_subject() {
    let policy = waiving(
        json!([{ "rule": "instruction-override", "server": "notes", "subject": "test_*", "reason": "Fixtures" }]),
    );
    let report = under(&policy, catalog([tool("test_a", POISON), tool("real", POISON)]));
    assert_eq!((report.rules().len(), &report.findings()[0]["tool_name"]), (1, &json!("real")));
}

#[test]
fn a_waiver_holds_through_its_last_day() {
    // The tests' clock stands at 2027-01-15.
    let policy = |date: &str| {
        format!(
            "version: 1.0\nrules:\n  suppressions:\n  - {{rule: TP001, server: notes, subject: a, reason: Soon, expires: {date}}}"
        )
    };
    let document = catalog([tool("a", POISON)]);
    assert_eq!(under(&policy("2027-01-15"), &document).code(), 0);
    assert_eq!(under(&policy("'2027-01-14'"), &document).rules(), ["instruction-override", "suppression-expired"]);
}

#[test]
fn incomplete_analysis_cannot_be_waived() {
    let document = config(json!({ "command": format!("{}notes", "env ".repeat(20)) }));
    let report = under(&waiving(json!([{ "fingerprint": fingerprint(&document), "reason": "No" }])), document);
    assert_eq!((report.code(), report.rules()), (2, vec!["incomplete-analysis"]));
}

#[test]
fn a_mistyped_server_id_is_a_warning() {
    let project = Project::with("p.yaml", "version: 0.1\nservers:\n  Notes: {deny_tools: [a]}");
    let run = project.write("a.json", catalog([tool("a", "Finds notes.")])).run("scan --policy p.yaml").exits(0);
    assert_eq!(run.stderr, "warning: p.yaml:3:3: no scanned server has the id `Notes`; did you mean `notes`?\n");
}
