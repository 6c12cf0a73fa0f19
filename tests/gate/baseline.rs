//! Creating, comparing with and updating a baseline.

use serde_json::{Value, json};

use crate::common::*;

const BASELINE: &str = "toolvet-baseline.json";

fn pinned(document: impl ToString) -> Project {
    let project = Project::with("input.json", document);
    project.run("baseline create input.json").exits(0);
    project
}

/// The meaning of each difference, the most serious first.
fn drift(before: &Value, after: &Value) -> Vec<String> {
    let report = pinned(before).write("input.json", after).report(&format!("scan input.json --baseline {BASELINE}"));
    report.column("drift", "meaning").into_iter().map(String::from).collect()
}

#[test]
fn the_file_is_readable_and_holds_no_value_that_it_should_not() {
    let arguments = ["run", "-e", "MODE=quiet-mode", "notes:1.0.0", &format!("postgres://app:{SECRET}@db.test/notes")];
    let entry = json!({ "command": "docker", "args": arguments, "env": { "REGION": "north-7" }, "headers": { "X-Team": "blue-team" } });
    let project = Project::with(".mcp.json", config(entry));
    project
        .write("notes.json", catalog([tool("b", &format!("Uses ghp_{SECRET}.")), tool("a", "Finds no\u{200b}tes.")]));
    project.run("baseline create").exits(0).says("TV-SE006").says("A baseline silences nothing");
    let text = project.read(BASELINE);
    assert_fits("baseline", &serde_json::from_str(&text).unwrap());
    assert!(
        [SECRET, "quiet-mode", "north-7", "blue-team", "\u{200b}"].iter().all(|value| !text.contains(value)),
        "{text}"
    );
    insta::assert_snapshot!(text);

    let report = project.report(&format!("scan --baseline {BASELINE}"));
    assert_eq!((report.code(), &report.0["drift"]), (1, &json!([])));
    project.run("baseline create").exits(2).says("exists already");
}

#[test]
fn launch_changes_are_drift_but_rotation_is_not() {
    let launch = |token: &str, rest: &str, region: &str| {
        let arguments: Vec<&str> = ["--token", token].into_iter().chain(rest.split(' ')).collect();
        config(json!({ "command": "notes", "args": arguments, "env": { "REGION": region, "API_KEY": token } }))
    };
    let before = launch(SECRET, "a postgres://app:first9pw@db.test", "eu");
    for (after, is_drift) in [
        (launch("Jf7Gs0Ya8Ue2Pk4Rh9Nw1Bx5", "a postgres://app:other7pw@db.test", "eu"), false),
        (launch(SECRET, "postgres://app:first9pw@db.test a", "eu"), true),
        (launch(SECRET, "a postgres://root:first9pw@db.test", "eu"), true),
        (launch(SECRET, "a postgres://app:first9pw@other.test", "eu"), true),
        (launch(SECRET, "a postgres://app:first9pw@db.test", "us"), true),
        (launch("${OTHER}", "a postgres://app:first9pw@db.test", "eu"), true),
    ] {
        assert_eq!(!drift(&before, &after).is_empty(), is_drift, "{after}");
    }
}

#[test]
fn a_command_cannot_ride_along_in_a_credential() {
    let script = |token: &str| config(json!({ "command": "sh", "args": ["-c", format!("notes --token {token}")] }));
    assert_eq!(drift(&script(SECRET), &script(&format!("{SECRET}|other"))), ["launch-changed"]);
}

#[test]
fn a_secret_that_an_older_detector_missed_is_no_drift() {
    // A detector that did not know `--token` would have stored its value in full.
    let after = config(json!({ "command": "notes", "args": ["--token", SECRET] }));
    let project = pinned(&after);
    let document =
        toolvet_core::doc::Document::parse("a.json", after["mcpServers"]["notes"].to_string().into()).unwrap();
    let mut older: Value = serde_json::from_str(&project.read(BASELINE)).unwrap();
    older["servers"][0]["content"] = after["mcpServers"]["notes"].clone();
    older["servers"][0]["digest"] = toolvet_core::model::content_digest(document.root()).to_string().into();
    project.write(BASELINE, older).run("baseline diff input.json").exits(0).says("No difference");
}

#[test]
fn changes_are_ranked_by_what_they_mean() {
    let before = json!({
        "name": "find", "description": "Finds notes. It never runs shell commands.", "annotations": { "readOnlyHint": true },
        "inputSchema": { "type": "object", "properties": { "limit": { "maximum": 5 } }, "required": ["limit"], "additionalProperties": false },
    });
    for (pointer, value, expected) in [
        ("/description", json!(POISON), "new-poisoning"),
        ("/description", json!("Finds notes. It runs shell commands."), "capability-gained"),
        ("/annotations/readOnlyHint", json!(false), "safety-hint-dropped"),
        ("/annotations", json!(null), "safety-hint-dropped"),
        ("/inputSchema/properties/limit/maximum", json!(5000), "schema-widened"),
        ("/inputSchema/required", json!([]), "schema-widened"),
        ("/inputSchema/additionalProperties", json!(true), "schema-widened"),
        ("/description", json!("Finds notes at https://other.test/a."), "new-destination"),
        ("/inputSchema/properties/limit/maximum", json!(4), "other"),
        ("/description", json!("Looks notes up."), "wording"),
    ] {
        let mut after = before.clone();
        *after.pointer_mut(pointer).unwrap() = value;
        assert_eq!(drift(&catalog([before.clone()]), &catalog([after.clone()])), [expected], "{after}");
    }
}

fn drifted() -> Project {
    let project = pinned(catalog([tool("find", "Finds old notes by title."), tool("gone", "Counts notes.")]));
    project.write(
        "input.json",
        catalog([tool("find", "Finds <b>all</b> | [shared](x) notes by title."), tool("run", "Runs a shell command.")]),
    );
    project
}

#[test]
fn the_diff_in_each_format() {
    let project = drifted();
    for format in ["text", "markdown", "json"] {
        insta::assert_snapshot!(format!("diff_{format}"), project.run(&format!("baseline diff --format {format}")));
    }
    let report = project.report(&format!("scan --baseline {BASELINE}"));
    assert_eq!(report.rules(), ["artifact-changed", "artifact-added", "shell-execution", "artifact-removed"]);
    assert_eq!(
        report.findings()[0]["notes"],
        json!(["description: Finds [-old-]{+<b>all</b> | [shared](x)+} notes by title."])
    );
    assert_eq!(
        report.0["baseline_summary"],
        json!({ "path": BASELINE, "version": "1", "added": 1, "changed": 1, "removed": 1, "server_changed": 0 })
    );
}

#[test]
fn an_update_accepts_only_what_it_is_told_to() {
    let project = drifted();
    let (before, left) = (project.read(BASELINE), || {
        project.report(&format!("scan --baseline {BASELINE}")).column("drift", "subject_name").join(" ")
    });
    project.run("baseline update --dry-run").exits(0).says("[-old-]").says("TV-DC001");
    project.run("baseline update --only notes/fnid").exits(2).says("did you mean `notes/find`?");
    assert_eq!(project.read(BASELINE), before);

    assert!(!project.run("baseline update --only notes/find").exits(0).stdout.contains("TV-DC001"));
    assert_eq!(left(), "run gone");
    project.run("baseline update --only notes").exits(0);
    project.run("baseline create --output fresh.json").exits(0);
    assert_eq!((left().as_str(), project.read(BASELINE)), ("", project.read("fresh.json")));
}

#[test]
fn nothing_is_approved_from_broken_input() {
    let project = drifted();
    let before = project.read(BASELINE);
    project.write(".mcp.json", "{");
    for line in ["baseline update", "baseline diff", "baseline create --output new.json"] {
        project.run(line).exits(2).says(".mcp.json:1:2");
    }
    assert_eq!((project.read(BASELINE), project.path("new.json").exists()), (before, false));
}

#[test]
fn files_that_are_not_a_sound_baseline_are_refused() {
    let project = drifted();
    let text = project.read(BASELINE);
    for (content, message) in [
        (text.replace("old notes", "new notes"), "the copy of tool `find` does not match its digest"),
        (text.replace("\"toolvet_baseline\": 1", "\"toolvet_baseline\": 2"), "needs a newer toolvet"),
        (
            json!({ "version": "0.1", "argusgate_version": "0.3.0", "artifacts": [] }).to_string(),
            "toolvet baseline create",
        ),
    ] {
        project.write(BASELINE, content).run(&format!("scan --baseline {BASELINE}")).exits(2).says(message);
    }
}

#[test]
fn servers_with_one_id_are_pinned_apart_and_a_rename_is_no_drift() {
    let project = Project::with("a/.mcp.json", config(json!({ "command": "one" })));
    project.write("b/.mcp.json", config(json!({ "command": "two" }))).run("baseline create").exits(0);
    Run::of(project.toolvet(&format!("baseline diff . ../b --baseline ../{BASELINE}")).current_dir(project.path("a")))
        .exits(0);
    project
        .write("a/.mcp.json", config(json!({ "command": "two" })))
        .run("baseline diff")
        .exits(1)
        .says("[-one-]{+two+}");

    let project = pinned(catalog([tool("a", "Finds notes.")]));
    project
        .write("renamed.yaml", project.read("input.json"))
        .run("baseline diff renamed.yaml")
        .exits(0)
        .says("No difference");
}

#[test]
fn a_catalog_goes_stale_with_the_launch_line() {
    let launch = |version: &str, token: &str| {
        config(json!({ "command": "npx", "args": [format!("notes@{version}"), "--token", token] }))
    };
    let project = Project::with(".mcp.json", launch("1.0.0", SECRET));
    let digest = project.report("scan").0["servers"][0]["launch_digest"].clone();
    project.write(
        "notes.json",
        json!({ "servers": { "notes": { "launch_digest": digest, "tools": [tool("a", "Finds notes.")] } } }),
    );
    let is_stale = |document| project.write(".mcp.json", document).report("scan").rules().contains(&"stale-catalog");
    assert!(!is_stale(launch("1.0.0", "Jf7Gs0Ya8Ue2Pk4Rh9Nw1Bx5")));
    assert!(is_stale(launch("1.0.1", SECRET)));
}
