//! Finds the places in a document that list servers. Each way of finding one stands alone: no key turns another off.

use rustc_hash::FxHashSet;

use super::file_kinds::{self, Entries, FileKind};
use super::keys::{self, COMMAND_KEYS, URL_KEYS, is_pointer};
use super::{Origin, ParsedFile};
use crate::doc::{Kind, Node};

const TRANSPORTS: [&str; 8] =
    ["stdio", "http", "sse", "local", "remote", "streamable-http", "streamable_http", "streamableHttp"];
/// Members of a package's manifest that have a `url`.
const PACKAGE_LINKS: [&str; 4] = ["author", "bugs", "funding", "repository"];

pub(super) struct ServerList<'d> {
    pub node: Node<'d>,
    pub entries: Vec<Node<'d>>,
    /// The one client that keeps its servers there, if only one does.
    pub kind: Option<&'static FileKind>,
}

pub(super) fn find(file: &ParsedFile, is_manifest: bool) -> Vec<ServerList<'_>> {
    let mut lists = on_known_routes(file);
    let inner: Vec<ServerList> = lists.iter_mut().flat_map(take_inline_maps).collect();
    lists.extend(inner);
    lists.extend(unlisted(file, &lists, is_manifest));
    lists
}

fn on_known_routes(file: &ParsedFile) -> Vec<ServerList<'_>> {
    let (mut lists, mut tried) = (Vec::new(), Vec::new());
    for (kind, (route, rule)) in file_kinds::configs().flat_map(|kind| kind.servers.iter().map(move |it| (kind, it))) {
        if tried.contains(route) {
            continue;
        }
        tried.push(route);
        let is_own_route = file.kind.is_some_and(|own| own.servers.iter().any(|(own_route, _)| own_route == route));
        let is_shared = matches!(*route, "mcpServers" | "servers" | "mcp_servers");
        for node in follow(file.document.root(), route, is_own_route) {
            let entries = entries(file, node, *rule, is_own_route);
            lists.extend(entries.map(|entries| ServerList { node, entries, kind: (!is_shared).then_some(kind) }));
        }
    }
    lists
}

/// `None` if `node` is no list of servers.
fn entries<'d>(file: &ParsedFile, node: Node<'d>, rule: Entries, is_own_route: bool) -> Option<Vec<Node<'d>>> {
    let has_server = || node.is_container() && node.values().any(|entry| looks_like_server(entry, node.is_list()));
    // The catalog of a server that has instructions and no tools has nothing else to be known by.
    let is_saved_catalog = || file.document.root().get("toolvet_catalog").is_some();
    let points_to_config = || is_pointer(node) && (node.text().starts_with("./") || node.text().ends_with(".json"));
    let is_api_description = || {
        let is_address = |entry: Node| !has_command(entry) && (entry.is_item() || entry.get("protocol").is_some());
        let root = file.document.root();
        file.kind.is_none() && root.first_of(&["openapi", "asyncapi"]).is_some() && node.values().all(is_address)
    };
    match rule {
        Entries::All if file.is_expected() || node.is_container() || points_to_config() => {
            Some(node.values().collect())
        }
        Entries::AllIfExpected
            if (file.is_expected() && !is_api_description()) || has_server() || is_saved_catalog() =>
        {
            Some(node.values().collect())
        }
        Entries::LookingLikeServers if is_own_route || has_server() => {
            let is_switch = |entry: Node| entry.count() == 1 && entry.get("enabled").is_some();
            let is_server = |entry: &Node| has_launch(*entry) || is_switch(*entry) || keys::miscased(*entry).is_some();
            node.is_container().then(|| node.values().filter(is_server).collect())
        }
        Entries::Single if is_own_route && has_launch(node) => Some(vec![node]),
        _ => None,
    }
}

/// A plugin may give `mcpServers` as a list of paths and of whole maps of servers.
fn take_inline_maps<'d>(list: &mut ServerList<'d>) -> Vec<ServerList<'d>> {
    let mut inner = Vec::new();
    if list.node.is_list() && list.node.key_text() == "mcpServers" {
        let kind = list.kind;
        list.entries.retain(|&item| {
            let is_server = |entry: &Node| has_launch(*entry) && entry.key_text() != "transport";
            let entries: Vec<Node> = item.values().filter(is_server).collect();
            if entries.is_empty() || has_launch(item) {
                return true;
            }
            let holds_more = entries.len() < item.count();
            inner.push(ServerList { node: item, entries, kind });
            holds_more
        });
    }
    inner
}

/// Servers straight under the root, as plugins have them, or under a misspelt key.
fn unlisted<'d>(file: &'d ParsedFile, listed: &[ServerList<'d>], is_manifest: bool) -> Vec<ServerList<'d>> {
    let root = file.document.root();
    let listed: FxHashSet<Node> = listed.iter().map(|list| list.node).collect();
    // In a file that a client loads as a map of servers, `tools` is a name like any other.
    let is_server_map = file.origin == Origin::Pointed || (file.is_mcp_file && file.kind.is_some());
    let is_server = |&entry: &Node| {
        let key = entry.key_text();
        if listed.contains(&entry) || !has_launch(entry) {
            return false;
        }
        let is_link = PACKAGE_LINKS.contains(&key) && !has_command(entry) && !has_transport(entry);
        let is_catalog_part = key == "result" || keys::collection_kind(key).is_some();
        if (is_link && (is_manifest || !is_server_map)) || (is_catalog_part && !is_server_map) {
            false
        } else if file.is_mcp_file {
            true
        } else if file.origin == Origin::Named && file.kind.is_none() {
            looks_like_server(entry, false)
        } else {
            file.kind.is_none() && is_unmistakable(entry)
        }
    };
    let is_misspelt = |node: &Node| {
        let key = node.key_text().to_ascii_lowercase();
        key.contains("server") && (file.is_mcp_file || key.contains("mcp")) && !listed.contains(node)
    };
    let nested = root.members().map(|(_, value)| value).filter(|value| value.is_map() && !has_launch(*value));
    let maps = [root].into_iter().filter(|root| root.is_map()).chain(nested.filter(is_misspelt));
    let lists = maps.map(|node| ServerList { node, entries: node.values().filter(is_server).collect(), kind: None });
    lists.filter(|list| !list.entries.is_empty()).collect()
}

/// Clients written in Go or C# take a key in any case, so a client's own route is followed in that way.
fn follow<'d>(root: Node<'d>, route: &str, ignores_case: bool) -> Vec<Node<'d>> {
    route.split_terminator('/').fold(vec![root], |nodes, step| {
        let is_next = |value: &Node| {
            let key = value.key_text();
            value.kind() != Kind::Null
                && (step == "*" || key == step || (ignores_case && key.eq_ignore_ascii_case(step)))
        };
        let holders = nodes.into_iter().filter(|node| node.is_map() || (step == "*" && node.is_list()));
        holders.flat_map(Node::values).filter(is_next).collect()
    })
}

fn has_command(entry: Node) -> bool {
    entry.all(&COMMAND_KEYS).next().is_some()
}

pub(super) fn has_launch(entry: Node) -> bool {
    has_command(entry) || entry.all(&URL_KEYS).any(|url| url.as_str().is_some())
}

fn has_transport(entry: Node) -> bool {
    entry.all(&["type", "transport"]).any(|kind| TRANSPORTS.contains(&kind.text()))
}

fn command_names_mcp(entry: Node) -> bool {
    let mut words = entry.all(&["command", "cmd", "args"]).flat_map(Node::values).map(Node::text);
    has_command(entry) && words.any(|word| word.contains("mcp") || word.contains("modelcontextprotocol"))
}

fn url_names_mcp(entry: Node) -> bool {
    entry.all(&URL_KEYS).any(|url| url.text().contains("mcp") || url.text().ends_with("/sse"))
}

fn has_arguments(entry: Node) -> bool {
    has_command(entry) && entry.first_of(&["args", "env", "environment"]).is_some()
}

/// Stricter than having a `command` or a `url`, which much unrelated configuration has too.
pub(super) fn looks_like_server(entry: Node, is_in_list: bool) -> bool {
    let lists_tools = keys::collections(entry).any(|(_, collection)| keys::holds_definitions(collection, true));
    lists_tools
        || command_names_mcp(entry)
        || (has_launch(entry) && has_transport(entry))
        || (!is_in_list && (has_arguments(entry) || url_names_mcp(entry)))
}

/// Stricter still, for an entry that neither its file's name nor its key vouches for.
fn is_unmistakable(entry: Node) -> bool {
    (has_arguments(entry) && command_names_mcp(entry))
        || (has_transport(entry) && (command_names_mcp(entry) || url_names_mcp(entry)))
}
