//! A policy that requires grades.

use serde_json::{Value, json};

use crate::common::*;
use crate::team::*;

const SCAN: &str = "scan mcp.json --policy policies/team.yaml";

fn with_policy(team: &Team, terms: &str, rest: &str) {
    let trust = format!("trust: {{index: ../grades, signers: [../team.key.pub], {terms}}}");
    team.write("policies/team.yaml", format!("version: \"1.0\"\n{trust}\n{rest}"));
}

fn team() -> Team {
    let team = Team::attested();
    with_policy(&team, "", "");
    team.write("mcp.json", config(json!({ "command": "npx -y notes@1.0.0 /data" })));
    team
}

/// What the scan says of grades.
fn said(team: &Team, line: &str) -> String {
    let report = team.report(line);
    let is_ours = |finding: &&Value| finding["rule_name"].as_str().unwrap().starts_with("grade-");
    let line =
        |finding: &Value| format!("{}: {}", finding["id"].as_str().unwrap(), finding["notes"][0].as_str().unwrap());
    report.findings().iter().filter(is_ours).map(line).collect()
}

#[test]
fn every_enabled_server_needs_a_grade() {
    let team = team();
    team.run(SCAN).exits(0);
    let entries = [
        json!({ "command": "npx -y notes@1.0.1" }),
        json!({ "command": "npx -y notes" }),
        json!({ "command": "uvx notes==1.0.0" }),
        json!({ "command": "npx -y -p notes@1.0.0 other" }),
        json!({ "command": "npx -y --registry https://other.test notes@1.0.0" }),
        json!({ "command": "sh", "args": ["-c", "other; npx -y notes@1.0.0"] }),
        json!({ "command": "npx -y notes@1.0.0", "url": "https://notes.test/mcp" }),
        json!({ "command": "npx -y notes@1.0.0 && other" }),
        json!({ "command": "npm/notes" }),
        json!({ "command": "https://notes.test/mcp" }),
        json!({ "url": "https://notes.test/mcp" }),
        json!({}),
    ];
    let reason = |entry: Value| {
        team.write("mcp.json", config(entry)).run(SCAN).exits(1);
        said(&team, SCAN)
    };
    insta::assert_snapshot!(entries.map(reason).join("\n"));
    let switched_off = config(json!({ "command": "other", "disabled": true }));
    team.write("mcp.json", &switched_off).run(SCAN).exits(1);
    team.write(".roo/mcp.json", &switched_off).run(&SCAN.replace("mcp.json", ".roo/mcp.json")).exits(0);
}

#[test]
fn the_minimum_may_differ_by_server() {
    let team = team();
    team.edit_audit("/grade", "D").attest("");
    insta::assert_snapshot!(team.run(SCAN));
    with_policy(&team, "min_grade: A", "servers: {notes: {min_grade: D}}");
    team.run(SCAN).exits(0);
    team.revoke();
    assert!(said(&team, SCAN).contains("revoked"));
    with_policy(&team, "", "servers: {notes: {min_grade: none}}");
    team.run(SCAN).exits(0);
}

#[test]
fn the_gates_terms_apply() {
    let team = team();
    team.run_at(NOW + 90 * DAY, SCAN).exits(1).says("expired");
    let with_catalog = format!("{SCAN} catalog.json");
    assert_eq!(said(&team, &with_catalog), "");
    assert!(said(team.edit_catalog("/instructions", "Be brief."), &with_catalog).contains("surface has changed"));
    with_policy(&team, "methodologies: [other-1]", "");
    assert!(said(&team, SCAN).contains("methodology"));
    with_policy(&team, "require_egress_verified: true", "");
    team.run(SCAN).exits(0);
    team.edit_audit("/categories/1/status", "partial").edit_audit("/grade", "B").attest("");
    assert!(said(&team, SCAN).contains("egress"));
}

#[test]
fn the_indexs_own_keys_do_not_count_and_a_damaged_index_is_no_pass() {
    let team = team();
    team.write("kept.pub", team.read("team.key.pub")).write("team.key.pub", Team::new().read("team.key.pub"));
    assert!(said(&team, SCAN).starts_with("TV-POL030"));
    team.write("team.key.pub", team.read("kept.pub")).write(&team.file_in_index(".json"), "{");
    team.run(SCAN).exits(2).says("not a DSSE envelope");
}

#[test]
fn mistakes_are_named() {
    let policies = [
        "version: 1\ntrust: {index: 'https://grades.test', signers: [], min_grade: E}",
        "version: 1\ntrust: {signers: [a.pub]}",
        "version: 1\ntrust: {}",
        "version: 1\nservers: {notes: {min_grade: A}}",
        "version: 0.3\ntrust: {index: grades, signers: [a.pub]}",
    ];
    let errors = |policy| Project::with("p.yaml", policy).run("policy validate --policy p.yaml").stderr;
    insta::assert_snapshot!(policies.map(errors).concat());
    let trust = json!({ "index": "grades", "signers": ["a.pub"], "min_grade": "A", "methodologies": ["a"],
        "allow_unexercised": true, "require_egress_verified": true });
    let policy = json!({ "version": "1.0", "trust": trust, "servers": { "a": { "min_grade": "none" } } });
    assert_fits("policy", &policy);
    Project::with("p.json", policy).run("policy validate --policy p.json").exits(0);
}
