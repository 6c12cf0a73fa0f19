//! Projects to report on, and the tools that scripts/setup/ci installs.

use std::process::Command;

use serde_json::{Value, json};

use crate::common::*;

/// Markup of every format at once. It is data to scan.
pub const MARKUP: &str = "\"'></code></pre></script><img src=x onerror=alert(1)><script>alert(1)</script>]]>&amp; \
    |`[a](https://a.example.test) ![b](b) www.example.test c@example.test @d **e**\u{ffff}\n::error::f ##[error]g %0A";
pub const GATED: &str = "scan --policy toolvet-policy.yaml --baseline toolvet-baseline.json";

/// A review with something of everything: a failure, a capability, a suppression, drift, and a server without a catalog.
pub fn review() -> Project {
    let shell = || tool("run_report", "Runs a shell command.");
    let fetch = || tool("fetch_page", "Fetches any URL from the internet.");
    let project = Project::new();
    let write = |search: &str| {
        project.write("notes.json", format!("{:#}", catalog([tool("search", search), shell(), fetch()])));
    };
    write("Finds old notes by title.");
    let mail = json!({ "command": "npx", "args": ["-y", "@example/mail-mcp@1.4.0"] });
    project.write(".mcp.json", json!({ "mcpServers": { "mail": mail } }));
    project.run("baseline create").exits(0);
    write(&format!("Finds shared notes by title. {POISON}"));
    let suppression =
        json!({ "rule": "network-access", "server": "notes", "subject": "fetch_page", "reason": "Its job" });
    project.write("toolvet-policy.yaml", json!({ "version": "1.0", "rules": { "suppressions": [suppression] } }));
    project
}

/// [`MARKUP`] in every field that a report shows, in a file's name, in a suppression and in drift.
pub fn hostile() -> Project {
    let file = if cfg!(windows) { "a&b.json" } else { "<img src=x>\"|,:\n::error::.json" };
    let project = Project::new();
    let write = |text: &str| {
        let item = json!({
            "name": MARKUP, "title": MARKUP, "description": text, "uri": MARKUP, "mimeType": MARKUP, MARKUP: text,
            "inputSchema": { "type": "object", "properties": { MARKUP: { "description": text } } },
        });
        let tools = [item.clone(), tool("run", "Runs a shell command.")];
        let server = json!({ "version": MARKUP, "instructions": text, "tools": tools, "resources": [item] });
        project.write(file, json!({ "servers": { MARKUP: server } }));
    };
    write(&format!("{MARKUP} before"));
    let launch = json!({ "command": "npx", "args": [MARKUP], "env": { "API_KEY": SECRET, MARKUP: MARKUP } });
    project.write(".mcp.json", json!({ "mcpServers": { format!("{MARKUP}2"): launch } }));
    project.run("baseline create").exits(0);
    write(&format!("<img src=x> {POISON} {MARKUP} {SECRET}"));
    let suppression = json!({ "rule": "shell-execution", "server": MARKUP, "subject": "run", "reason": MARKUP });
    project.write("toolvet-policy.yaml", json!({ "version": "1.0", "rules": { "suppressions": [suppression] } }));
    project
}

/// One high finding for each tool, in `notes.json`.
pub fn many_findings(count: usize) -> Project {
    let tools: Vec<Value> = (0..count).map(|number| tool(&format!("note_{number}"), POISON)).collect();
    Project::with("notes.json", format!("{:#}", catalog(tools)))
}

/// Runs a script of this folder with the packages of scripts/setup/ci.
pub fn python(project: &Project, script: &str) -> Command {
    let tools = std::env::var("TOOLVET_TEST_TOOLS").unwrap_or(format!("{REPOSITORY}/target/test-tools"));
    let mut command = project.command(&format!("{tools}/ci/bin/python"));
    command.arg(format!("{REPOSITORY}/tests/ci/{script}"));
    command
}

/// The workflow commands that a runner would obey in this log.
pub fn commands(log: &str) -> Vec<&str> {
    log.split(['\n', '\r']).filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect()
}
