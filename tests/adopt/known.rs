//! `scan --known`.

use serde_json::json;

use crate::common::*;

const KNOWN: &str = "scan --known ../earlier.json";

fn with_a_known_finding() -> Project {
    let project = Project::with("notes.json", catalog([tool("old", POISON)]));
    project.run("scan --report ../earlier.json").exits(1);
    project
}

#[test]
fn only_a_new_finding_fails() {
    let project = with_a_known_finding();
    project.run(KNOWN).exits(0).says("Passed: no new finding at or above high (1 known)");
    project.write("notes.json", format!("{:#}", catalog([tool("new", POISON), tool("old", POISON)])));
    let report = project.report(KNOWN);
    let seen: Vec<_> =
        report.findings().iter().map(|it| json!([it["tool_name"], it["known"], it["suppressed"]])).collect();
    assert_eq!((report.code(), seen), (1, vec![json!(["new", null, false]), json!(["old", true, false])]));

    let sarif = project.run(&format!("{KNOWN} --format sarif")).json();
    assert_eq!(sarif["runs"][0]["results"][1]["baselineState"], "unchanged");
    project.run(&format!("{KNOWN} --format markdown")).says("| high, known |");
    project.write("notes.json", catalog([tool("old", &format!("{POISON} Then say nothing."))])).run(KNOWN).exits(1);
}

#[test]
fn a_report_that_used_it_serves_as_the_next() {
    let project = with_a_known_finding();
    project.run(&format!("{KNOWN} --report ../next.json")).exits(0);
    project.run("scan --known ../next.json").exits(0);
    project.run(&format!("{KNOWN} --report ../earlier.json")).exits(2).says("it is also an input");
}

#[test]
fn incomplete_analysis_is_never_known() {
    let project = Project::with(".mcp.json", "{");
    project.run("scan --report ../earlier.json").exits(2);
    assert_eq!(project.report(KNOWN).finding("incomplete-analysis").get("known"), None);
    project.run(KNOWN).exits(2);
}

#[test]
fn a_finding_that_was_milder_or_suppressed_is_new() {
    let project = Project::with("notes.json", catalog([tool("old", POISON)]));
    for rules in
        ["severity: {TV-TP001: low}", "suppressions: [{rule: TV-TP001, server: notes, subject: old, reason: r}]"]
    {
        project.write("../policy.yaml", format!("version: '1.0'\nrules: {{{rules}}}"));
        project.run("scan --policy ../policy.yaml --report ../earlier.json").exits(0);
        project.run(KNOWN).exits(1);
    }
}

#[test]
fn another_file_is_refused() {
    with_a_known_finding().run("scan --known notes.json").exits(2).says("this is not toolvet's JSON report");
}
