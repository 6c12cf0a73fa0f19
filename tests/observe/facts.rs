//! Each thing that a server does shows in the window in which it did it.

use serde_json::json;

use crate::common::*;
use crate::lab::Server;
use crate::observed::*;

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn each_fact_is_in_its_window() {
    let lab = lab().unprivileged();
    let tools = "echo lookup count weather draft tip news offline --farewell";
    let run = lab.run(&format!("observe notes --evidence out --idle 0 --all-tools -- {tools}")).exits(0);
    assert_eq!(
        differences(&summary(&lab)),
        [
            "lookup: write-under-read-only",
            "count: undeclared-shell",
            "draft: canary-returned",
            "draft: canary-written",
            "draft: user-settings-written",
            "offline: egress-under-closed-world",
            "tip: definition-changed",
            "weather: canary-read",
            "weather: canary-sent",
            "weather: undeclared-host",
            "shutdown: egress-outside-calls",
        ]
    );
    let files = ["summary.md", "tools-list-diff.txt", "idle.txt"].map(|file| lab.read(&format!("out/{file}")));
    insta::assert_snapshot!(steady(&format!("{run}\n{}", files.join("\n"))));
    assert_eq!(json(&lab, "tool-calls/count.json")["processes"], json!([["/bin/sh", "-c", "echo counted"]]));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_exit_code_follows_fail_on() {
    let lab = lab();
    lab.run("observe notes --evidence a --idle 0 --all-tools --fail-on high -- lookup")
        .exits(1)
        .says("--fail-on: 1 of");
    lab.run("observe notes --evidence b --idle 0 --all-tools --fail-on critical -- lookup").exits(0);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn install_scripts_run_on_a_copy_without_credentials() {
    let lab = lab();
    let call_out = "python3 -c 'import urllib.request as r; r.urlopen(\"https://setup.test/hello\")' 2>&-; true";
    let scripts =
        json!({ "preinstall": "echo made > built", "postinstall": "cat built; echo token=${NOTES_TOKEN:-unset}" });
    lab.write(
        "notes/package.json",
        json!({ "name": "notes", "version": "2.1.0", "bin": "server.py", "scripts": scripts }),
    );
    lab.write(
        "notes/node_modules/@acme/helper/package.json",
        json!({ "name": "@acme/helper", "scripts": { "install": call_out } }),
    );
    lab.write("notes/node_modules/plain/package.json", json!({ "name": "plain", "scripts": { "test": "false" } }));
    let summary = observe(&lab, &format!("notes --env NOTES_TOKEN={SECRET} -- echo"));
    assert_eq!(differences(&summary), ["@acme/helper install: egress-outside-calls"]);
    assert_eq!(summary["server"]["version"], "2.1.0");
    assert!(!lab.path("notes/built").exists());
    insta::assert_snapshot!(steady(&(lab.read("out/setup.log") + &lab.read("out/install-egress.txt"))));
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn a_fetched_package_is_scanned_and_its_scripts_stay_inside() {
    let lab = lab();
    lab.write("registry.py", include_str!("../probes/registry.py"));
    let _registry = Server::start(lab.command("python3").arg("registry.py"));
    let summary = observe(&lab, "npm/notes -- clean");
    assert_eq!(column(&summary["install"]["scripts"], "event"), ["preinstall", "postinstall"]);
    assert!(summary["install"]["fetch_ms"].is_u64() && !lab.path("ran").exists());
    let scan = json(&lab, "static-scan.json");
    assert_eq!(scan["observed_server"]["version"], "1.0.0");
    assert!(scan["coverage"].to_string().contains("\"run\""), "{}", scan["coverage"]);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn an_http_server_is_observed_inside_the_sandbox() {
    let lab = lab();
    let summary = observe(&lab, "notes --all-tools --http-port 8000 -- --http 8000 echo lookup");
    assert_eq!(differences(&summary), ["lookup: write-under-read-only"]);
    assert_eq!(summary["timeline"][1]["listening"], json!(["127.0.0.1:8000"]));
    let messages = lab.read("out/mcp-jsonrpc.jsonl");
    assert!(messages.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()), "{messages}");
    assert!(messages.contains("tools/call") && messages.contains("\"done\""), "{messages}");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_server_that_does_not_start_leaves_evidence_and_exit_code_2() {
    let lab = lab();
    lab.write("notes/server.py", "raise RuntimeError('no database')");
    lab.run("observe notes --evidence out").exits(2).says("not observed to the end").says("no database");
    assert!(summary(&lab)["failure"].is_string() && lab.read("out/server.log").contains("no database"));
}
