//! What the guard checks before it starts anything.

use serde_json::{Value, json};

use crate::common::*;
use crate::session::*;

fn launch(project: &Project, words: &[&str]) -> Run {
    Run::of(project.toolvet(&format!("{GUARD} --")).args(words))
}

fn approving_arguments(arguments: Value) -> Project {
    approving(json!({ "command": "true", "args": arguments }), offers())
}

#[test]
fn with_no_readable_baseline_nothing_is_started() {
    let project = running("touch started");
    let good = project.read("toolvet-baseline.json");
    for (text, cause) in [(good.replace("Finds", "Sends"), "does not match its digest"), ("{".into(), "invalid JSON")] {
        project.write("toolvet-baseline.json", text);
        project.run(&format!("{GUARD} --mode report -- sh server.sh")).exits(2).says(cause);
    }
    project.run("guard --baseline absent.json --server notes -- sh server.sh").exits(2).says("baseline create");
    project.write("toolvet-baseline.json", good).write("policy.yaml", "version: 9");
    project.run(&format!("{GUARD} --policy policy.yaml -- sh server.sh")).exits(2);
    project.run(&format!("{GUARD} --log toolvet-baseline.json -- sh server.sh")).exits(2);
    project
        .run("guard --baseline toolvet-baseline.json --server note -- sh server.sh")
        .exits(2)
        .says("did you mean `notes`?");
    assert!(!project.path("started").exists());
}

#[test]
fn another_launch_is_refused_and_can_be_reviewed() {
    let project = running("touch started");
    let run = launch(&project, &["sh", "server.sh", "--token", SECRET]).exits(2);
    assert!(run.stdout.is_empty() && !project.path("started").exists());
    insta::assert_snapshot!(review(&project, &run.stderr));
    project.run(&format!("{GUARD} --mode report -- sh server.sh more")).exits(0).says("would refuse launch");
    assert!(project.path("started").exists());
}

#[test]
fn a_variable_may_be_filled_in_and_a_credential_replaced() {
    let project = approving_arguments(json!(["${HOME}/notes", "--token", SECRET, "-e", "KEY=${input:key}", "", 8080]));
    let words = ["true", "/home/ada/notes", "--token", "Zr9Tb4Xn7Lc3Vd6Hu8Kq2Wm5", "-e", "KEY=abc", "", "8080"];
    launch(&project, &words).exits(0);
    for (at, other) in [(0, "false"), (1, "/home/ada/keys"), (2, "--key"), (5, "OTHER=abc"), (6, "a"), (7, "80")] {
        let mut changed = words;
        changed[at] = other;
        launch(&project, &changed).exits(2);
    }
    launch(&project, &words[..7]).exits(2);
}

#[test]
fn a_launch_is_known_in_each_clients_spelling() {
    for entry in [
        json!({ "command": ["true", "a"] }),
        json!({ "cmd": "true", "args": ["a"] }),
        json!({ "command": { "path": "true", "args": ["a"] } }),
        json!({ "command": "true a" }),
    ] {
        let project = approving(entry, offers());
        launch(&project, &["true", "a"]).exits(0);
        launch(&project, &["true", "b"]).exits(2);
    }
}

#[test]
fn a_catalog_alone_approves_the_launch_that_it_was_taken_from() {
    let project =
        Project::with("notes.json", json!({ "servers": { "notes": { "server_ref": "true a", "tools": [] } } }));
    project.run("baseline create notes.json").exits(0);
    launch(&project, &["true", "a"]).exits(0);
    launch(&project, &["true", "b"]).exits(2);
}

#[test]
fn the_policy_can_deny_a_launch_that_the_baseline_has() {
    let project = running("touch started");
    project.write("policy.yaml", "version: '1.0'\nrules: {deny_servers: [notes]}");
    let run =
        project.run(&format!("{GUARD} --policy policy.yaml -- sh server.sh")).exits(2).says("the policy denies it");
    review(&project, &run.stderr).exits(1).says("The policy denies this server");
    assert!(!project.path("started").exists());
}

#[test]
fn a_program_that_is_missing_is_named() {
    let project = approving(json!({ "command": "./absent" }), offers());
    launch(&project, &["./absent"]).exits(2).says("./absent: the server cannot be started: no such file");
}
