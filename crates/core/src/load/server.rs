//! One entry of a server list, in any client's spelling.

use rayon::prelude::*;

use super::file_kinds::FileKind;
use super::keys::{COMMAND_KEYS, ENV_KEYS, HEADER_KEYS, URL_KEYS, collections, is_pointer, miscased};
use super::server_lists::ServerList;
use super::{Loaded, launch};
use crate::doc::{Kind, Node, limits};
use crate::model::{Artifact, ArtifactKind, Guard, HEADER_HELPER_KEYS, Launch, Server, Variable, Word};

/// Entries that one thread loads at a time.
const BATCH: usize = 64;

impl ServerList<'_> {
    fn points_elsewhere(&self, entry: Node) -> bool {
        self.node.key_text() == "mcpServers" && !self.node.is_map() && is_pointer(entry)
    }
}

impl<'d> Loaded<'d> {
    pub(super) fn server_list(&mut self, list: &ServerList<'d>, kind: Option<&FileKind>) {
        if list.points_elsewhere(list.node) || !self.expect(list.node, |node| node.is_container(), "a map of servers") {
            return;
        }
        self.inventory.servers.reserve(list.entries.len());
        self.in_parts(list, &list.entries, kind);
    }

    fn in_parts(&mut self, list: &ServerList<'d>, entries: &[Node<'d>], kind: Option<&FileKind>) {
        if entries.len() <= BATCH {
            return self.entries(list, entries, kind);
        }
        // Parts cannot count towards the limit together, so those that might reach it take turns.
        if self.artifacts + entries.iter().map(|entry| entry.size()).sum::<usize>() > limits::ARTIFACTS {
            return entries.chunks(entries.len().div_ceil(2)).for_each(|half| self.in_parts(list, half, kind));
        }
        let load = |entries| {
            let mut part = Self::default();
            part.entries(list, entries, kind);
            part
        };
        for part in entries.par_chunks(BATCH).map(load).collect::<Vec<_>>() {
            self.artifacts += part.artifacts;
            self.inventory.servers.extend(part.inventory.servers);
            self.warnings.extend(part.warnings);
            part.problems.into_iter().for_each(|problem| self.problem(|| problem));
        }
    }

    fn entries(&mut self, list: &ServerList<'d>, entries: &[Node<'d>], kind: Option<&FileKind>) {
        let scope = list.node.route(None);
        self.inventory.servers.reserve(entries.len());
        for &entry in entries {
            // JSON has no comments, so people write them as members.
            let is_comment = !entry.is_map()
                && (entry.key_text().starts_with(['/', '_', '#', '$']) || entry.key_text() == "comment");
            if list.points_elsewhere(entry)
                || is_comment
                || !self.expect(entry, |node| node.is_map() || node.kind() == Kind::Null, "a map")
            {
                continue;
            }
            let name_node = entry.key().or_else(|| entry.first_of(&["id", "name", "server_id", "uses", "value"]));
            let mut server = Server::named(entry, name_node, "unknown-server");
            server.client = kind.map(|kind| kind.client);
            server.scope.clone_from(&scope);
            self.launches(&mut server, entry);
            self.collections(&mut server, [entry].into_iter(), false);
            let has_settings = entry.all(&ENV_KEYS).chain(entry.all(&HEADER_KEYS)).next().is_some();
            let advertises = server.has_catalog || entry.first_of(&["instructions", "capabilities"]).is_some();
            server.artifact.is_configured = !server.launches.is_empty() || has_settings || !advertises;
            server.is_disabled = kind.and_then(|kind| kind.off_switch).is_some_and(|switch| is_switched(entry, switch));
            self.inventory.servers.push(server);
        }
    }

    pub(super) fn launches(&mut self, server: &mut Server<'d>, entry: Node<'d>) {
        self.check_types(entry);
        // Zed used to nest the launch under `command`, and some clients nest it under `transport`.
        let nested = entry.all(&["command", "transport"]).filter(|inner| inner.is_map());
        for holder in [entry].into_iter().chain(nested) {
            server.launches.extend(launches_in(holder, holder != entry));
        }
        let environment = || entry.all(&ENV_KEYS).flat_map(variables).collect::<Vec<_>>();
        let helpers = entry.all(&HEADER_HELPER_KEYS).map(|helper| launch::parse(helper, None, &environment()));
        server.launches.extend(helpers);

        let transport = entry.first_of(&["transport", "type", "transportType"]);
        let written = transport.and_then(|transport| transport.get("type").unwrap_or(transport).as_str());
        let implied = server.launches.first().map(|launch| if launch.line.is_empty() { "http" } else { "stdio" });
        let behind_guard = server.guard().filter(|guard| guard.url().is_some()).map(|guard| {
            let is_old = guard.flag("--transport").is_some_and(|transport| transport.text == "sse");
            guard.former_type().unwrap_or(if is_old { "sse" } else { "http" })
        });
        server.transport = behind_guard.or(written).or(implied);
    }

    fn check_types(&mut self, entry: Node<'d>) {
        if let Some((key, usual)) = miscased(entry) {
            self.problem(|| key.problem(format!("only some clients read `{}`; write `{usual}`", key.text())));
        }
        for command in entry.all(&COMMAND_KEYS) {
            self.expect(command, |node| node.is_container() || node.kind() == Kind::String, "text or a list");
        }
        for arguments in entry.all(&["args"]) {
            if self.expect(arguments, |node| node.is_list() || node.kind() == Kind::String, "a list") {
                arguments.items().all(|item| self.expect(item, |node| !node.is_container(), "text"));
            }
        }
        for url in entry.all(&URL_KEYS) {
            self.expect(url, |node| node.kind() == Kind::String, "text");
        }
        for table in entry.all(&ENV_KEYS).chain(entry.all(&HEADER_KEYS)) {
            // Plenty of configs say `"environment": "production"`.
            self.expect(table, |node| node.is_container() || node.key_text() == "environment", "a map");
        }
        if entry.all(&COMMAND_KEYS).chain(entry.all(&URL_KEYS)).next().is_none() {
            for (_, collection) in collections(entry) {
                self.expect(collection, |node| node.is_container(), "a list");
            }
        }
    }
}

impl<'d> Server<'d> {
    pub(super) fn named(node: Node<'d>, name_node: Option<Node<'d>>, fallback: &'d str) -> Self {
        let name_node = name_node.filter(|name| !name.text().is_empty());
        let id = name_node.map_or(fallback, Node::text);
        Self {
            artifact: Artifact {
                name_node: name_node.unwrap_or(node),
                ..Artifact::new(ArtifactKind::Server, id, id, node)
            },
            client: None,
            scope: String::new(),
            launches: Vec::new(),
            transport: None,
            is_disabled: false,
            has_catalog: false,
            is_manifest: false,
            offers: Vec::new(),
            joined: Vec::new(),
            is_joined: false,
            is_in_agent_file: false,
            dependencies: Vec::new(),
        }
    }
}

/// Where the key is repeated, every copy must agree.
fn is_switched(entry: Node, (key, off): (&str, bool)) -> bool {
    let mut values = entry.members().filter(|(own, _)| own.text() == key).peekable();
    values.peek().is_some() && values.all(|(_, value)| value.as_bool() == Some(off))
}

/// Usually one. Where a key is repeated, clients differ on which copy wins, so both are read.
fn launches_in<'d>(holder: Node<'d>, is_nested: bool) -> Vec<Launch<'d>> {
    if let Some(guard) = Guard::of(holder) {
        return vec![launch::behind(&guard, holder.all(&ENV_KEYS).flat_map(variables).collect())];
    }
    let command_keys = if is_nested { &["command", "path"] } else { &COMMAND_KEYS };
    let commands = || holder.all(command_keys).filter(|command| !command.is_map());
    let mut lines = vec![(commands().next(), holder.get("args")), (commands().last(), holder.all(&["args"]).last())];
    lines.dedup();
    let variables: Vec<Variable> = holder.all(&ENV_KEYS).flat_map(variables).collect();
    let mut launches: Vec<Launch> = lines
        .into_iter()
        .filter_map(|(command, arguments)| Some(launch::parse(command?, arguments, &variables)))
        .collect();

    let urls: Vec<Word> = holder.all(&URL_KEYS).filter(|url| !url.text().is_empty()).map(Word::whole).collect();
    if urls.is_empty() && holder.first_of(command_keys).is_none() && !holder.all(&["transport"]).any(Node::is_map) {
        launches.extend(
            holder.all(&["args"]).filter(|arguments| arguments.values().next().is_some()).map(launch::without_command),
        );
    }
    if launches.is_empty() && !(urls.is_empty() && variables.is_empty()) {
        launches.push(Launch::default());
    }
    if let Some(first) = launches.first_mut() {
        first.urls = urls;
        first.variables.extend(variables);
    }
    launches
}

/// A map, a list of `NAME=value`, or a list of maps with `name` and `value`.
pub(super) fn variables(table: Node<'_>) -> impl Iterator<Item = Variable<'_>> {
    let from_map =
        table.members().map(|(name, value)| Variable { name: name.text().into(), value: Word::whole(value) });
    let from_list = table.items().filter_map(|item| match item.text().split_once('=') {
        Some((name, value)) => Some(Variable { name: name.into(), value: Word::whole(item).part(value) }),
        None => Some(Variable {
            name: item.get("name")?.text().into(),
            value: Word::whole(item.first_of(&["value", "default"])?),
        }),
    });
    from_map.chain(from_list)
}
