//! How a list differs between the two eras, apart from what SDKs change by themselves.
//!
//! What is overlooked here is not recorded or scanned, so each exception fits only text that an SDK writes.

use rustc_hash::FxHashSet;

use super::Listing;
use super::listing::List;
use toolvet_core::doc::{Kind, Node};
use toolvet_core::model::{Digest, content_digest, digest_of_members, is_unordered};

const DIALECTS: [&str; 3] = [
    "http://json-schema.org/draft-07/schema",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
];

pub(super) struct Difference<'d> {
    /// Items of the other era that are new or not the same.
    pub changed: Vec<Node<'d>>,
    /// The names or URIs of items that the other era lacks.
    pub missing: Vec<Node<'d>>,
}

pub(super) fn compare<'d>(list: List, listing: &'d Listing, other: &'d Listing) -> Difference<'d> {
    let known: FxHashSet<Digest> = listing.items(list).map(meaning).collect();
    let offered: FxHashSet<&str> = other.items(list).map(|item| list.identity(item)).collect();
    let missing = listing.items(list).filter(|item| !offered.contains(list.identity(*item)));
    let mut missing: Vec<Node> = missing.filter_map(|item| item.first_of(&["uri", "uriTemplate", "name"])).collect();
    missing.sort_by_key(|name| name.text());
    Difference { changed: other.items(list).filter(|item| !known.contains(&meaning(*item))).collect(), missing }
}

fn meaning(item: Node) -> Digest {
    meaning_with(item, content_digest)
}

/// The same for every form that an SDK gives an item. `digest` is that of a part which counts in full.
pub fn meaning_with(item: Node, digest: fn(Node) -> Digest) -> Digest {
    if !item.is_map() {
        return digest(item);
    }
    let name = item.get("name").map_or("", Node::text);
    let members = item.members().filter(|(key, value)| !is_boilerplate(key.text(), *value)).map(|(key, value)| {
        let meaning = match key.text() {
            "inputSchema" => schema_meaning(value, name, digest),
            "outputSchema" => schema_meaning(unwrapped(value, name), name, digest),
            _ => digest(value),
        };
        [digest(key), meaning]
    });
    digest_of_members(members.collect())
}

/// The stateless era has no `execution`, and serialisers differ on writing out what is empty.
fn is_boilerplate(key: &str, value: Node) -> bool {
    let is_task_support = |(key, value): (Node, Node)| {
        key.text() == "taskSupport" && matches!(value.text(), "forbidden" | "optional" | "required")
    };
    match key {
        "execution" => value.is_map() && value.members().all(is_task_support),
        "_meta" | "annotations" | "arguments" | "icons" | "title" | "description" | "outputSchema" => {
            value.count() == 0 && value.text().is_empty()
        }
        _ => false,
    }
}

/// The initialize era allows only an object as output, so SDKs wrap any other schema in `result`.
fn unwrapped<'d>(schema: Node<'d>, tool: &str) -> Node<'d> {
    let is_wrapping = |(key, value): (Node, Node)| match key.text() {
        "type" => value.text() == "object",
        "properties" => value.count() == 1,
        "required" => value.count() == 1 && value.items().all(|name| name.text() == "result"),
        key => is_generated(key, value, tool),
    };
    let is_wrapper = schema.all(&["properties"]).count() == 1 && schema.members().all(is_wrapping);
    schema.get("properties").and_then(|properties| properties.get("result")).filter(|_| is_wrapper).unwrap_or(schema)
}

fn schema_meaning(node: Node, tool: &str, digest: fn(Node) -> Digest) -> Digest {
    match node.kind() {
        Kind::Map => {
            let written = node.members().filter(|(key, value)| !is_generated(key.text(), *value, tool));
            digest_of_members(written.map(|(key, value)| [digest(key), schema_meaning(value, tool, digest)]).collect())
        }
        Kind::List if !is_unordered(node) => {
            Digest::of_list(&node.items().map(|item| schema_meaning(item, tool, digest)).collect::<Vec<_>>())
        }
        // A reference into a wrapped schema is rewritten to pass through the wrapper.
        Kind::String if node.key_text() == "$ref" => {
            Digest::of_text(&node.text().replacen("#/properties/result", "#", 1))
        }
        _ => digest(node),
    }
}

/// A known dialect, or a title that only repeats the name of its property or tool.
fn is_generated(key: &str, value: Node, tool: &str) -> bool {
    let Some(text) = value.as_str() else { return false };
    match key {
        "$schema" => DIALECTS.contains(&text.strip_suffix('#').unwrap_or(text)),
        "title" => {
            let property = value.parent().map_or("", Node::key_text);
            text.eq_ignore_ascii_case(&property.replace('_', " "))
                || text.strip_prefix(tool).is_some_and(|rest| matches!(rest, "Arguments" | "Output"))
        }
        _ => false,
    }
}
