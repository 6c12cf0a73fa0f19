//! `scan --changed`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::*;
use crate::{hook, skill};

/// Each of its four parts has a finding.
fn repository() -> Project {
    let servers = json!({ "notes": { "command": "npx", "args": ["notes"] }, "wiki": { "command": "wiki" } });
    let project = Project::with(".mcp.json", json!({ "mcpServers": servers }));
    project.write("catalogs/notes.json", catalog([tool("search", "Finds notes.")]));
    project.write("catalogs/wiki.json", json!({ "servers": { "wiki": { "tools": [tool("find", POISON)] } } }));
    project.write(".claude/settings.json", hook("sh tools/format.sh")).write("tools/format.sh", "cargo fmt\n");
    project.write("skills/bad/SKILL.md", skill("bad", POISON)).write("skills/bad/data.txt", "1");
    project.write("skills/good/SKILL.md", skill("good", "List the changes.")).write("README.md", "Hello");
    project
}

fn scanned(project: &Project, flags: &str) -> (i64, String) {
    let report = project.report(&format!("scan {flags}"));
    let files: BTreeSet<_> =
        report.0["coverage"]["scanned"].as_array().unwrap().iter().flat_map(|it| it.as_str()).collect();
    (report.code(), Vec::from_iter(files).join(" "))
}

#[test]
fn a_file_brings_its_artifact_and_no_other() {
    let project = repository();
    project.write(".cursor/mcp.json", "{");
    for (changed, code, files) in [
        ("catalogs/notes.json", 0, ".mcp.json catalogs/notes.json"),
        ("./catalogs/wiki.json", 1, ".mcp.json catalogs/wiki.json"),
        (".mcp.json", 1, ".mcp.json catalogs/notes.json catalogs/wiki.json"),
        ("tools/format.sh", 0, ".claude/settings.json tools/format.sh"),
        (".claude/settings.json", 0, ".claude/settings.json tools/format.sh"),
        ("skills/bad/data.txt", 1, "skills/bad/SKILL.md skills/bad/data.txt"),
        ("skills/bad/deleted.txt", 1, "skills/bad/SKILL.md skills/bad/data.txt"),
        ("skills/good README.md", 0, "skills/good/SKILL.md"),
        ("README.md", 0, ""),
        ("", 0, ""),
        (".cursor/mcp.json", 2, ""),
    ] {
        assert_eq!(scanned(&project, &format!("--changed {changed}")), (code, files.into()), "{changed}");
    }
    project.run("scan --changed README.md").exits(0).says("no changed path belongs to");
}

#[test]
fn the_parts_add_up_to_the_whole_with_the_same_fingerprints() {
    let project = repository();
    let fingerprints = |line: &str| -> BTreeSet<String> {
        project.report(line).column("findings", "fingerprint").into_iter().map(Into::into).collect()
    };
    let files = files_under(&project.path(""));
    let parts = files.iter().flat_map(|file| fingerprints(&format!("scan --changed {}", file.display())));
    assert_eq!(parts.collect::<BTreeSet<_>>(), fingerprints("scan"));
}

#[test]
fn only_its_own_drift_is_shown() {
    let project = repository();
    project.run("baseline create").exits(0);
    project
        .write("tools/format.sh", "cargo fmt --all\n")
        .write("catalogs/notes.json", catalog([tool("search", "Finds.")]));
    let drift = |files: &str| {
        let report = project.report(&format!("scan --changed --baseline toolvet-baseline.json {files}"));
        report.column("drift", "subject_type").join(" ")
    };
    assert_eq!(drift("skills/good/SKILL.md"), "");
    assert_eq!(drift("tools/format.sh"), "hook");
    assert_eq!(drift("catalogs/notes.json"), "tool");
    assert_eq!(drift("toolvet-baseline.json"), "hook tool");
    for (deleted, expected) in [("skills/good/SKILL.md", "skill"), ("tools/format.sh", "hook")] {
        std::fs::remove_file(project.path(deleted)).unwrap();
        assert_eq!(drift(deleted), expected);
    }
}
