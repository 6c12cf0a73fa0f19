//! `policy validate`, `init` and `migrate`.

use serde_json::{Value, json};

use crate::common::*;

#[test]
fn every_problem_is_reported_with_its_line() {
    let new = r"version: 1.0
defaults: {fail_on: info, require_catalog: maybe}
rules:
  deny_tool: [a]
  allow_tools: [a, '']
  allow-tools: [b]
  deny_prompts: reset
  allow_hosts: ['https://a.test']
  severity: {TV-SLQ001: low, SCAN: off, DC: loud}
  suppressions:
  - {fingerprint: abc, expires: 2027-02-30}
  - {rule: BASE002, server: a, subject: b, reason: Always}
  custom:
  - {id: A1, title: A, severity: low, patterns: [{regex: '(a'}]}
  - {id: A2, title: A, severity: low, patterns: [{regex: pay, keywords: [wage]}], examples: {bad: [pay]}}
servers:
  notes: {accept_capabilities: [shel]}
  notes: {}";
    let project = Project::with("new.yaml", new);
    project
        .write("old.yaml", "version: 0.1\nrules: {suppressions: []}")
        .write("later.yaml", "version: 2.0")
        .write("none.yaml", "rules: {}");
    let messages = ["new", "old", "later", "none"]
        .map(|name| project.run(&format!("policy validate --policy {name}.yaml")).exits(2).stderr);
    insta::assert_snapshot!(messages.concat());
}

#[test]
fn the_starter_and_the_shipped_policies_are_valid_and_fit_the_schema() {
    let project = Project::with_copy_of("policies");
    project.run("policy init --output policies/starter.yaml").exits(0);
    project.run("policy init --output policies/starter.yaml").exits(2).says("exists already");
    for file in files_under(&project.path("policies")) {
        let version = if file.ends_with("starter.yaml") { "version 1.1" } else { "version 1.0" };
        project.run(&format!("policy validate --policy {}", file.display())).exits(0).says(version);
        assert_fits("policy", &serde_saphyr::from_str(&std::fs::read_to_string(file).unwrap()).unwrap());
    }
}

#[test]
fn the_schema_and_the_reader_know_the_same_keys() {
    let schema: Value = serde_json::from_str(include_str!("../../schemas/policy.schema.json")).unwrap();
    let unknown = json!({ "zzzz": 1 });
    for (pointer, mut policy) in [
        ("", unknown.clone()),
        ("/properties/defaults", json!({ "defaults": unknown })),
        ("/properties/rules", json!({ "rules": unknown })),
        ("/properties/servers/additionalProperties", json!({ "servers": { "a": unknown } })),
        ("/$defs/suppression", json!({ "rules": { "suppressions": [unknown] } })),
        ("/$defs/rule", json!({ "rules": { "custom": [unknown] } })),
    ] {
        policy["version"] = "1.0".into();
        let errors = Project::with("p.json", policy).run("policy validate --policy p.json").stderr;
        let listed =
            errors.lines().find_map(|line| line.split_once("zzzz`; expected ")).unwrap().1.replace(" or ", ", ");
        let mut known: Vec<&str> = listed.split(", ").collect();
        known.sort_unstable();
        assert_eq!(
            schema.pointer(pointer).unwrap()["properties"].as_object().unwrap().keys().collect::<Vec<_>>(),
            known,
            "{pointer}"
        );
    }
}

#[test]
fn migration_keeps_comments_and_verdict_and_maps_waivers() {
    let [run, drift, gone] = ["a", "b", "c"].map(|digit| digit.repeat(64));
    let old = format!(
        "# Owned by the platform team\nversion: 0.2 # old\nrules:\n  deny_tools: [get_*]\n  allow_tools: [other]\n  suppressions:\n\
         \x20 - {{fingerprint: {run}, reason: Needed}}\n  - {{fingerprint: {drift}, reason: Seen}}\n  - {{fingerprint: {gone}, reason: Old}}\n"
    );
    let findings = [("AG-DC001", &run), ("AG-BASE002", &drift)].map(
        |(id, fingerprint)| json!({ "id": id, "fingerprint": fingerprint, "server_id": "notes", "tool_name": "run" }),
    );
    let project = Project::with("old.yaml", old);
    project.write("a.json", catalog([tool("run", "Runs a shell command."), tool("get_note", "Returns a note.")]));
    project.write("report.json", json!({ "source_path": "a.json", "findings": findings }));
    insta::assert_snapshot!(project.run("policy migrate --policy old.yaml --from-report report.json"));

    project.run("policy migrate --policy old.yaml --output plain.yaml").exits(0).says("--from-report");
    let findings = |policy: &str| project.report(&format!("scan a.json --policy {policy}")).0["findings"].clone();
    assert_eq!(findings("plain.yaml"), findings("old.yaml"));
    project.run("policy migrate --policy old.yaml --from-report report.json --output new.yaml").exits(0);
    project.run("scan a.json --policy old.yaml").exits(1);
    project.run("scan a.json --policy new.yaml").exits(0);
}

#[test]
fn a_policy_in_json_migrates_too() {
    let run = Project::with("p.json", r#"{"version": 0.3}"#).run("policy migrate --policy p.json").exits(0);
    assert_eq!(run.json(), json!({ "version": "1.0", "compatibility": "argusgate" }));
}
