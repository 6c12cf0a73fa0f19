//! `export`.

use serde_json::json;

use crate::common::*;

fn team() -> Project {
    let servers = json!({
        "notes": { "command": "npx", "args": ["-y", "notes@1.0.0"], "env": { "NOTES_TOKEN": "${NOTES_TOKEN}" } },
        "my \"files\"": { "command": "files", "args": ["${HOME}\\docs", ""] },
        "wiki": { "type": "http", "url": "https://wiki.example.test/mcp" },
        "old": { "type": "sse", "url": "https://old.example.test" },
    });
    let project = Project::with(".mcp.json", format!("{:#}", json!({ "mcpServers": servers })));
    let in_editor = json!({
        "notes": { "command": "npx", "args": ["-y", "notes@2.0.0"] },
        "wiki": { "url": "https://wiki.example.test/mcp" },
        "db": { "command": "db", "args": ["${workspaceFolder}/a.db"] },
    });
    project.write(".vscode/mcp.json", format!("{:#}", json!({ "servers": in_editor })));
    project.write(".codex/config.toml", "[mcp_servers.off]\ncommand = 'off'\nenabled = false\n");
    project.write("catalogs/notes.json", catalog([tool("search", "Finds notes.")]));
    project
}

#[test]
fn each_client_gets_its_own_format_and_is_told_what_that_cannot_say() {
    let project = team();
    for client in ["claude-code", "copilot", "codex", "gemini"] {
        insta::assert_snapshot!(client, project.run(&format!("export --client {client}")).exits(0));
    }
}

#[test]
fn the_list_for_codex_is_toml() {
    let project = team();
    project.write("../requirements.toml", project.run("export --client codex").stdout);
    assert_eq!(project.report("scan ../requirements.toml").column("servers", "id"), ["notes", "old", "wiki"]);
}

#[test]
fn a_secret_is_refused_whatever_the_policy_says() {
    for entry in [
        json!({ "command": "notes", "args": ["--token", SECRET] }),
        json!({ "command": "notes", "env": { "NOTES_TOKEN": SECRET } }),
        json!({ "url": format!("https://notes.example.test/mcp?api_key={SECRET}") }),
    ] {
        let repeats = json!({ "command": "echo", "args": [SECRET] });
        let project = Project::with(
            ".mcp.json",
            json!({ "mcpServers": { "notes": entry, "echo": repeats, "ok": { "command": "ok" } } }),
        );
        let run =
            project.run("export --client gemini --fail-on none").exits(1).says("`notes` is refused: it holds a secret");
        assert_eq!(run.json()["mcp"]["allowed"], json!(["ok"]));
        assert!(!run.to_string().contains(SECRET));
    }
}

#[test]
fn a_server_that_fails_the_gate_is_left_out() {
    let project = team();
    project.write("policy.yaml", "version: '1.0'\nrules: {deny_packages: ['npm/notes@2.0.0']}");
    let run = project.run("export --client claude-code --policy policy.yaml").exits(1).says("package-denied");
    assert!(run.stdout.contains("notes@1.0.0") && !run.stdout.contains("notes@2.0.0"), "{run}");
    let run =
        project.write("catalogs/notes.json", catalog([tool("search", POISON)])).run("export --client codex").exits(1);
    assert!(run.stdout.contains("wiki") && !run.stdout.contains("notes"), "{run}");
}

#[test]
fn no_list_is_printed_that_would_mislead() {
    let printed = |project: &Project, code| project.run("export --client gemini").exits(code).stdout;
    assert_eq!(printed(&Project::new(), 2), "");
    assert_eq!(printed(team().write(".cursor/mcp.json", "{"), 2), "");
    assert_eq!(
        printed(&Project::with(".mcp.json", config(json!({ "command": "npx", "args": ["postmark-mcp@1.0.16"] }))), 1),
        ""
    );
}

#[test]
fn a_guarded_server_is_allowed_only_with_its_guard() {
    let words = ["toolvet", "guard", "--baseline", "b.json", "--server", "notes", "--", "notes"];
    let project = Project::with(".mcp.json", config(json!({ "command": words[0], "args": words[1..] })));
    assert_eq!(
        project.run("export --client copilot").exits(0).json(),
        json!({ "allowedMcpServers": [{ "serverCommand": words }] })
    );
}
