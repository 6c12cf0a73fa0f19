//! A finding's related locations and its fix, in each format that shows them.

use serde_json::json;

use crate::common::*;

#[test]
fn a_repeated_name_points_at_its_first_use() {
    let project = Project::with(
        "notes.yaml",
        "tools:\n- {name: find, inputSchema: {type: object}}\n- {name: find, inputSchema: {type: object}}\n",
    );
    let related = json!([{
        "message": "the name is first used here", "file": "notes.yaml",
        "line": 2, "column": 10, "end_line": 2, "end_column": 14,
    }]);
    assert_eq!(project.report("scan").finding("duplicate-name")["related_locations"], related);
    project.run("scan").says("= see: notes.yaml:2:10: the name is first used here");
    let sarif = project.run("scan --format sarif").json();
    assert_eq!(sarif["runs"][0]["results"][0]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 2);
}

#[test]
fn a_colliding_name_points_into_the_other_file_and_its_path_is_masked() {
    let of = |server: &str| json!({ "servers": { server: { "tools": [tool("find", "Finds a page.")] } } });
    let project = Project::with(&format!("{SECRET}.json"), of("archive"));
    project.write("wiki.json", of("wiki"));
    let entry = json!({ "command": "notes", "env": { "NOTES_TOKEN": SECRET } });
    project.write(".mcp.json", json!({ "mcpServers": { "archive": entry, "wiki": { "command": "wiki" } } }));
    let report = project.report("scan");
    let collision = report.finding("tool-name-collision");
    let mut files = [&collision["file"], &collision["related_locations"][0]["file"]].map(|file| file.as_str().unwrap());
    files.sort_unstable();
    assert_eq!(files, ["[REDACTED].json", "wiki.json"]);
}

#[test]
fn applying_a_fix_resolves_its_finding() {
    let before = r#"{"mcpServers": {"café": {"command": "notes", "trust": true}}}"#;
    let project = Project::with(".gemini/settings.json", before);
    let edit = project.report("scan").finding("blanket-approval")["fix"]["edits"][0].clone();
    // It changes what the client does, and SARIF has only the safe fixes.
    assert!(project.run("scan --format sarif").json()["runs"][0]["results"][0].get("fixes").is_none());
    project.run("scan").says("= fix: Switch the approval off, with `toolvet fix --unsafe`");

    let [start, end] = ["column", "end_column"].map(|key| edit[key].as_u64().unwrap() as usize - 1);
    let mut after: Vec<char> = before.chars().collect();
    after.splice(start..end, edit["replacement"].as_str().unwrap().chars());
    assert_eq!(project.write(".gemini/settings.json", String::from_iter(after)).report("scan").rules(), [""; 0]);
}

#[test]
fn a_value_that_an_alias_may_share_gets_no_fix() {
    let project =
        Project::with("librechat.yaml", "cache: &on true\nmcpServers:\n  notes: {command: notes, trust: *on}\n");
    assert!(project.report("scan").finding("blanket-approval").get("fix").is_none());
}
