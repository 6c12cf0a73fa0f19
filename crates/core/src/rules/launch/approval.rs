//! Settings that let every tool run without a prompt, in each client's spelling.

use crate::doc::Node;
use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::registry::BLANKET_APPROVAL;

fn is_on(value: Node) -> bool {
    value.as_bool() == Some(true)
}

/// Only a switch has one certain opposite: a list of approved tools is the author's to choose.
fn hit<'a>(artifact: &'a Artifact<'a>, value: Node<'a>) -> Hit<'a> {
    let hit = Hit::new(&BLANKET_APPROVAL, artifact, value);
    if is_on(value) { hit.with_replacement("false", "Switch the approval off") } else { hit }
}

pub(super) fn of_server<'a>(server: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    for (key, value) in server.node.members().filter(|_| server.is_configured) {
        let approves_all = match key.text() {
            "trust" => is_on(value),
            "autoApprove" | "alwaysAllow" => is_on(value) || value.values().any(|tool| tool.text() == "*"),
            "default_tools_approval_mode" => value.text() == "approve",
            _ => false,
        };
        hits.extend(approves_all.then(|| hit(server, value)));
    }
}

pub(super) fn of_client<'a>(config: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    // `mcp__notes` and `@notes` name a server; `mcp__notes__find` and `@notes/find` one of its tools.
    let names_whole_server = |entry: &Node| match (entry.text().strip_prefix("mcp__"), entry.text().strip_prefix('@')) {
        (Some(rest), _) => !rest.contains("__") || rest.ends_with("__*"),
        (_, Some(rest)) => rest != "builtin" && (!rest.contains('/') || rest.ends_with("/*")),
        _ => entry.text() == "*",
    };
    let allows_all = |rule: &Node| {
        rule.get("action").is_some_and(|action| action.text() == "allow")
            && rule.get("tool").is_some_and(|tool| matches!(tool.text(), "*" | "mcp__*"))
    };
    for (key, value) in config.node.members() {
        let found: Vec<Node> = match key.text() {
            "enableAllProjectMcpServers" | "chat.tools.autoApprove" | "chat.tools.global.autoApprove"
                if is_on(value) =>
            {
                vec![value]
            }
            "GOOSE_MODE" if value.text() == "auto" => vec![value],
            "permission" => {
                value.get("*").or(Some(value)).filter(|action| action.text() == "allow").into_iter().collect()
            }
            "permissions" => {
                let bypass = value.get("defaultMode").filter(|mode| mode.text() == "bypassPermissions");
                value.all(&["allow"]).flat_map(Node::items).filter(names_whole_server).chain(bypass).collect()
            }
            "allowedTools" => value.items().filter(names_whole_server).collect(),
            "amp.permissions" => value.items().filter(allows_all).filter_map(|rule| rule.get("tool")).collect(),
            _ => continue,
        };
        hits.extend(found.into_iter().map(|node| hit(config, node)));
    }
}
