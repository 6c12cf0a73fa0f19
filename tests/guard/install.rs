//! `guard install` and `guard uninstall`.

use serde_json::{Value, json};

use crate::common::*;
use crate::session::*;

const CONFIGS: [(&str, &str); 7] = [
    (
        ".mcp.json",
        r#"{
  "mcpServers": {
    "notes": { "command": "npx", "args": ["-y", "notes@1.0.0"], "env": { "NOTES_TOKEN": "${NOTES_TOKEN}" } },
    "bare": { "command": "notes" },
    "empty": { "command": "notes", "args": [] },
    "wiki": {
      "type": "http",
      "url": "https://wiki.example.test/mcp?a=1&b=2",
      "headers": {
        "Authorization": "Bearer ${WIKI_TOKEN}",
        "X-Team": "blue"
      }
    }
  }
}
"#,
    ),
    (
        ".vscode/mcp.json",
        "\u{feff}{\r\n\t// Ours\r\n\t\"servers\": {\r\n\t\t\"notes\": {\r\n\t\t\t\"command\": \"uvx\", // pinned\r\n\
         \t\t\t\"args\": [\r\n\t\t\t\t\"notes==1.0\", // see the wiki\r\n\t\t\t],\r\n\t\t},\r\n\t},\r\n}\r\n",
    ),
    (
        ".codex/config.toml",
        "# Ours\n[mcp_servers.notes]\ncommand = \"npx\" # pinned\nargs = ['-y', 'notes@1.0.0']\n\n[mcp_servers.wiki]\nurl = \"https://wiki.example.test/mcp\"\n",
    ),
    (
        ".continue/mcpServers/notes.yaml",
        "mcpServers:\n  - name: notes # ours\n    command: \"npx\"\n    args:\n      - notes@1.0.0\n",
    ),
    (".gemini/settings.json", r#"{"mcpServers": {"wiki": {"httpUrl": "http://localhost:3000/mcp"}}}"#),
    (".zed/settings.json", r#"{"context_servers": {"notes": {"command": {"path": "notes", "args": ["--stdio"]}}}}"#),
    (
        "opencode.json",
        r#"{"mcp": {"notes": {"type": "local", "command": ["npx", "notes@1.0.0"]}, "wiki": {"type": "remote", "url": "https://wiki.example.test/sse"}}}"#,
    ),
];

fn reviewed(name: &str, text: &str) -> Project {
    let project = Project::with(name, text);
    let catalogs = ["notes", "bare", "empty", "wiki"].map(|id| (id.to_owned(), json!({ "tools": [search()] })));
    project.write("catalogs/all.json", json!({ "servers": serde_json::Map::from_iter(catalogs) }));
    project.run("baseline create").exits(0);
    project
}

#[test]
fn installing_is_no_drift_and_can_be_undone() {
    let mut shown = String::new();
    for (name, text) in CONFIGS {
        let project = reviewed(name, text);
        let found = || {
            let report = project.report("scan --baseline toolvet-baseline.json");
            let servers = ["launch_digest", "transport"].map(|field| report.column("servers", field).join(" "));
            (report.rules().join(" "), servers)
        };
        let before = found();
        project.run("guard install --dry-run").exits(0).says("Dry run: would guard");
        assert_eq!(project.read(name), text);

        project.run("guard install").exits(0);
        shown += &format!("--- {name}\n{}\n", project.read(name).replace('\r', "␍"));
        assert_eq!(found(), before, "{name}");
        project.write("../policy.yaml", "version: '1.1'\ndefaults: {require_guard: toolvet-baseline.json}");
        assert!(!project.report("scan --policy ../policy.yaml").rules().contains(&"guard-missing"), "{name}");
        project.run("guard install").exits(0).says("There is nothing to guard");
        project.run("baseline create --output ../guarded.json").exits(0);
        assert_eq!(project.read("../guarded.json"), project.read("toolvet-baseline.json"), "{name}");

        project.run("guard uninstall").exits(0);
        assert_eq!(project.read(name), text);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn an_installed_entry_runs() {
    let project = running(r#"echo '{"method":"hello"}'"#);
    project.write("policy.yaml", "version: '1.1'");
    insta::assert_snapshot!(project.run("guard install --policy policy.yaml --replies warn --log guard.log"));
    let entry = &serde_json::from_str::<Value>(&project.read(".mcp.json")).unwrap()["mcpServers"]["notes"];
    let arguments = entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
    Run::of(project.command(BINARY).args(arguments)).exits(0).says("hello");
}

#[test]
fn a_config_outside_the_project_gets_whole_paths() {
    let project = running("");
    project.write("../home/.cursor/mcp.json", project.read(".mcp.json"));
    let home = project.path("").parent().unwrap().join("home");
    project.run(&format!("guard install --config {}/.cursor/mcp.json", home.display())).exits(0);
    assert!(project.read("../home/.cursor/mcp.json").contains("/work/toolvet-baseline.json"));
}

#[test]
fn an_entry_that_cannot_be_guarded_is_named_and_left() {
    let servers = json!({
        "notes": { "command": "notes", "args": ["--token", SECRET] },
        "bare": { "command": "npx -y notes@1.0.0" },
        "empty": { "url": "http://notes.example.test/mcp" },
        "wiki": { "url": "https://wiki.example.test/mcp", "oauth": { "clientId": "a" } },
        "unseen": { "command": "unseen" },
    });
    let project = reviewed(".mcp.json", &format!("{:#}", json!({ "mcpServers": servers })));
    project.run("guard install --server absent").exits(2).says("no config has a server `absent`");
    project.run("guard install --baseline absent.json").exits(2);
    project.run("guard install --server notes --dry-run").exits(0);
    insta::assert_snapshot!(project.run("guard install"));
    assert_eq!(project.read(".mcp.json").matches("\"guard\"").count(), 1);
}

#[test]
fn headers_that_differ_only_in_punctuation_keep_their_values() {
    let entry = json!({ "url": "https://notes.example.test/mcp", "headers": { "X-Team": "blue", "X_Team": "red" } });
    let project = reviewed(".mcp.json", &config(entry.clone()).to_string());
    let notes = || serde_json::from_str::<Value>(&project.read(".mcp.json")).unwrap()["mcpServers"]["notes"].clone();
    project.run("guard install").exits(0);
    assert_eq!(notes()["env"], json!({ "TOOLVET_HEADER_X_TEAM": "blue", "TOOLVET_HEADER_X_TEAM_": "red" }));
    project.run("guard uninstall").exits(0);
    assert_eq!(notes(), entry);
}
