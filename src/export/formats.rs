//! The text of each client's list.

use serde_json::{Map, Value, json};

use super::client::Client;
use super::entry::{Entry, Identity};
use toolvet_core::text::json_string;

pub fn render(client: Client, entries: &[Entry]) -> String {
    let matcher = |entry: &Entry| match &entry.identity {
        Identity::Command(words) => json!({ "serverCommand": words }),
        Identity::Url(url) => json!({ "serverUrl": url }),
    };
    let matchers = || entries.iter().map(matcher).collect::<Value>();
    let document = match client {
        Client::Codex => return codex(entries),
        // Without the first key, a user's own list adds to this one.
        Client::ClaudeCode => json!({ "allowManagedMcpServersOnly": true, "allowedMcpServers": matchers() }),
        Client::Copilot => json!({ "allowedMcpServers": matchers() }),
        // Its list holds only names, so each server is defined here too, where that beats a user's definition.
        Client::Gemini => json!({
            "mcp": { "allowed": entries.iter().map(|entry| entry.name).collect::<Value>() },
            "mcpServers": entries.iter().map(|entry| (entry.name.into(), gemini(entry))).collect::<Map<_, _>>(),
        }),
    };
    format!("{document:#}\n")
}

fn gemini(entry: &Entry) -> Value {
    let mut server = match &entry.identity {
        Identity::Command(words) => json!({ "command": words.first(), "args": words.get(1..) }),
        Identity::Url(url) if entry.is_sse => json!({ "url": url }),
        Identity::Url(url) => json!({ "httpUrl": url }),
    };
    let optional = [
        ("env", (!entry.variables.is_empty()).then(|| json!(entry.variables))),
        ("headers", (!entry.headers.is_empty()).then(|| json!(entry.headers))),
        ("cwd", entry.folder.map(Value::from)),
        ("includeTools", entry.tools.as_ref().map(|tools| json!(tools))),
        ("excludeTools", (!entry.excluded_tools.is_empty()).then(|| json!(entry.excluded_tools))),
    ];
    optional.into_iter().filter_map(|(key, value)| Some((key, value?))).for_each(|(key, value)| server[key] = value);
    server
}

/// A plain `command` would allow any arguments, so each has a matcher. An empty table allows no server.
fn codex(entries: &[Entry]) -> String {
    let table = |entry: &Entry| {
        let name = json_string(entry.name);
        match &entry.identity {
            Identity::Url(url) => format!("\n[mcp_servers.{name}.identity]\nurl = {}\n", json_string(url)),
            Identity::Command(words) => {
                let mut words = words.iter().map(|word| json_string(word));
                let program = words.next().unwrap_or_default();
                let arguments: String =
                    words.map(|word| format!("  {{ match = \"exact\", value = {word} }},\n")).collect();
                format!("\n[mcp_servers.{name}.identity.command]\nexecutable = {program}\nargs = [\n{arguments}]\n")
            }
        }
    };
    format!("[mcp_servers]\n{}", entries.iter().map(table).collect::<String>())
}
