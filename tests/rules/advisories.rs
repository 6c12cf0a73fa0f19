//! Packages against bundled and added OSV records.

use serde_json::json;

use crate::common::*;

fn advisories(project: &Project, command: &str, flags: &str) -> Vec<String> {
    let report =
        project.write("mcp.json", config(json!({ "command": command }))).report(&format!("scan mcp.json {flags}"));
    let matched = report.findings().iter().filter(|finding| {
        ["vulnerable-package", "malicious-package"].contains(&finding["rule_name"].as_str().unwrap())
    });
    matched
        .map(|finding| {
            format!(
                "{} {}",
                finding["title"].as_str().unwrap().rsplit(' ').next().unwrap(),
                finding["severity"].as_str().unwrap()
            )
        })
        .collect()
}

#[test]
fn registry_name_and_version_must_all_match() {
    for (command, expected) in [
        ("npx mcp-remote@0.0.4", ""),
        ("cmd /c npx -y mcp-remote@0.1.15", "CVE-2025-6514 critical"),
        ("npx mcp-remote@0.1.16", ""),
        ("npx mcp-remote", ""),
        ("uvx mcp-remote==0.1.15", ""),
        ("npx postmark-mcp@1.0.15", ""),
        ("npx postmark-mcp@1.0.18", "MAL-2025-47604 critical"),
        ("npx @postman/postman-mcp-server@2.4.11", "MAL-2025-190909 critical"),
        ("npx @postman/postman-mcp-server", ""),
        ("uvx mcp-atlassian==0.17.0rc1", "CVE-2026-27825 critical"),
    ] {
        assert_eq!(advisories(&Project::new(), command, "").concat(), expected, "{command}");
    }
}

#[test]
fn an_export_adds_records() {
    let affected = |events| json!([{ "package": { "ecosystem": "PyPI", "name": "Notes_MCP" }, "ranges": [{ "type": "ECOSYSTEM", "events": events }] }]);
    let range = affected(json!([{ "last_affected": "1.10" }, { "introduced": "1.2" }]));
    let project = Project::with(
        "osv/a/1.json",
        json!({ "id": "X-1", "affected": range, "database_specific": { "severity": "MODERATE" } }),
    );
    project.write("osv/b/2.json", json!({ "id": "X-2", "aliases": ["X-1"], "affected": range }));
    project.write("osv/c/3.json", json!({ "id": "X-3", "withdrawn": "2026-01-01T00:00:00Z", "affected": range }));
    for (version, expected) in [("1.1", ""), ("1.9", "X-1 medium"), ("1.10.0", "X-1 medium"), ("1.11", "")] {
        assert_eq!(
            advisories(&project, &format!("uvx notes-mcp=={version}"), "--advisories osv").concat(),
            expected,
            "{version}"
        );
    }
    project
        .write("osv/d.json", "{}")
        .run("scan mcp.json --advisories osv")
        .exits(2)
        .says("osv/d.json:1:1: this is not an OSV record");
    project.run("scan mcp.json --advisories gone").exits(2);
}
