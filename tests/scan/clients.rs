//! Every client's config is found by a plain `scan`, and its server read down to the package.

use serde_json::{Value, json};

use crate::common::*;

fn entry() -> Value {
    json!({ "command": "npx", "args": ["notes-mcp@1.0.0"], "env": { "NOTES_TOKEN": SECRET, "RETRIES": 3, "PROXY": null } })
}

fn nested(route: &[&str]) -> String {
    route.iter().rev().fold(json!({ "notes": entry() }), |inner, key| json!({ *key: inner })).to_string()
}

fn project_files() -> Vec<(&'static str, String)> {
    let usual = [
        "claude_desktop_config.json",
        ".mcp.json",
        ".claude-plugin/plugin.json",
        ".cursor/mcp.json",
        ".devin/mcp_config.local.json",
        ".roo/mcp.json",
        ".gemini/settings.json",
        "gemini-extension.json",
        ".kiro/agents/review.json",
        ".amazonq/mcp.json",
        ".github/mcp.json",
        ".copilot/mcp-config.json",
        ".junie/mcp/mcp.json",
        "librechat.yaml",
        ".qwen/settings.json",
        ".codex-plugin/plugin.json",
        "deploy/any-name.json",
    ];
    let environment = json!({ "NOTES_TOKEN": SECRET });
    let others = [
        ("plugin/.mcp.json", nested(&[])),
        (".claude.json", nested(&["projects", "/srv/app", "mcpServers"])),
        (".vscode/mcp.json", nested(&["servers"])),
        (".vscode/settings.json", nested(&["mcp", "servers"])),
        (".vscode/settings.json", nested(&["mcp.servers"])),
        ("app.code-workspace", nested(&["settings", "mcp", "servers"])),
        (".devcontainer.json", nested(&["customizations", "vscode", "mcp", "servers"])),
        (".kiro/settings/mcp.json", nested(&["powers", "mcpServers"])),
        (".zed/settings.json", nested(&["linux", "context_servers"])),
        ("crush.json", nested(&["mcp"])),
        (".claude-plugin/marketplace.json", json!({ "plugins": [{ "name": "a", "mcpServers": { "notes": entry() } }] }).to_string()),
        (".continue/config.json", json!({ "experimental": { "modelContextProtocolServers": [{ "name": "notes", "transport": entry() }] } }).to_string()),
        (".amp/settings.jsonc", nested(&["amp.mcpServers"])),
        (".cursor/mcp.json", nested(&["mcp-servers"])),
        (".zed/settings.json", json!({ "context_servers": { "notes": { "command": { "path": "npx", "args": ["notes-mcp@1.0.0"], "env": environment } } } }).to_string()),
        ("opencode.json", json!({ "tools": { "write": false }, "mcp": { "notes": { "command": ["npx", "notes-mcp@1.0.0"], "environment": environment } } }).to_string()),
        (".codex/config.toml", format!("[mcp_servers.notes]\ncommand = 'npx'\nargs = ['notes-mcp@1.0.0']\nenv.NOTES_TOKEN = '{SECRET}'\ntools.find.approval_mode = 'prompt'")),
        (".continue/mcpServers/a.yaml", format!("mcpServers:\n- name: notes\n  command: npx notes-mcp@1.0.0\n  env: {{NOTES_TOKEN: {SECRET}}}")),
        (".config/goose/config.yaml", format!("extensions:\n  shell: {{type: builtin}}\n  notes: {{cmd: npx, args: [notes-mcp@1.0.0], envs: {{NOTES_TOKEN: {SECRET}}}}}")),
        ("manifest.json", json!({ "manifest_version": "0.3", "name": "notes", "server": { "mcp_config": entry() } }).to_string()),
        ("server.json", json!({ "name": "notes", "packages": [{ "registryType": "npm", "identifier": "notes-mcp", "version": "1.0.0", "environmentVariables": [{ "name": "ACCOUNT", "isSecret": true, "default": SECRET }] }] }).to_string()),
    ];
    usual.into_iter().map(|name| (name, nested(&["mcpServers"]))).chain(others).collect()
}

#[test]
fn project_configs_are_found_and_read() {
    for (name, content) in project_files() {
        let report = Project::with(name, &content).report("scan");
        assert_eq!(report.column("servers", "id"), ["notes"], "{name}");
        assert_eq!(
            report.0["servers"][0]["packages"],
            json!([{ "registry": "npm", "name": "notes-mcp", "version": "1.0.0", "pinned": true }]),
            "{name}"
        );
        assert_eq!(report.rules(), ["named-secret"], "{name}");
        assert_eq!(report.0["tools"], json!([]), "{name}");
    }
}

#[test]
fn the_same_configs_are_read_from_standard_input_by_shape_alone() {
    for (name, content) in project_files() {
        let report = Report(Project::new().run_with_input("scan - --format json", &content).json());
        assert_eq!(report.column("servers", "id"), ["notes"], "{name}");
    }
}

#[test]
fn user_configs_of_every_platform_need_the_flag() {
    let project = Project::new();
    let places = [
        ".config/Claude/claude_desktop_config.json",
        "Library/Application Support/Code/User/profiles/a1/mcp.json",
        "AppData/Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json",
        ".claude/plugins/cache/market/notes/1.0/.mcp.json",
        ".codeium/windsurf/mcp_config.json",
    ];
    for place in places {
        project.write(&format!("../home/{place}"), nested(&["mcpServers"]));
    }
    assert_eq!(project.report("scan").column("servers", "id").len(), 0);
    assert_eq!(project.report("scan --user").column("servers", "id").len(), places.len());
}

#[test]
fn variables_move_the_configs_of_the_user_and_of_the_system() {
    for (flag, variable, value, file) in [
        ("--user", "COPILOT_HOME", "moved", "moved/mcp-config.json"),
        ("--user", "COPILOT_HOME", "moved", "moved/installed-plugins/market/notes/.mcp.json"),
        ("--user", "UNUSED", "", "home/.copilot/installed-plugins/market/notes/.mcp.json"),
        ("--user", "GEMINI_CLI_HOME", "moved", "moved/.gemini/settings.json"),
        ("--user", "OPENCODE_CONFIG", "moved/own", "moved/own"),
        ("--user", "OPENCODE_CONFIG_DIR", "moved", "moved/opencode.jsonc"),
        ("--system", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", "moved/a.json", "moved/a.json"),
        ("--system", "ProgramData", "moved", "moved/gemini-cli/system-defaults.json"),
    ] {
        let project = Project::with(&format!("../{file}"), nested(&["mcpServers"]));
        let scan = |line: &str| Run::of(project.toolvet(line).env(variable, project.path("..").join(value)));
        scan("scan").exits(0);
        scan(&format!("scan {flag}")).says(file);
    }
}

#[cfg(unix)]
#[test]
fn the_projects_that_claude_code_lists_are_read_but_not_searched() {
    let project = Project::with("../app/.mcp.json", nested(&["mcpServers"]));
    project
        .write("../app/.claude/skills/a/SKILL.md", POISON)
        .write("../app/samples/.mcp.json", nested(&["mcpServers"]));
    let listed = ["../app", "../gone"].map(|folder| (project.path(folder).to_str().unwrap().to_owned(), json!({})));
    let state = json!({ "projects": Value::from_iter(listed) });
    // A repository's own copy of the file must not send the scan elsewhere.
    project.write(".claude.json", &state).run("scan --user").exits(0);
    let report = project.write("../home/.claude.json", &state).report("scan --user");
    assert_eq!(report.rules(), ["instruction-override", "named-secret"]);
    std::os::unix::fs::symlink("../../home/.claude.json", project.path("../app/.claude/settings.json")).unwrap();
    project.run("scan --user").exits(2).says("leads out of its project");
}

#[test]
fn a_bundle_is_read_for_each_platform_and_for_its_text() {
    let overrides = json!({ "win32": { "args": ["other-mcp@2.0.0"] } });
    let launch = json!({ "command": "npx", "args": ["notes-mcp@1.0.0"], "platform_overrides": overrides });
    let report = scan(
        json!({ "dxt_version": "0.1", "name": "notes", "server": { "mcp_config": launch }, "prompts": [{ "name": "daily", "text": POISON }] }),
    );
    assert_eq!(report.0["servers"][0]["packages"][1]["name"], "other-mcp");
    assert_eq!(report.finding("instruction-override")["subject_name"], "daily");
}

#[test]
fn servers_with_one_id_stay_apart() {
    let projects = json!({ "projects": { "/a": { "mcpServers": { "notes": entry() } }, "/b": { "mcpServers": { "notes": entry() } } } });
    let project = Project::with(".claude.json", projects);
    project.write(".cursor/mcp.json", nested(&["mcpServers"]));
    assert_eq!(project.report("scan").rules(), ["named-secret"; 3]);
}

#[test]
fn a_default_for_a_password_prompt_is_a_secret() {
    let settings = json!({ "servers": {}, "inputs": [{ "id": "account", "password": true, "default": SECRET }] });
    assert_eq!(
        Project::with(".vscode/mcp.json", settings).report("scan").finding("named-secret")["location"],
        "inputs[0].default"
    );
}
