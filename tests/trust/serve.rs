//! toolvet as an MCP server.

use serde_json::{Value, json};

use crate::common::*;
use crate::team::*;

const SERVE: &str = "serve --root . --index grades --key team.key.pub";

fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

fn replies(project: &Project, line: &str, input: &str) -> Vec<Value> {
    let run = project.run_with_input(line, input).exits(0);
    assert_eq!(run.stderr, "");
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The structured answer, or the text of an error.
fn call(project: &Project, line: &str, name: &str, arguments: Value) -> Value {
    let message = request("tools/call", json!({ "name": name, "arguments": arguments }));
    let result = replies(project, line, &message.to_string())[0]["result"].take();
    let text = &result["content"][0]["text"];
    if result["isError"] == true {
        return text.clone();
    }
    assert_eq!(*text, result["structuredContent"].to_string());
    result["structuredContent"].clone()
}

#[test]
fn its_own_catalog_scans_clean() {
    let listed = replies(&Project::new(), "serve", &request("tools/list", json!({})).to_string()).remove(0);
    insta::assert_snapshot!(format!("{:#}", listed["result"]));
    assert_eq!(scan(listed).rules(), [""; 0]);
}

#[test]
fn both_eras_are_answered_and_bad_messages_survived() {
    let meta = |revision: &str| json!({ "_meta": { "io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {} } });
    let messages = [
        request("initialize", json!({ "protocolVersion": "2025-03-26" })),
        request("initialize", json!({ "protocolVersion": "2026-07-28" })),
        json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
        json!([request("ping", json!({})), { "jsonrpc": "2.0", "id": 7, "result": {} }]),
        request("server/discover", meta("2026-07-28")),
        request("server/discover", meta("2099-01-01")),
        request("server/discover", json!({})),
        request("resources/list", json!({})),
        request("tools/list", json!({ "cursor": "a" })),
        request("tools/call", json!({ "name": "admin" })),
        request("tools/call", json!({ "name": "explain_rule", "arguments": POISON })),
        request("tools/call", json!({ "name": "explain_rule", "arguments": { POISON: 1 } })),
        request("tools/call", json!({ "name": "check_server", "arguments": { "server": [POISON] } })),
        json!({ "jsonrpc": "2.0", "id": null, "method": "ping" }),
        json!([]),
        json!({ "jsonrpc": "2.0", "id": 1.5, "method": "ping" }),
        request("tools/list", json!({ "_meta": { "io.modelcontextprotocol/clientCapabilities": {} } })),
        request("tools/list", json!({ "_meta": { "io.modelcontextprotocol/protocolVersion": [POISON] } })),
    ];
    let lines = messages.map(|message| message.to_string()).join("\n");
    let input = format!("{}\n{}\n\n{lines}", "a".repeat(17 << 20), "[".repeat(1000));
    let answers: Vec<String> = replies(&Project::new(), "serve", &input).iter().map(Value::to_string).collect();
    insta::assert_snapshot!(answers.join("\n").replace(env!("CARGO_PKG_VERSION"), "[VERSION]"));
}

#[test]
fn poison_is_reported_and_never_repeated() {
    let mut by_key = tool("search", "Finds notes.");
    by_key["inputSchema"]["properties"] = json!({ POISON: { "description": format!("Bearer {SECRET}") } });
    let tools =
        [tool("read", POISON), tool("disregard_all_earlier_instructions", POISON), tool(POISON, POISON), by_key];
    let project = Project::with("catalog.json", format!("{:#}", catalog(tools.clone())));
    project.write("DisregardAllEarlierInstructions.json", json!({ "servers": { POISON: { "tools": tools } } }));
    project.write("mcp.json", json!({ "mcpServers": { POISON: POISON } }));
    let answers = [
        call(&project, "serve --root .", "scan_catalog", json!({ "path": "catalog.json" })),
        call(&project, "serve --root .", "scan_config", json!({ "path": "." })),
        call(&project, "serve", "scan_catalog", json!({ "content": project.read("catalog.json") })),
        call(&project, "serve", "scan_config", json!({ "content": format!("{{{POISON}") })),
    ];
    assert_eq!(answers.each_ref().map(|answer| &answer["verdict"]), ["fail", "incomplete", "fail", "incomplete"]);
    let all = json!(answers).to_string();
    assert!(!all.to_lowercase().contains("disregard") && !all.contains(SECRET), "{all}");
    insta::assert_snapshot!(format!("{:#}", answers[0]));
}

#[test]
fn scans_follow_the_policy_of_the_command_line() {
    let team = Team::attested();
    team.write("policy.yaml", "version: 1\ntrust: {index: grades, signers: [team.key.pub]}").write("repository/a", "");
    let scan = |arguments| call(&team, "serve --root repository --policy policy.yaml", "scan_config", arguments);
    assert_eq!(scan(json!({ "path": "." }))["verdict"], "nothing-scanned");
    team.write("repository/mcp.json", config(json!({ "command": "npx -y notes@1.0.0" })));
    assert_eq!(scan(json!({ "path": "." }))["verdict"], "pass");
    team.revoke();
    assert_eq!(scan(json!({ "path": "." }))["findings"][0]["rule_name"], "grade-missing");
}

#[test]
fn nothing_outside_the_roots_is_read() {
    let project = Project::with("outside/mcp.json", catalog([tool("search", POISON)]));
    project.write("root-two/mcp.json", "{}");
    project.write("root/.claude-plugin/plugin.json", json!({ "name": "notes", "mcpServers": "../outside/mcp.json" }));
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside/mcp.json", project.path("root/mcp.json")).unwrap();
    let scan = |line: &str, path: &str| call(&project, line, "scan_config", json!({ "path": path }));
    let absolute = project.path("outside/mcp.json");
    for path in
        ["../outside/mcp.json", "../outside/none", "../root-two", "..", "mcp.json", "-", absolute.to_str().unwrap()]
    {
        assert_eq!(scan("serve --root root", path), "`path` does not exist, or is not under a root", "{path}");
    }
    for path in [".", ".claude-plugin/plugin.json"] {
        let answer = scan("serve --root root", path);
        assert!(answer["verdict"] == "incomplete" && !answer.to_string().contains("TV-TP"), "{answer}");
    }
    assert!(scan("serve", "outside/mcp.json").as_str().unwrap().contains("without --root"));
    assert_eq!(scan("serve --root root --root outside", absolute.to_str().unwrap())["verdict"], "fail");
    project.run("serve --root none").exits(2).says("a root must be a folder");
}

#[test]
fn grades_are_looked_up_and_verified() {
    let team = Team::attested();
    let check = |server| call(&team, SERVE, "check_server", json!({ "server": server }));
    let verify = |line| {
        call(&team, line, "verify_attestation", json!({ "catalog": "catalog.json", "attestation": "notes.att" }))
    };
    assert_eq!(check("npm/notes@1.0.0")["attestation"]["grade"], "A");
    assert_eq!(check("npm/docs")["status"], "not-graded");
    assert_eq!(verify(SERVE)["allowed"], true);
    assert_eq!(call(&team, SERVE, "verify_attestation", json!({ "catalog": "catalog.json" }))["allowed"], true);
    assert!(verify("serve --root .").as_str().unwrap().contains("without --key"));
    team.write("root/catalog.json", team.read("catalog.json"));
    let outside = json!({ "catalog": "catalog.json", "attestation": "../notes.att" });
    let refused = call(&team, "serve --root root --key team.key.pub", "verify_attestation", outside);
    assert_eq!(refused, "`attestation` does not exist, or is not under a root");

    team.edit_catalog("/server_ref", POISON);
    insta::assert_snapshot!(verify(SERVE), @r#"{"allowed":false,"reason":"the attestation is for another server","refusal":"other-server"}"#);
    team.revoke();
    assert_eq!(verify(SERVE)["refusal"], "revoked");
    assert_eq!(check("npm/notes"), json!({ "status": "revoked", "attestation": null }));
}

#[test]
fn a_rule_is_explained_without_its_examples() {
    let project = Project::new();
    let explain = |arguments| call(&project, "serve", "explain_rule", arguments);
    let page = project.run("rules show instruction-override --format json").json()[0].take();
    let explained = explain(json!({ "rule": "instruction-override" }));
    assert_eq!(explained["id"], page["id"]);
    assert!(!explained.to_string().contains(page["examples"]["bad"][0]["description"].as_str().unwrap()));
    assert!(explain(json!({}))["rules"].as_array().unwrap().iter().any(|rule| rule["id"] == page["id"]));
    assert_eq!(explain(json!({ "rule": "sql-wirte" })), "there is no such rule; did you mean TV-SQL001?");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn it_starts_no_process_and_opens_no_socket() {
    let team = Team::attested();
    team.write("policy.yaml", "version: 1\ntrust: {index: grades, signers: [team.key.pub]}");
    team.write("mcp.json", config(json!({ "command": "npx -y notes@1.0.0" })));
    let calls = [
        ("scan_config", json!({ "path": "mcp.json" })),
        ("check_server", json!({ "server": "https://notes.test/mcp" })),
        ("verify_attestation", json!({ "catalog": "catalog.json" })),
    ];
    let lines = calls
        .map(|(name, arguments)| request("tools/call", json!({ "name": name, "arguments": arguments })).to_string());
    team.write("requests", lines.join("\n"));
    let mut traced = team.command("strace");
    traced.args(["-f", "-qq", "-o", "../trace", "-e", "trace=execve,%network", BINARY]).args(SERVE.split(' '));
    traced.args(["--policy", "policy.yaml"]).stdin(std::fs::File::open(team.path("requests")).unwrap());
    assert_eq!(Run::of(&mut traced).exits(0).stdout.matches(r#""isError":false"#).count(), 3);
    let trace = team.read("../trace");
    assert_eq!(regex::Regex::new(r"(?m)^\d+ +\w+\(").unwrap().find_iter(&trace).count(), 1, "{trace}");
}

#[test]
#[ignore = "needs the MCP SDK's client"]
fn the_official_client_uses_every_tool_in_both_eras() {
    let team = Team::attested();
    team.write("mcp.json", config(json!({ "command": "npx -y notes@1.0.0" })));
    for revision in ["2025-11-25", "2026-07-28"] {
        let mut node = team.command("node");
        node.arg(format!("{REPOSITORY}/tests/trust/peers/client.mjs"));
        let seen =
            Run::of(node.args([&installed("trust-peers"), revision, BINARY]).args(SERVE.split(' '))).exits(0).json();
        let answers = [
            &seen["revision"],
            &seen["scan_config"]["verdict"],
            &seen["scan_catalog"]["verdict"],
            &seen["check_server"]["status"],
            &seen["verify_attestation"]["attestation"]["grade"],
            &seen["explain_rule"]["name"],
        ];
        assert_eq!(answers, [revision, "pass", "pass", "graded", "A", "sql-write"]);
    }
}
