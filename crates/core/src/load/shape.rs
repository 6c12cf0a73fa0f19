//! Telling from its shape whether a document holds servers or a catalog, and where.

use super::file_kinds::{self, Entries, FileKind};
use super::keys::{self, COMMAND_KEYS, URL_KEYS, is_pointer};
use super::{Origin, ParsedFile};
use crate::doc::{Kind, Node, Problem};

pub(super) struct ServerList<'d> {
    pub node: Node<'d>,
    pub entries: Vec<Node<'d>>,
    /// The one client that keeps its servers there, if only one does.
    pub kind: Option<&'static FileKind>,
}

#[derive(Default)]
pub(super) struct Shape<'d> {
    pub is_recognised: bool,
    pub is_manifest: bool,
    pub server_lists: Vec<ServerList<'d>>,
    pub has_root_catalog: bool,
    /// Whether the root's `tools` and the like can be nothing but a catalog.
    pub is_only_catalog: bool,
}

pub fn recognises(file: &ParsedFile) -> bool {
    of(file).is_recognised
}

/// Paths of further configs that this one points to, as a plugin's manifest does.
pub fn pointers(file: &ParsedFile) -> impl Iterator<Item = Node<'_>> {
    let lists = file.document.root().all(&["mcpServers"]).filter(|list| !list.is_map());
    lists.flat_map(Node::values).filter(|value| is_pointer(*value))
}

pub(super) fn of(file: &ParsedFile) -> Shape<'_> {
    let root = file.document.root();
    let is_expected = file.origin == Origin::Named || file.kind.is_some();
    if is_own_output(root) && file.kind.is_none() {
        return Shape::default();
    }
    if keys::is_manifest(root) {
        return Shape { is_recognised: true, is_manifest: true, ..Shape::default() };
    }
    let mut server_lists = listed_servers(root, file, is_expected && root.first_of(&["openapi", "asyncapi"]).is_none());
    if file.is_mcp_file || (file.origin == Origin::Named && file.kind.is_none() && server_lists.is_empty()) {
        server_lists.extend(unlisted_servers(root, &server_lists, file.is_mcp_file));
    }
    let is_general_settings = file.kind.is_some() && !file.is_mcp_file;
    let may_be_settings = is_general_settings || server_lists.iter().any(|list| list.kind.is_some());
    let is_only_catalog = file.origin == Origin::Named && !is_general_settings && server_lists.is_empty();
    let has_root_catalog = keys::holders(root).any(|holder| {
        let instructs = holder.get("instructions").is_some_and(|text| text.kind() == Kind::String);
        let is_reply = holder.first_of(&["protocolVersion", "supportedVersions"]).is_some()
            && holder.get("capabilities").is_some();
        let mut collections = keys::collections(holder).map(|(_, collection)| collection);
        if is_only_catalog {
            instructs || is_reply || collections.next().is_some()
        } else if is_expected || !server_lists.is_empty() {
            (instructs && !may_be_settings)
                || collections.any(|collection| keys::holds_definitions(collection, may_be_settings))
        } else {
            is_reply || collections.any(keys::is_unmistakable)
        }
    });
    let has_root_catalog = has_root_catalog || (root.is_list() && is_expected && keys::is_unmistakable(root));
    let is_empty_config = file.kind.is_some() && matches!(root.kind(), Kind::Map | Kind::Null);
    let has_settings = root.members().any(|(key, _)| {
        key.text().contains("Mcp") && file_kinds::configs().any(|kind| kind.settings.contains(&key.text()))
    });
    let is_recognised = !server_lists.is_empty() || has_root_catalog || is_empty_config || has_settings;
    Shape { is_recognised, is_manifest: false, server_lists, has_root_catalog, is_only_catalog }
}

/// Reports and baselines have `servers` and `tools` too, and are kept beside configs.
fn is_own_output(root: Node) -> bool {
    let by_scanner = root.first_of(&["toolvet_version", "argusgate_version"]).is_some();
    root.get("toolvet_baseline").is_some() || (by_scanner && root.first_of(&["exit_decision", "artifacts"]).is_some())
}

pub(super) const NAMED_POLICY: &str = "this looks like a policy, which applies only when given with --policy";

pub(super) fn is_policy(root: Node) -> bool {
    let has_server = root.all(&["servers", "mcpServers"]).flat_map(Node::values).any(|it| looks_like_server(it, false));
    root.get("version").is_some() && root.first_of(&["defaults", "rules"]).is_some_and(Node::is_map) && !has_server
}

fn listed_servers<'d>(root: Node<'d>, file: &ParsedFile, is_expected: bool) -> Vec<ServerList<'d>> {
    let mut lists = Vec::<ServerList>::new();
    let mut tried = Vec::new();
    for (kind, (route, rule)) in
        file_kinds::configs().flat_map(|kind| kind.servers.iter().map(move |list| (kind, list)))
    {
        if tried.contains(route) {
            continue;
        }
        tried.push(route);
        let is_own_file = file.kind.is_some_and(|own| own.client == kind.client);
        for node in follow(root, route) {
            let has_server =
                || node.is_container() && node.values().any(|entry| looks_like_server(entry, node.is_list()));
            let entries = match rule {
                Entries::All if is_expected || node.is_container() => node.values().collect(),
                Entries::AllIfExpected if is_expected || has_server() => node.values().collect(),
                Entries::LookingLikeServers if is_own_file || has_server() => {
                    let is_switch = |entry: &Node| entry.count() == 1 && entry.get("enabled").is_some();
                    node.values().filter(|entry| has_launch(*entry) || is_switch(entry)).collect()
                }
                _ => continue,
            };
            let is_shared = matches!(*route, "mcpServers" | "servers" | "mcp_servers");
            lists.push(ServerList { node, entries, kind: (!is_shared).then_some(kind) });
        }
    }
    lists
}

/// Servers straight under the root, as plugins have them, or in an MCP file under a misspelt key.
fn unlisted_servers<'d>(root: Node<'d>, listed: &[ServerList<'d>], is_mcp_file: bool) -> Vec<ServerList<'d>> {
    let is_listed = |node: Node| listed.iter().any(|list| list.node == node);
    let is_server = |entry: &Node| {
        let is_catalog_part =
            entry.key_text() == "result" || keys::collections(root).any(|(_, collection)| collection == *entry);
        has_launch(*entry)
            && !is_listed(*entry)
            && !is_catalog_part
            && (is_mcp_file || looks_like_server(*entry, false))
    };
    let nested = root.members().map(|(_, value)| value).filter(|value| !has_launch(*value) && !is_listed(*value));
    let is_misspelt = |node: &Node| {
        let key = node.key_text().to_ascii_lowercase();
        key.contains("server") && (is_mcp_file || key.contains("mcp"))
    };
    let lists = [root].into_iter().chain(nested.filter(is_misspelt));
    let lists = lists.filter(|node| node.is_map()).map(|node| ServerList {
        node,
        entries: node.values().filter(is_server).collect(),
        kind: None,
    });
    lists.filter(|list| !list.entries.is_empty()).collect()
}

fn follow<'d>(root: Node<'d>, route: &str) -> Vec<Node<'d>> {
    route.split('/').fold(vec![root], |nodes, step| {
        let members = nodes.into_iter().flat_map(Node::members);
        members
            .filter(|(key, value)| (step == "*" || key.text() == step) && value.kind() != Kind::Null)
            .map(|(_, value)| value)
            .collect()
    })
}

fn has_launch(entry: Node) -> bool {
    entry.all(&COMMAND_KEYS).next().is_some() || entry.all(&URL_KEYS).any(|url| url.as_str().is_some())
}

/// Stricter than having a `command` or a `url`, which much unrelated configuration has too.
fn looks_like_server(entry: Node, is_in_list: bool) -> bool {
    const TRANSPORTS: [&str; 8] =
        ["stdio", "http", "sse", "local", "remote", "streamable-http", "streamable_http", "streamableHttp"];
    let has_transport = entry.all(&["type", "transport"]).any(|kind| TRANSPORTS.contains(&kind.text()));
    let names_mcp = entry.all(&URL_KEYS).any(|url| url.text().contains("mcp") || url.text().ends_with("/sse"));
    let has_arguments =
        entry.all(&COMMAND_KEYS).next().is_some() && entry.first_of(&["args", "env", "environment"]).is_some();
    let lists_tools = keys::collections(entry).any(|(_, collection)| keys::holds_definitions(collection, true));
    lists_tools || (has_launch(entry) && (has_transport || (!is_in_list && (has_arguments || names_mcp))))
}

pub(super) fn unrecognised(root: Node) -> Problem {
    let cause = if root.kind() == Kind::Null {
        "the file is empty"
    } else if root.get("error").is_some() && root.get("jsonrpc").is_some() {
        "this is a JSON-RPC error, not a listing; capture the reply again"
    } else if is_own_output(root) {
        "this is a report or a baseline, not a config or a catalog"
    } else if is_policy(root) {
        NAMED_POLICY
    } else {
        "no MCP servers or catalog here; expected a key such as `mcpServers`, `servers` or `tools`"
    };
    root.problem(cause)
}
