//! What a server advertises: tools, prompts, resources and templates, as lists or as maps by name.

use super::Loaded;
use super::keys::{collections, holders, holds_definitions};
use super::shape::Shape;
use crate::doc::{Node, limits};
use crate::model::{Artifact, ArtifactKind, Server};

impl<'d> Loaded<'d> {
    pub(super) fn root_catalog(&mut self, root: Node<'d>, shape: &Shape<'d>) {
        let name_node = root.first_of(&["server_id", "server"]).filter(|name| !name.is_container());
        let mut server = Server::named(root, name_node, "fixtures");
        server.artifact.excluded = shape.server_members(root);
        if root.is_list() {
            self.collection(&mut server, ArtifactKind::Tool, root);
        }
        self.collections(&mut server, holders(root), shape.is_only_catalog);
        if let Some(cursor) = holders(root).find_map(|holder| holder.get("nextCursor")) {
            self.warnings
                .push(cursor.problem("this is one page of a longer list; the pages after it were not scanned"));
        }
        self.inventory.servers.push(server);
    }

    /// Whatever is not loaded as an artifact stays part of the server, and is scanned there.
    pub(super) fn collections(
        &mut self,
        server: &mut Server<'d>,
        holders: impl Iterator<Item = Node<'d>>,
        is_only_catalog: bool,
    ) {
        for (kind, collection) in holders.flat_map(collections) {
            let is_filter = !server.launches.is_empty() && !collection.items().any(Node::is_map);
            let defines = holds_definitions(collection, false) || (!is_filter && collection.values().all(Node::is_map));
            if is_only_catalog && !self.expect(collection, |node| node.is_container(), "a list") {
                continue;
            }
            if is_only_catalog || defines {
                self.collection(server, kind, collection);
            }
        }
        server.artifact.excluded.sort_by_key(|node| node.order());
    }

    fn collection(&mut self, server: &mut Server<'d>, kind: ArtifactKind, collection: Node<'d>) {
        server.has_catalog = true;
        let count = collection.count();
        let mut loaded = Vec::with_capacity(count);
        for entry in collection.values() {
            self.artifacts += 1;
            if self.artifacts == limits::ARTIFACTS + 1 {
                self.problems.push(
                    entry.problem(format!("the input holds over {} artifacts; scan it in parts", limits::ARTIFACTS)),
                );
            }
            if self.artifacts <= limits::ARTIFACTS {
                loaded.extend(self.artifact(server, kind, entry));
            }
        }
        if loaded.len() == count || self.artifacts > limits::ARTIFACTS {
            server.artifact.excluded.push(collection);
        } else {
            server
                .artifact
                .excluded
                .extend(loaded.iter().flat_map(|artifact| artifact.node.key().into_iter().chain([artifact.node])));
        }
        if server.offers.is_empty() { server.offers = loaded } else { server.offers.append(&mut loaded) }
    }

    fn artifact(&mut self, server: &Server<'d>, kind: ArtifactKind, entry: Node<'d>) -> Option<Artifact<'d>> {
        let is_shorthand = entry.key().is_some() && !entry.is_container();
        let is_filter_item = !server.launches.is_empty() && !entry.is_map();
        if !is_shorthand && (is_filter_item || !self.expect(entry, |node| node.is_map(), "a map")) {
            return None;
        }
        let name = entry.first_of(&["name", "id", "tool_name"]).or(entry.key());
        let uri = entry.first_of(kind.uri_keys());
        let Some(name_node) = name.filter(|name| !name.text().is_empty()) else {
            self.problem(|| entry.problem(format!("`{}` is a {} without a `name`", entry.route(None), kind.noun())));
            return None;
        };
        if let (None, [key, ..]) = (uri, kind.uri_keys()) {
            self.problem(|| entry.problem(format!("`{}` is a {} without a `{key}`", entry.route(None), kind.noun())));
        }
        for text in entry.all(&["description", "title"]).chain(uri) {
            self.expect(text, |node| !node.is_container(), "text");
        }
        Some(Artifact { name_node, ..Artifact::new(kind, name_node.text(), server.id(), entry) })
    }
}
