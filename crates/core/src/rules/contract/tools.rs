//! A tool's schemas and behaviour hints.

use super::{headers, schema};
use crate::doc::{Kind, Node};
use crate::finding::Hit;
use crate::model::{Artifact, Server};
use crate::rules::registry::*;
use crate::text::{is_name, words};

const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];

pub(super) fn check<'a>(server: &Server<'a>, tool: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let mut inputs = tool.input_schemas().peekable();
    if inputs.peek().is_none() {
        hits.push(Hit::on_name(&INPUT_SCHEMA, tool).with_message("The tool has no input schema"));
    }
    for root in inputs {
        if !describes_object(root) {
            hits.push(Hit::new(&INPUT_SCHEMA, tool, root));
        }
        let header_annotations = schema::check(tool, root, hits);
        headers::check(tool, root, &header_annotations, hits);
    }
    let takes_any_output = || {
        server
            .advertised(&["protocolVersion", "protocol_version"])
            .is_some_and(|revision| revision.text() >= "2026-07-28")
    };
    for root in tool.output_schemas() {
        if !(describes_object(root) || root.is_map() && takes_any_output()) {
            hits.push(Hit::new(&OUTPUT_SCHEMA, tool, root));
        }
        // No header is ever made from a result.
        schema::check(tool, root, hits);
    }
    if tool.name.len() > 128 || !is_name(tool.name) {
        hits.push(Hit::on_name(&TOOL_NAME, tool));
    }
    let task_support = tool.node.get("execution").and_then(|execution| execution.get("taskSupport"));
    if let Some(value) = task_support.filter(|value| !matches!(value.text(), "forbidden" | "optional" | "required")) {
        hits.push(
            Hit::new(&INVALID_FIELD, tool, value)
                .with_message("`taskSupport` must be `forbidden`, `optional` or `required`"),
        );
    }
    app_link(server, tool, hits);
    for annotations in tool.node.all(&["annotations"]) {
        let malformed = annotations.all(&HINTS).filter(|hint| hint.kind() != Kind::Bool);
        hits.extend(malformed.map(|hint| Hit::new(&NON_BOOLEAN_HINT, tool, hint)));
    }
    hits.extend(false_read_only(tool));
}

fn describes_object(schema: Node) -> bool {
    schema.get("type").and_then(Node::as_str) == Some("object")
}

/// MCP Apps: the page that a host shows for this tool.
fn app_link<'a>(server: &Server<'a>, tool: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let Some(meta) = tool.node.get("_meta") else { return };
    let ui = meta.get("ui");
    for uri in ui.and_then(|ui| ui.get("resourceUri")).into_iter().chain(meta.get("ui/resourceUri")) {
        // Resources follow the tools in a catalog, and the bound keeps a hostile one linear.
        let page = server
            .offers
            .iter()
            .rev()
            .take(256)
            .find(|resource| resource.uri().is_some_and(|own| own.text() == uri.text()));
        let media_type = page.and_then(|page| page.node.first_of(&["mimeType", "mime_type"]));
        if !uri.text().starts_with("ui://") {
            hits.push(Hit::new(&APP_LINK, tool, uri).with_message("The URI of an app's page must start with `ui://`"));
        } else if media_type.is_some_and(|stated| stated.text().replace(' ', "") != "text/html;profile=mcp-app") {
            hits.push(
                Hit::new(&APP_LINK, tool, uri)
                    .with_message("An app's page must have the type `text/html;profile=mcp-app`"),
            );
        }
    }
    let audiences = ui.into_iter().flat_map(|ui| ui.all(&["visibility"])).flat_map(Node::values);
    for audience in audiences.filter(|audience| !matches!(audience.text(), "model" | "app")) {
        hits.push(Hit::new(&APP_LINK, tool, audience).with_message("`visibility` may contain only `model` and `app`"));
    }
}

fn false_read_only<'a>(tool: &'a Artifact<'a>) -> Option<Hit<'a>> {
    let hint = tool.hint("readOnlyHint").filter(|hint| hint.as_bool() == Some(true))?;
    let is_destructive = tool.hint("destructiveHint").and_then(Node::as_bool) == Some(true);
    let reason = why_not_read_only(tool.name, tool.description.map_or("", Node::text), is_destructive)?;
    Some(Hit::new(&FALSE_READ_ONLY, tool, hint).with_note(reason).with_digest(crate::model::content_digest(tool.node)))
}

/// What contradicts a tool's claim to be read-only.
pub fn why_not_read_only(name: &str, description: &str, is_destructive: bool) -> Option<&'static str> {
    #[rustfmt::skip]
    const CHANGES: [&str; 26] = [
        "delete", "remove", "drop", "destroy", "purge", "wipe", "truncate", "write", "overwrite", "create", "insert",
        "update", "modify", "edit", "rename", "move", "send", "transfer", "pay", "publish", "upload", "deploy",
        "install", "kill", "revoke", "reset",
    ];
    const READS: [&str; 14] = [
        "get", "list", "read", "search", "find", "show", "describe", "check", "preview", "validate", "view", "plan",
        "can", "estimate",
    ];
    let is_one_of = |verbs: &[&str], word: &str| {
        let stem = word.strip_suffix('s').unwrap_or(word);
        verbs.iter().any(|verb| verb.eq_ignore_ascii_case(word) || verb.eq_ignore_ascii_case(stem))
    };
    let by_description = |verbs: &[&str]| {
        let opening = words(description).next().filter(|verb| is_one_of(verbs, verb));
        opening.map(|_| "its description starts with a verb that changes things")
    };
    if is_destructive {
        Some("its `destructiveHint` is true as well")
    } else if words(name).any(|word| is_one_of(&READS, word)) {
        by_description(&CHANGES[..9])
    } else if words(name).any(|word| CHANGES.iter().any(|verb| verb.eq_ignore_ascii_case(word))) {
        Some("its name has a verb that changes things")
    } else {
        by_description(&CHANGES)
    }
}
