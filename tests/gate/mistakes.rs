//! What a first-time user gets wrong, and what they are told.

use crate::common::*;

fn project() -> Project {
    let project = Project::with("notes.json", catalog([tool("search", "Finds notes.")]));
    project.write("old.yaml", "version: 0.3\nrules: {}").write("folder/README.md", "");
    project.write("mcp.json", config(serde_json::json!({ "command": "notes" })));
    project
}

#[test]
fn each_error_says_what_to_do() {
    let lines = [
        "notes.json",
        "validate",
        "completions bash",
        "scan --json",
        "scan -o out.json",
        "scan --url https://mcp.example.test",
        "scan --max-findings -1",
        "scan -q https://mcp.example.test",
        "scan -q npm/notes",
        "scan -q --config=~/mcp.json",
        "scan -q old.yaml",
        "scan --report folder",
        "scan --report new/",
        "scan --report new/out.json",
        "scan --policy strict",
        "scan --policy mcp.json",
        "scan --advisories notes.json",
        "policy validate",
        "baseline diff",
        "baseline create folder",
        "baseline create --baseline other.json",
    ];
    let project = project();
    let before = files_under(&project.path(""));
    let messages = lines.map(|line| {
        let run = project.run(line).exits(2);
        let said = run.stderr.lines().take_while(|line| !line.starts_with("Usage") && !line.starts_with("For more"));
        format!("$ toolvet {line}\n{}\n", said.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
    });
    insta::assert_snapshot!(messages.concat());
    assert_eq!(files_under(&project.path("")), before);
}

#[test]
fn what_has_no_effect_is_pointed_out() {
    let project = project();
    project.run("policy init").exits(0);
    project.run("scan toolvet-policy.yaml").exits(0).says("warning: toolvet-policy.yaml:3:1: this looks like a policy");
    project.run("policy migrate --policy old.yaml notes.json").exits(0).says("only with --from-report");
    project.run("scan --report -").exits(0).says("goes to standard output with --format");
    project.run("baseline create notes.json --server-id other").exits(0).says("only with --url");
    project.run("baseline create --output baseline.toml").exits(0).says("rename it to end in .json");
    project.run("policy init --output policy.json").exits(0).says("rename it to end in .yaml");
    project.run("rules list --family SCAN --severity low").exits(0).says("no rule has");
}

#[test]
fn a_policy_to_validate_may_be_named_in_three_ways() {
    let project = project();
    project.run("policy init").exits(0);
    for (rest, name) in [("", "toolvet-policy.yaml"), ("old.yaml", "old.yaml"), ("--policy old.yaml", "old.yaml")] {
        project.run(&format!("policy validate {rest}")).exits(0).says(&format!("{name} is a valid policy"));
    }
}

#[test]
fn only_a_servers_own_flags_are_sent_after_two_dashes() {
    assert!(!project().run("scan --trace").exits(2).stderr.contains("-- --trace"));
    project().run("capture server.js --trace").exits(2).says("-- --trace");
}
