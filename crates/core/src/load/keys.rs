//! The keys that formats are recognised by, in each client's spelling.

use crate::doc::{Kind, Node};
use crate::model::ArtifactKind;
pub(super) use crate::model::{ENV_KEYS, HEADER_KEYS, URL_KEYS};

pub(super) const COMMAND_KEYS: [&str; 2] = ["command", "cmd"];

pub(super) const REGISTRY_KEYS: [&str; 3] = ["registryType", "registry_type", "registry_name"];

const DEFINITION_KEYS: [&str; 8] =
    ["description", "desc", "inputSchema", "input_schema", "schema", "uri", "uriTemplate", "uri_template"];

#[rustfmt::skip]
const PROTOCOL_KEYS: [&str; 12] = [
    "name", "title", "description", "arguments", "uri", "mimeType", "size", "annotations", "icons", "outputSchema",
    "execution", "_meta",
];

/// Whether it is the path of another config, where a map of servers is expected.
pub(super) fn is_pointer(value: Node) -> bool {
    value.as_str().is_some_and(|path| path.contains(['.', '/']) && !path.contains(char::is_control))
}

pub(super) fn is_bundle(root: Node) -> bool {
    // Browser extensions have a `manifest_version` too, but no `server`.
    root.first_of(&["manifest_version", "dxt_version"]).is_some() && root.get("server").is_some_and(Node::is_map)
}

pub(super) fn is_manifest(root: Node) -> bool {
    let has_package =
        root.all(&["packages"]).flat_map(Node::items).any(|package| package.first_of(&REGISTRY_KEYS).is_some());
    let is_remote =
        |remote: Node| remote.get("url").is_some() && remote.first_of(&["type", "transport_type"]).is_some();
    let by_schema = root
        .get("$schema")
        .is_some_and(|schema| schema.text().contains("modelcontextprotocol") && schema.text().contains("server"));
    let is_entry = root.get("name").is_some()
        && (has_package || by_schema || root.all(&["remotes"]).flat_map(Node::items).any(is_remote));
    is_bundle(root) || is_entry
}

/// The places outside any server that may hold collections: the root, and a reply's `result`.
pub(super) fn holders(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    [root].into_iter().chain(root.all(&["result"]))
}

pub(super) fn collection_kind(key: &str) -> Option<ArtifactKind> {
    ArtifactKind::OFFERED.into_iter().find(|kind| kind.collection_keys().contains(&key))
}

pub(super) fn collections(holder: Node<'_>) -> impl Iterator<Item = (ArtifactKind, Node<'_>)> {
    let members = holder.members().filter(|(_, value)| value.kind() != Kind::Null);
    members.filter_map(|(key, value)| Some((collection_kind(key.text())?, value)))
}

/// Clients also use `tools` for filters and approval settings, which define nothing.
pub(super) fn holds_definitions(collection: Node, may_be_settings: bool) -> bool {
    let is_shorthand = |entry: Node| !may_be_settings && collection.is_map() && entry.kind() == Kind::String;
    let is_named = |entry: Node| !may_be_settings && collection.is_list() && entry.get("name").is_some();
    let is_definition =
        |entry: Node| is_shorthand(entry) || is_named(entry) || entry.all(&DEFINITION_KEYS).next().is_some();
    collection.is_container() && collection.values().any(is_definition)
}

/// Whether an entry has a key that only MCP uses.
pub(super) fn is_unmistakable(collection: Node) -> bool {
    let keys = ["inputSchema", "input_schema", "uriTemplate", "uri_template"];
    collection
        .values()
        .any(|entry| entry.all(&keys).next().is_some() && (collection.is_map() || entry.get("name").is_some()))
}

/// Whether it is a list as the protocol writes one: some entry is named and described, in MCP's keys alone.
pub(super) fn is_protocol_list(collection: Node) -> bool {
    let needed = if collection.key_text() == "resources" { "uri" } else { "description" };
    collection.items().any(|entry| {
        ["name", needed].iter().all(|key| entry.get(key).is_some_and(|value| value.as_str().is_some()))
            && entry.members().all(|(key, _)| PROTOCOL_KEYS.contains(&key.text()))
    })
}

/// A key such as `Command`, and its usual spelling. Clients written in Go or C# read it, and the others do not.
pub(super) fn miscased(entry: Node<'_>) -> Option<(Node<'_>, &'static str)> {
    entry.members().find_map(|(key, _)| {
        let is_miscased = |usual: &&str| key.text() != *usual && key.text().eq_ignore_ascii_case(usual);
        Some((key, ["command", "args", "env", "url"].into_iter().find(is_miscased)?))
    })
}
