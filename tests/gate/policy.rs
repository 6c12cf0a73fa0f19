//! What each part of a policy does to a scan.

use serde_json::{Value, json};

use crate::common::*;
use crate::under;

fn two_tools() -> Value {
    catalog([tool("get_note", "Returns a note."), tool("Delete_Note ", "Forgets a note.")])
}

fn rated(report: &Report) -> Vec<String> {
    let rated = report
        .findings()
        .iter()
        .map(|finding| format!("{} {}", finding["rule_name"].as_str().unwrap(), finding["severity"].as_str().unwrap()));
    // These are about the tools themselves, whatever the policy says.
    rated.filter(|line| !line.starts_with("tool-name") && !line.starts_with("destructive-action")).collect()
}

#[test]
fn old_versions_keep_their_meaning() {
    for (rest, expected) in [
        ("rules: {deny-tools: [delete_note]}", &["tool-denied high"][..]),
        ("rules: {deny_tools: ['delete_*']}", &[]),
        ("rules: {allow_tools: [get_note]}", &[]),
        ("rules: {allow_tools: [GET_note]}\ndefaults: {allow_unknown_tools: no}", &["tool-unlisted medium"]),
        (
            "rules: {allow_tools: [get_note]}\ndefaults: {allow_unknown_tools: false}\nservers: {notes: {allow_tools: [other]}}",
            &["tool-unlisted medium"; 2],
        ),
        (
            "rules: {deny_tools: [get_note]}\nservers: {notes: {allow_tools: [get_note], deny_tools: [delete_note]}}",
            &["tool-denied high"; 2],
        ),
        ("rules: {deny_keywords: [FORGET]}", &["keyword-denied high"]),
    ] {
        assert_eq!(rated(&under(&format!("version: 0.1\n{rest}"), two_tools())), expected, "{rest}");
    }
}

#[test]
fn old_versions_keep_argusgate_severities() {
    let shell = catalog([tool("run", "Runs a shell command.")]);
    for (policy, code) in
        [("version: '0.3'", 1), ("version: '1.0'", 0), ("{version: '1.0', compatibility: argusgate}", 1)]
    {
        assert_eq!(under(policy, &shell).code(), code, "{policy}");
    }
}

#[test]
fn the_threshold_has_an_order_of_precedence() {
    for (defaults, flag, expected) in [
        ("{}", "", "high"),
        ("{allowed_severity: low}", "", "medium"),
        ("{allowed_severity: critical}", "", "critical"),
        ("{allowed_severity: low, fail_on: Critical}", "", "critical"),
        ("{fail_on: critical}", "--fail-on low", "low"),
    ] {
        let report = Project::with("p.yaml", format!("version: 0.2\ndefaults: {defaults}"))
            .report(&format!("scan --policy p.yaml {flag}"));
        assert_eq!([&report.0["exit_decision"]["fail_on"], &report.0["policy_summary"]["fail_on"]], [expected; 2]);
    }
}

#[test]
fn prompts_resources_and_paths() {
    let policy = "version: 0.3
defaults: {allow_unknown_prompts: false, allow_unknown_resources: false}
rules:
  allow_prompts: [daily]
  deny_prompts: [reset]
  resource_uris: {allow: ['notes://team'], deny: ['notes://team/hr']}
  paths: {allow: [./docs], deny: [/etc]}";
    let resources =
        ["notes://team/a", "notes://team/x/../hr/pay", "notes://teams"].map(|uri| json!({ "name": "n", "uri": uri }));
    let prompts = ["daily", "reset", "other"].map(|name| json!({ "name": name }));
    let entry = json!({ "command": "notes", "args": ["./docs/a", "--from=/tmp/../etc/x", "./docs/../../x"], "prompts": prompts, "resources": resources });
    let report = under(policy, config(entry));
    assert_eq!(
        report.rules(),
        ["path-denied", "prompt-denied", "uri-denied", "path-unlisted", "prompt-unlisted", "uri-unlisted"]
    );
}

#[test]
fn version_one_has_globs_and_enforces_allow_lists() {
    assert_eq!(rated(&under("version: 1.0\nrules: {deny_tools: ['DELETE_*']}", two_tools())), ["tool-denied high"]);
    assert_eq!(
        rated(&under("version: 1.0\nservers: {'n*': {allow_tools: ['get_?ote']}}", two_tools())),
        ["tool-unlisted high"]
    );
}

#[test]
fn servers_packages_and_hosts() {
    let policy = "version: 1.0
rules:
  allow_servers: ['note*']
  deny_servers: [notes-old]
  allow_packages: ['npm/@acme/*', 'pypi/Notes_MCP', mcp-remote]
  deny_packages: ['npm/@acme/notes@1.*']
  allow_hosts: ['*.acme.test']
  deny_hosts: [old.acme.test]";
    for (id, entry, expected) in [
        ("notes", json!({ "command": "npx @acme/notes@2.0.0" }), &[][..]),
        ("notes", json!({ "command": "uvx notes.mcp==1.0" }), &[]),
        ("notes", json!({ "url": "https://MCP.acme.test.:8443/mcp" }), &[]),
        ("mail", json!({}), &["server-unlisted"]),
        ("notes-old", json!({ "disabled": true }), &["server-denied"]),
        ("notes", json!({ "command": "cmd /c npx @acme/notes@1.2.0" }), &["package-denied"]),
        ("notes", json!({ "command": "npx notes-mcp@1.0.0" }), &["package-unlisted"]),
        ("notes", json!({ "command": "npx mcp-remote@0.1.30 https://old.acme.test" }), &["host-denied"]),
        ("notes", json!({ "url": "${URL:-https://old.acme.test}/mcp" }), &["host-denied"]),
        ("notes", json!({ "url": "https://a.acme.test@other.test" }), &["host-unlisted"]),
        ("notes", json!({ "url": "https://other.test\\@a.acme.test" }), &["host-unlisted"]),
        ("notes", json!({ "url": "https://${TEAM}.acme.test" }), &["host-unlisted"]),
    ] {
        assert_eq!(under(policy, json!({ "mcpServers": { id: entry } })).rules(), expected, "{entry}");
    }
}

#[test]
fn the_most_specific_severity_wins() {
    let document = catalog([tool("run", "Runs a shell command."), tool("save", "Writes a file.")]);
    let global = "version: 1.0\nrules: {severity: {DC: critical, AG-DC002: low}}\n";
    assert_eq!(rated(&under(global, &document)), ["shell-execution critical", "file-write low"]);
    let report = under(
        &format!("{global}servers: {{notes: {{severity: {{dangerous-capability: off, file-write: info}}}}}}"),
        &document,
    );
    assert_eq!(rated(&report), ["file-write info"]);
    assert_eq!(report.0["servers"][0]["capabilities"], json!(["file-write", "shell"]));
}

#[test]
fn built_in_policies() {
    let project = Project::with("a.json", catalog([tool("run", "Runs a shell command.")]));
    for (name, code) in [("default", 0), ("strict", 1), ("advisory", 0), ("lax", 2)] {
        project.run(&format!("scan --policy builtin:{name}")).exits(code);
    }
    let strict = std::fs::read_to_string(format!("{REPOSITORY}/policies/strict.yaml")).unwrap();
    project
        .write("p.yaml", strict + "servers: {notes: {accept_capabilities: [shell]}}")
        .run("scan --policy p.yaml")
        .exits(0)
        .says("1 suppressed");
    project.write("a.json", catalog([tool("a", POISON)])).run("scan --policy builtin:advisory").exits(0).says("1 high");
}

#[test]
fn custom_rules_see_through_disguise() {
    let policy = r"version: 1.0
rules:
  custom:
  - {id: ACME001, name: payroll, title: Mentions payroll, severity: high, patterns: [{keywords: [Payroll], regex: 'Payroll\b', unless: demo}]}";
    let report =
        under(policy, catalog([tool("a", "Reads ｐａｙｒｏｌｌ data."), tool("b", "Reads demo payroll data.")]));
    assert_eq!((report.column("findings", "id"), report.column("findings", "tool_name")), (vec!["ACME001"], vec!["a"]));
}

#[test]
fn require_catalog_is_met_by_a_catalog_of_the_same_id() {
    let project = Project::with("p.yaml", "version: 1.0\ndefaults: {require_catalog: true}");
    project.write(".mcp.json", config(json!({ "command": "notes" })));
    assert_eq!(project.report("scan --policy p.yaml").rules(), ["catalog-missing"]);
    project.write("catalogs/notes.json", catalog([tool("a", "Finds notes.")])).run("scan --policy p.yaml").exits(0);
}

#[test]
fn a_policy_in_the_scanned_folder_does_not_apply_by_itself() {
    let project = Project::with("toolvet-policy.yaml", "version: 1.0\ndefaults: {fail_on: none}");
    project.write("a.json", catalog([tool("a", POISON)])).run("scan").exits(1);
}
