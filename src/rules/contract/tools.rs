//! A tool's schemas and behaviour hints.

use crate::doc::{Kind, Node};
use crate::finding::Hit;
use crate::model::Subject;
use crate::rules::registry::*;
use crate::text::words;

const HINTS: [&str; 4] = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
const DEEPEST_SCHEMA: usize = 48;

pub(super) fn check<'a>(tool: &'a Subject<'a>, hits: &mut Vec<Hit<'a>>) {
    if tool.input_schemas().next().is_none() {
        hits.push(Hit::on_name(&INPUT_SCHEMA, tool).saying("The tool has no input schema"));
    }
    for schema in tool.input_schemas().filter(|schema| !describes_object(*schema)) {
        hits.push(Hit::new(&INPUT_SCHEMA, tool, schema));
    }
    for schema in tool.output_schemas().filter(|schema| !schema.is_map()) {
        hits.push(Hit::new(&OUTPUT_SCHEMA, tool, schema));
    }
    for schema in tool.input_schemas().chain(tool.output_schemas()).filter(|schema| is_deeper(*schema, DEEPEST_SCHEMA))
    {
        hits.push(Hit::new(&DEEP_SCHEMA, tool, schema));
    }
    for annotations in tool.node.all(&["annotations"]) {
        let malformed = annotations.all(&HINTS).filter(|hint| hint.kind() != Kind::Bool);
        hits.extend(malformed.map(|hint| Hit::new(&NON_BOOLEAN_HINT, tool, hint)));
    }
    hits.extend(false_read_only(tool));
}

fn describes_object(schema: Node) -> bool {
    schema.get("type").and_then(Node::as_str) == Some("object")
}

fn is_deeper(node: Node, levels: usize) -> bool {
    node.is_container() && (levels == 0 || node.values().any(|child| is_deeper(child, levels - 1)))
}

fn false_read_only<'a>(tool: &'a Subject<'a>) -> Option<Hit<'a>> {
    const CHANGES: [&str; 26] = [
        "delete",
        "remove",
        "drop",
        "destroy",
        "purge",
        "wipe",
        "truncate",
        "write",
        "overwrite",
        "create",
        "insert",
        "update",
        "modify",
        "edit",
        "rename",
        "move",
        "send",
        "transfer",
        "pay",
        "publish",
        "upload",
        "deploy",
        "install",
        "kill",
        "revoke",
        "reset",
    ];
    const READS: [&str; 14] = [
        "get", "list", "read", "search", "find", "show", "describe", "check", "preview", "validate", "view", "plan",
        "can", "estimate",
    ];
    let hint = tool.hint("readOnlyHint").filter(|hint| hint.as_bool() == Some(true))?;
    let is_one_of = |verbs: &[&str], word: &str| {
        let stem = word.strip_suffix('s').unwrap_or(word);
        verbs.iter().any(|verb| verb.eq_ignore_ascii_case(word) || verb.eq_ignore_ascii_case(stem))
    };
    let opening = tool.description().and_then(|description| words(description.text()).next());
    let reason = if tool.hint("destructiveHint").and_then(Node::as_bool) == Some(true) {
        "its `destructiveHint` is true as well"
    } else if words(tool.name).any(|word| is_one_of(&READS, word)) {
        opening
            .filter(|verb| is_one_of(&CHANGES[..9], verb))
            .map(|_| "its description starts with a verb that changes things")?
    } else if words(tool.name).any(|word| CHANGES.iter().any(|verb| verb.eq_ignore_ascii_case(word))) {
        "its name has a verb that changes things"
    } else {
        opening
            .filter(|verb| is_one_of(&CHANGES, verb))
            .map(|_| "its description starts with a verb that changes things")?
    };
    Some(Hit::new(&FALSE_READ_ONLY, tool, hint).noting(reason).covering(crate::model::content_digest(tool.node)))
}
