//! Tells from its shape which readers a document is for. Every reader that recognises a part of it reads that part.

use rustc_hash::FxHashSet;

use super::keys::{self, is_pointer};
use super::server_lists::{self, ServerList, has_launch, looks_like_server};
use super::{Origin, ParsedFile, file_kinds, settings};
use crate::doc::{Kind, Node, Problem};

pub(super) const NAMED_POLICY: &str = "this looks like a policy, which applies only when given with --policy";

#[derive(Default)]
pub(super) struct Shape<'d> {
    pub is_manifest: bool,
    pub server_lists: Vec<ServerList<'d>>,
    pub has_root_catalog: bool,
    /// Whether the root's `tools` and the like can be nothing but a catalog.
    pub is_only_catalog: bool,
    /// Whether the root may hold a client's settings.
    pub is_config: bool,
}

impl<'d> Shape<'d> {
    pub fn is_recognised(&self) -> bool {
        self.is_manifest || self.has_root_catalog || self.is_config
    }

    /// The members of the root that hold servers, which are artifacts of their own.
    pub fn server_members(&self, root: Node<'d>) -> Vec<Node<'d>> {
        let outermost = |node: Node<'d>| node.ancestors().find(|outer| outer.parent() == Some(root));
        let of_list = |list: &ServerList<'d>| outermost(list.node).map_or_else(|| list.entries.clone(), |it| vec![it]);
        self.server_lists.iter().flat_map(of_list).collect()
    }
}

pub fn recognises(file: &ParsedFile) -> bool {
    of(file).is_recognised()
}

/// Paths of further configs that this one points to, as a plugin's manifest does.
pub fn pointers(file: &ParsedFile) -> impl Iterator<Item = Node<'_>> {
    let lists = file.document.root().all(&["mcpServers"]).filter(|list| !list.is_map());
    lists.flat_map(Node::values).filter(|value| is_pointer(*value))
}

pub(super) fn of(file: &ParsedFile) -> Shape<'_> {
    let root = file.document.root();
    let is_manifest = keys::is_manifest(root);
    let server_lists = server_lists::find(file, is_manifest);
    if file.kind.is_none() && !is_manifest && claims_to_be_output(root) && holds_only_summaries(root, &server_lists) {
        return Shape::default();
    }
    let is_general_settings = file.kind.is_some() && !file.is_mcp_file;
    let is_only_catalog = file.origin == Origin::Named && !is_general_settings && server_lists.is_empty();
    let has_settings = root.members().any(|(key, _)| {
        key.text().contains("Mcp") && file_kinds::configs().any(|kind| kind.settings.contains(&key.text()))
    });
    let is_config = !server_lists.is_empty()
        || has_settings
        || file.kind.is_some_and(|kind| {
            matches!(root.kind(), Kind::Map | Kind::Null) || (root.is_list() && kind.part.is_some())
        })
        || (file.origin == Origin::Named && settings::has_hooks(root));
    let mut shape = Shape { is_manifest, server_lists, has_root_catalog: false, is_only_catalog, is_config };
    // A manifest's reader takes the root's tools itself.
    shape.has_root_catalog = !is_manifest && has_root_catalog(file, &shape, is_general_settings);
    shape
}

fn has_root_catalog(file: &ParsedFile, shape: &Shape, is_general_settings: bool) -> bool {
    let (root, lists) = (file.document.root(), &shape.server_lists);
    if root.is_list() {
        return keys::is_unmistakable(root);
    }
    let may_be_settings =
        is_general_settings || lists.iter().any(|list| list.kind.is_some() && !list.entries.is_empty());
    let is_vouched_for = file.is_expected()
        || !lists.is_empty()
        || root.first_of(&["jsonrpc", "server_id", "toolvet_catalog"]).is_some();
    let servers: FxHashSet<Node> =
        lists.iter().filter(|list| list.node == root).flat_map(|list| &list.entries).copied().collect();
    keys::holders(root).any(|holder| {
        let instructs = holder.get("instructions").is_some_and(|text| text.kind() == Kind::String);
        let is_reply = holder.first_of(&["protocolVersion", "supportedVersions"]).is_some()
            && holder.get("capabilities").is_some();
        let mut collections = keys::collections(holder).map(|(_, it)| it).filter(|it| !servers.contains(it));
        if shape.is_only_catalog {
            instructs || is_reply || collections.next().is_some()
        } else if is_vouched_for {
            is_reply
                || (instructs && !may_be_settings)
                || collections.any(|it| keys::holds_definitions(it, may_be_settings) || keys::is_unmistakable(it))
        } else {
            is_reply || collections.any(|it| keys::is_unmistakable(it) || keys::is_protocol_list(it))
        }
    })
}

/// Reports and baselines have `servers` and `tools` too, and are kept beside configs.
fn claims_to_be_output(root: Node) -> bool {
    let by_scanner = root.first_of(&["toolvet_version", "argusgate_version"]).is_some();
    root.get("toolvet_baseline").is_some() || (by_scanner && root.first_of(&["exit_decision", "artifacts"]).is_some())
}

/// Whether there is nothing that a client would start or a model would read, so that the claim can be believed.
fn holds_only_summaries(root: Node, lists: &[ServerList]) -> bool {
    let is_summary = |entry: Node| {
        entry.is_item()
            && entry.first_of(&["tool_count", "digest", "contract_hash", "server_id"]).is_some()
            && entry.first_of(&["description", "inputSchema", "instructions"]).is_none()
    };
    let is_server_summary = |entry: &Node| {
        is_summary(*entry)
            && !has_launch(*entry)
            && !entry.all(&["transport"]).any(has_launch)
            && !looks_like_server(*entry, true)
    };
    let mut artifacts = keys::holders(root).flat_map(keys::collections).flat_map(|(_, list)| list.values());
    lists.iter().all(|list| list.node.key_text() == "servers" && list.entries.iter().all(is_server_summary))
        && artifacts.all(is_summary)
        && keys::holders(root).all(|holder| holder.get("instructions").is_none())
}

pub(super) fn is_policy(root: Node) -> bool {
    let has_server = root.all(&["servers", "mcpServers"]).flat_map(Node::values).any(|it| looks_like_server(it, false));
    root.get("version").is_some() && root.first_of(&["defaults", "rules"]).is_some_and(Node::is_map) && !has_server
}

pub(super) fn unrecognised(root: Node) -> Problem {
    let cause = if root.kind() == Kind::Null {
        "the file is empty"
    } else if root.get("error").is_some() && root.get("jsonrpc").is_some() {
        "this is a JSON-RPC error, not a listing; capture the reply again"
    } else if claims_to_be_output(root) {
        "this is a report or a baseline, not a config or a catalog"
    } else if is_policy(root) {
        NAMED_POLICY
    } else {
        "no MCP servers or catalog here; expected a key such as `mcpServers`, `servers` or `tools`"
    };
    root.problem(cause)
}
