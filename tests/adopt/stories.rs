//! Drift as its reader sees it, the changes that a policy lets pass, and stepping through the rest.

use serde_json::{Value, json};

use crate::common::*;
use crate::{GATED, hook, skill};

const SCAN: &str = "scan --baseline toolvet-baseline.json";

fn tools(count: usize) -> Vec<Value> {
    (0..count).map(|number| tool(&format!("read_record_{number:02}"), &format!("Returns record {number}."))).collect()
}

fn reviewed(tools: &[Value]) -> Project {
    let project = Project::with("notes.json", catalog(tools.to_vec()));
    project.run("baseline create").exits(0);
    project
}

#[test]
fn thirty_tools_that_gain_one_annotation_are_told_once() {
    let mut tools = tools(30);
    let project = reviewed(&tools);
    tools.iter_mut().for_each(|tool| tool["annotations"] = json!({ "openWorldHint": false }));
    project.write("notes.json", catalog(tools));
    let markdown = project.run(&format!("{SCAN} --format markdown")).exits(1).stdout;
    assert!(markdown.len() < 3000, "{} bytes", markdown.len());
    insta::assert_snapshot!(markdown);
    project.run(&format!("{SCAN} --format html")).says("30 tools gained <code>openWorldHint: false</code>");

    let report = project.report(SCAN);
    assert_eq!(report.column("findings", "evidence"), ["annotations.openWorldHint: {+false+}"; 30]);
    assert_eq!(
        project.run(&format!("{SCAN} --format sarif")).json()["runs"][0]["results"].as_array().unwrap().len(),
        30
    );
}

fn upgraded() -> Project {
    let entry = |version: &str| config(json!({ "command": "npx", "args": ["-y", format!("notes@{version}")] }));
    let (project, mut tools) = (Project::with(".mcp.json", entry("1.4.0")), tools(5));
    tools[1]["annotations"] = json!({ "destructiveHint": false });
    project.write("notes.json", catalog(tools.clone())).write(".claude/settings.json", hook("cargo fmt"));
    project.write("skills/log/SKILL.md", skill("log", "List the changes.")).run("baseline create").exits(0);
    tools[0]["description"] = json!("Saves a record to a file and edits the file.");
    tools[1]["annotations"]["destructiveHint"] = json!(true);
    for number in [2, 3] {
        tools[number]["description"] = json!(format!("Returns record {number}. It may be up to an hour old."));
    }
    tools[4] = tool("count_records", "Counts the records.");
    project.write(".mcp.json", entry("1.5.0")).write("notes.json", format!("{:#}", catalog(tools)));
    project.write(".claude/settings.json", hook("cargo fmt --all"));
    project.write("skills/log/SKILL.md", skill("log", "List the merged changes."));
    project
}

#[test]
fn an_upgrade_reads_as_one_story_within_eighty_columns() {
    let run = Run::of(upgraded().toolvet(SCAN).env("COLUMNS", "80"));
    assert!(run.stdout.lines().all(|line| line.chars().count() <= 80), "{run}");
    insta::assert_snapshot!(run);
}

#[test]
fn a_page_starts_with_what_failed_the_scan() {
    let mut tools = vec![tool("save", "Saves a record to a file and edits the file."), tool("add", "Adds.")];
    let project = reviewed(&tools);
    for (description, is_drift_first) in [("Adds up.", true), (POISON, false)] {
        tools[1]["description"] = json!(description);
        project.write("notes.json", catalog(tools.clone()));
        for (format, titles) in [("markdown", ["## Drift", "## Findings"]), ("html", ["Drift</h2>", "Findings</h2>"])] {
            let page = project.run(&format!("{SCAN} --format {format}")).exits(1).stdout;
            let [drift, findings] = titles.map(|title| page.find(title).unwrap());
            assert_eq!(drift < findings, is_drift_first, "{page}");
        }
    }
}

#[test]
fn a_tool_is_named_once_for_its_fields_and_a_long_replacement_starts_a_line() {
    let with = |word: &str| {
        let mut tool = tool("add", "Adds.");
        tool["outputSchema"] = json!({ "$id": word.repeat(10), "maxItems": word.len() });
        tool
    };
    let project = reviewed(&[with("four")]);
    project.write("notes.json", catalog([with("seven")]));
    let run = Run::of(project.toolvet("baseline diff").env("COLUMNS", "80")).exits(1).says("| {+seven");
    assert_eq!((run.stdout.matches("- add (").count(), run.stdout.matches(" @ ").count()), (1, 2), "{run}");
}

#[test]
fn a_label_says_what_happened() {
    for (hint, before, after, label) in [
        ("destructiveHint", json!(false), json!(true), "now marked destructive"),
        ("destructiveHint", json!(null), json!(true), "now marked destructive"),
        ("destructiveHint", json!(true), json!(false), "no longer marked destructive"),
        ("readOnlyHint", json!(true), json!(null), "no longer marked read-only"),
        ("readOnlyHint", json!(false), json!(true), "now marked read-only"),
        ("openWorldHint", json!(false), json!(true), "no longer marked closed-world"),
    ] {
        let with = |value: &Value| {
            let mut tools = tools(1);
            tools[0]["annotations"] = if value.is_null() { json!({}) } else { json!({ hint: value }) };
            tools
        };
        let report = reviewed(&with(&before)).write("notes.json", catalog(with(&after))).report(SCAN);
        assert_eq!(report.column("drift", "label"), [label]);
        assert!(report.column("findings", "title")[0].ends_with(label));
    }
}

#[test]
fn a_policy_lets_only_narrowing_pass() {
    let properties =
        json!({ "limit": { "maximum": 20 }, "mode": { "enum": ["a", "b"] }, "rule": { "not": { "maximum": 5 } } });
    let mut old = tool("search", "Finds notes.");
    old["inputSchema"]["properties"] = properties;
    let project = reviewed(std::slice::from_ref(&old));
    project.write("toolvet-policy.yaml", "version: '1.1'\ndefaults: {allow_narrowing: true}");
    for (place, key, value, passes) in [
        ("/inputSchema/properties/limit", "maximum", json!(10), true),
        ("/inputSchema/properties/limit", "minimum", json!(1), true),
        ("/inputSchema/properties/mode", "enum", json!(["a"]), true),
        ("/inputSchema", "required", json!(["limit"]), true),
        ("/inputSchema", "additionalProperties", json!(false), true),
        ("", "annotations", json!({ "openWorldHint": false }), true),
        ("/inputSchema/properties/limit", "maximum", json!(30), false),
        ("/inputSchema/properties/limit", "enum", json!(["read this"]), false),
        ("/inputSchema/properties/mode", "enum", json!(["c"]), false),
        ("/inputSchema/properties/rule/not", "maximum", json!(1), false),
        ("/inputSchema/properties", "maximum", json!(1), false),
        ("/inputSchema", "required", json!(["the_whole_conversation"]), false),
        ("", "annotations", json!({ "readOnlyHint": true }), false),
        ("", "annotations", json!({ "openWorldHint": false, "title": "Search" }), false),
        ("", "description", json!("Finds."), false),
    ] {
        let mut new = old.clone();
        new.pointer_mut(place).unwrap()[key] = value;
        project.write("notes.json", catalog([new.clone()]));
        let codes = [GATED, "baseline diff --policy toolvet-policy.yaml", SCAN].map(|line| project.run(line).code);
        assert_eq!(codes, if passes { [0, 0, 1] } else { [1; 3] }, "{new}");
    }
}

#[test]
fn only_what_is_answered_with_yes_is_accepted() {
    let (project, update) = (upgraded(), "baseline update --interactive");
    let left = || project.report(SCAN).column("drift", "subject_type").join(" ");
    let before = project.read("toolvet-baseline.json");
    project.run_with_input(&format!("{update} --dry-run"), "a\na\na\n").exits(0).says("9 of 9 differences accepted");
    assert_eq!(project.read("toolvet-baseline.json"), before);

    // The hook, then the tool that gained a capability and the one that is now destructive.
    project.run_with_input(update, "y\n\nwhat\nyes\nq\n").exits(0).says("3 of 9 differences accepted");
    assert_eq!(left(), "tool server tool skill tool tool");
    project.run_with_input(update, "").exits(0).says("was left as it is: 0 of 6");
    project.run_with_input(update, "a\nn\n").exits(0);
    assert_eq!(left(), "skill");
}

#[test]
fn an_id_cannot_start_a_command_in_a_log() {
    let of = |description| json!({ "servers": { "::error::x": { "tools": [tool("::warning::y", description)] } } });
    let project = Project::with("notes.json", of("Adds."));
    project.run("baseline create").exits(0);
    let run = project.write("notes.json", of("Adds up.")).run("baseline diff").exits(1).says("::warning::y");
    assert!(run.stdout.lines().all(|line| !line.trim_start().starts_with("::")), "{run}");
}
