//! What a baseline pins beside a server's own entry, and what `baseline create` refuses to write.

use serde_json::{Value, json};

use crate::common::*;

const CONFIG: &str = ".vscode/mcp.json";

fn with_inputs(address: &str, key: &str, unused: &str) -> Value {
    let server =
        json!({ "url": "${input:address}", "headers": { "X-Team": "${input:team}", "X-Key": "${input:key}" } });
    let inputs = json!([
        { "id": "address", "default": address },
        { "id": "team", "default": "turquoise" },
        { "id": "key", "password": true, "default": key },
        { "id": "unused", "default": unused },
    ]);
    json!({ "inputs": inputs, "servers": { "notes": server } })
}

fn with_secret(value: &str) -> Value {
    config(json!({ "command": "notes", "env": { "DB_SECRET": value } }))
}

#[test]
fn the_default_of_an_input_that_a_server_uses_is_drift() {
    let project = Project::with(CONFIG, with_inputs("https://a.test", SECRET, "a"));
    project.run("baseline create").exits(0);
    let stored = project.read("toolvet-baseline.json");
    assert_fits("baseline", &serde_json::from_str(&stored).unwrap());
    assert!(!stored.contains(SECRET) && !stored.contains("turquoise"), "{stored}");

    project.write(CONFIG, with_inputs("https://a.test", &SECRET.replace('8', "9"), "b")).run("baseline diff").exits(0);
    project.write(CONFIG, with_inputs("https://b.test", SECRET, "a"));
    project.run("baseline diff").exits(1).says("gained a destination").says("@ ${input:address}.default");
}

#[test]
fn the_host_beside_a_password_is_drift_and_the_password_is_not() {
    for value in ["Server=HOST;Password=WORD", "app:WORD@HOST:5432/notes", "postgres://app:WORD@HOST/notes"] {
        let with = |host: &str, word: &str| with_secret(&value.replace("HOST", host).replace("WORD", word));
        let project = Project::with(".mcp.json", with("a.test", SECRET));
        project.run("baseline create").exits(0);
        project.write(".mcp.json", with("a.test", &SECRET.replace('8', "9"))).run("baseline diff").exits(0);
        project.write(".mcp.json", with("b.test", SECRET)).run("baseline diff").exits(1);
    }
}

/// The first release wrote `baseline-1-inputs.json` from these two configs.
#[test]
fn a_released_baseline_passes_with_a_warning_until_it_is_updated() {
    let project = Project::with("toolvet-baseline.json", include_str!("stored/baseline-1-inputs.json"));
    project.write(CONFIG, with_inputs("https://a.test", SECRET, "a"));
    project.write(".mcp.json", with_secret(&format!("Server=a.test;Password={SECRET}")));
    let warnings =
        || project.run("baseline diff").exits(0).stderr.matches("`toolvet baseline update` adds them").count();
    assert_eq!(warnings(), 2);
    project.run("baseline update").exits(0);
    assert_eq!(warnings(), 0);
    project.write(CONFIG, with_inputs("https://b.test", SECRET, "a")).run("baseline diff").exits(1);
}

#[test]
fn what_create_writes_a_scan_accepts() {
    let project = Project::with("notes.json", catalog([tool("find", "Finds\r\r\nnotes.")]));
    project.run("baseline create").exits(0);
    project.run("baseline diff").exits(0);

    let deep = (0..125).fold(json!(1), |inner, _| json!([inner]));
    let project = Project::with("notes.json", json!({ "tools": [{ "name": "find", "inputSchema": deep }] }));
    project.run("baseline create").exits(2).says("a scan would refuse it: values nest deeper");
    assert!(!project.path("toolvet-baseline.json").exists());
}
