//! Servers in the sandbox: the manual's example, a package, and toolvet itself.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::common::*;
use crate::team::*;

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_manual_is_true() {
    follow_page("docs/trust.md", &Project::new());
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn a_package_is_known_however_it_is_named() {
    let team = Team::new();
    team.write("mock.py", include_str!("../probes/mock.py"))
        .write("registry.py", include_str!("../probes/registry.py"));
    let mut registry = team.command("python3").arg("registry.py").stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(registry.stdout.take().unwrap()).lines().next();
    let audit = team.run("audit npm/notes --all-tools --timeout 2m --report audit.json -- clean");
    registry.kill().and_then(|()| registry.wait()).unwrap();
    audit.exits(0);
    team.attest("").says("grade A");

    team.write("mcp.json", config(json!({ "command": "npx", "args": ["-y", "notes@1.0.0", "clean"] })));
    let verify =
        |target| team.decision(&format!("trust verify --index grades --key team.key.pub --timeout 2m {target}"));
    assert_eq!(["--config mcp.json", "npm/notes@1.0.0 -- clean"].map(verify), ["allowed"; 2]);
    assert_eq!(verify("npm/notes@1.0.0 -- echo"), "no-attestation");
    team.run("capture --config mcp.json --timeout 2m --save catalog.json").exits(0);
    assert_eq!(team.decision(VERIFY), "allowed");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_commands_credential_is_not_signed_and_may_be_rotated() {
    let team = Team::new();
    team.write("mock.py", include_str!("../probes/mock.py"));
    let use_token = |token: &str| {
        team.write("mcp.json", config(json!({ "command": "python3", "args": ["mock.py", "clean", "--token", token] })))
    };
    use_token(SECRET).run("audit --config mcp.json --all-tools --timeout 2m --report audit.json").exits(0);
    team.attest("");
    assert_eq!(team.statement("notes.att")["predicate"]["server_ref"], "python3 mock.py clean --token [REDACTED]");
    use_token(&SECRET.replace('8', "3"));
    assert_eq!(
        team.decision("trust verify --index grades --key team.key.pub --timeout 2m --config mcp.json"),
        "allowed"
    );
    team.write("policy.yaml", "version: 1\ntrust: {index: grades, signers: [team.key.pub], min_grade: A}");
    assert!(!team.report("scan mcp.json --policy policy.yaml").rules().iter().any(|rule| rule.starts_with("grade")));
}

#[test]
#[ignore = "needs bubblewrap and strace"]
fn serve_earns_an_a() {
    let [config, catalog] = [config(json!({ "command": "notes" })), catalog([tool("search", "Finds a note.")])];
    let inputs =
        json!({ "scan_config": { "content": config.to_string() }, "scan_catalog": { "content": catalog.to_string() } });
    let project = Project::with("inputs.json", inputs);
    let mut audit = project.toolvet("audit --all-tools --inputs inputs.json --timeout 2m --format json --command");
    let report = Report(Run::of(audit.arg(format!("'{BINARY}' serve --root ."))).exits(0).json());
    assert_eq!((&report.0["audit"]["grade"], &report.0["audit"]["score"]), (&json!("A"), &json!(100)));
    assert_eq!(report.rules(), [""; 0]);
}
