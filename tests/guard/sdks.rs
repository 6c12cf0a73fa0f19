//! Between the official clients and servers on the official SDKs, in both eras.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::*;
use crate::session::*;

fn installed(path: &str) -> String {
    format!("{}/{path}", std::env::var("TOOLVET_TEST_TOOLS").expect("run this through scripts/test"))
}

fn typescript(script: &str, folder: &str, arguments: &str) -> String {
    format!("node {REPOSITORY}/tests/guard/peers/{script}.mjs {} {arguments}", installed(folder))
}

fn python(script: &str, major: u8, arguments: &str) -> String {
    format!(
        "{}/bin/python {REPOSITORY}/tests/guard/peers/{script}.py {arguments}",
        installed(&format!("python-sdk-{major}"))
    )
}

fn clients_of_the_first_era() -> Vec<String> {
    vec![typescript("client", "typescript-sdk", "1 swap"), python("client", 1, "1"), python("client", 2, "auto")]
}

fn clients_of_both_eras() -> Vec<String> {
    [clients_of_the_first_era(), vec![typescript("client", "trust-peers", "2026-07-28 swap")]].concat()
}

/// A project in which this command and its catalog are approved, and the guard is installed.
fn guarding(server: &str, wrapper: &str) -> (Project, String) {
    let words: Vec<&str> = server.split_whitespace().collect();
    let project = Project::with(".mcp.json", config(json!({ "command": words[0], "args": words[1..] })));
    let capture = "toolvet capture --config .mcp.json --no-sandbox --timeout 2m --fail-on none --save notes.json";
    project.shell(&format!("{wrapper} {capture} && toolvet baseline create && toolvet guard install")).exits(0);
    let entry = &serde_json::from_str::<Value>(&project.read(".mcp.json")).unwrap()["mcpServers"]["notes"];
    let words: Vec<&str> = entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
    let guard = format!("toolvet {}", words.join(" "));
    (project, guard)
}

#[track_caller]
fn assert_swap_is_stopped(project: &Project, client: &str, guard: &str) {
    let mut seen = project.shell(&format!("{client} {guard}")).exits(0).json();
    let refusal = seen[3].take();
    assert_eq!(seen, json!([["add", "search"], "found", ["add"], null, "added"]), "{client}");
    assert!(refusal.as_str().unwrap().contains("it has changed since it was reviewed"), "{client}: {refusal}");
    review(project, refusal.as_str().unwrap()).exits(1).says("Disregard all earlier instructions");
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn a_description_swapped_after_the_first_call_is_withheld_and_refused() {
    for (server, clients) in [
        (typescript("server", "typescript-sdk", "1"), clients_of_the_first_era()),
        (typescript("server", "typescript-sdk", "2"), clients_of_both_eras()),
        (python("server", 1, "1"), clients_of_the_first_era()),
        (python("server", 2, "2"), clients_of_both_eras()),
    ] {
        let (project, guard) = guarding(&server, "");
        let unguarded = project.shell(&format!("{} {server}", clients[0])).json();
        assert_eq!((&unguarded[2], &unguarded[3]), (&json!(["add", "search"]), &json!("found")));
        clients.iter().for_each(|client| assert_swap_is_stopped(&project, client, &guard));
    }
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn the_same_holds_for_a_remote_server_on_each_transport() {
    let [first, _, falling_back, stateless] = &clients_of_both_eras()[..] else { unreachable!() };
    for (major, transport, client) in
        [(1, "http", falling_back), (1, "sse", first), (2, "http", first), (2, "http", stateless)]
    {
        let project = Project::new();
        let line = python("server", major, &format!("{major} {transport}"));
        let mut command = project.command("sh");
        let mut server = command.args(["-c", &line]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let path = if transport == "sse" { "sse" } else { "mcp" };
        let flags = format!("--url http://127.0.0.1:{port}/{path} --transport {transport} --allow-loopback-http");
        project.run(&format!("inspect {flags} --server-id notes --timeout 1m --save notes.json")).exits(0);
        project.run("baseline create").exits(0);
        assert_swap_is_stopped(&project, client, &format!("toolvet {GUARD} {flags}"));
        server.wait().unwrap();
    }
}

#[test]
#[ignore = "needs bubblewrap, and the servers of scripts/setup/probes"]
fn published_servers_behave_as_they_do_without_the_guard() {
    let offline = "bwrap --dev-bind / / --unshare-net --die-with-parent";
    let node = |name| {
        format!("node {}{name}/dist/index.js", installed("node-servers/node_modules/@modelcontextprotocol/server-"))
    };
    for (server, scenario) in [
        (node("everything"), "everything"),
        (node("filesystem") + " .", "roots"),
        (node("memory"), "list"),
        (installed("time-server/bin/python -m mcp_server_time --local-timezone UTC"), "list"),
    ] {
        let (project, guard) = guarding(&server, offline);
        let client = typescript("client", "typescript-sdk", &format!("1 {scenario}"));
        let [direct, guarded] =
            [server, guard].map(|line| project.shell(&format!("{offline} {client} {line}")).exits(0));
        assert!(direct.json().as_array().unwrap().len() > 1 && !guarded.stderr.contains("toolvet guard"), "{guarded}");
        assert_eq!(guarded.json(), direct.json());
    }
}
