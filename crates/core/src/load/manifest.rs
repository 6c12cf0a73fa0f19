//! Files that describe a single server: a registry's `server.json`, and a bundle's `manifest.json`.

use super::keys::{REGISTRY_KEYS, holders, is_bundle};
use super::server::variables;
use super::{Loaded, launch};
use crate::doc::Node;
use crate::model::{Launch, Package, Registry, Server, Word};

impl<'d> Loaded<'d> {
    pub(super) fn manifest(&mut self, root: Node<'d>, other_servers: Vec<Node<'d>>) {
        let mut server = Server::named(root, root.get("name"), "unknown-server");
        server.artifact.excluded = other_servers;
        server.client = Some(if is_bundle(root) { "MCP bundle" } else { "MCP registry" });
        server.is_manifest = true;
        server.artifact.is_configured = true;
        for config in root.all(&["server"]).flat_map(|section| section.all(&["mcp_config"])) {
            self.launches(&mut server, config);
            for replacement in config.all(&["platform_overrides"]).flat_map(Node::values) {
                let inherited = |key| replacement.get(key).or(config.get(key));
                let tables = [config, replacement].into_iter().flat_map(|holder| holder.all(&["env"]));
                let environment: Vec<_> = tables.flat_map(variables).collect();
                let parse = |command| launch::parse(command, inherited("args"), &environment);
                let mut launch = inherited("command").map(parse).unwrap_or_default();
                launch.variables.extend(replacement.all(&["env"]).flat_map(variables));
                server.launches.push(launch);
            }
        }
        server.launches.extend(root.all(&["packages"]).flat_map(Node::items).map(registry_package));
        let remotes = root.all(&["remotes"]).flat_map(Node::items);
        server.launches.extend(
            remotes.map(|remote| Launch { urls: remote.all(&["url"]).map(Word::whole).collect(), ..Launch::default() }),
        );
        self.collections(&mut server, holders(root), false);
        self.inventory.servers.push(server);
    }
}

fn registry_package(entry: Node<'_>) -> Launch<'_> {
    let mut launch = Launch::default();
    launch.variables.extend(entry.all(&["environmentVariables", "environment_variables"]).flat_map(variables));
    let Some(identifier) = entry.first_of(&["identifier", "name"]).map(Word::whole) else { return launch };
    let registry = match entry.first_of(&REGISTRY_KEYS).map_or("", Node::text) {
        "npm" => Registry::Npm,
        "pypi" => Registry::PyPi,
        "oci" | "docker" => Registry::Oci,
        "nuget" => Registry::NuGet,
        _ => Registry::Url,
    };
    let mut package = match registry {
        Registry::Oci => launch::image(&identifier),
        _ => Package { registry, name: identifier.text.clone(), version: None, is_pinned: false, word: identifier },
    };
    if let (None, Some(version)) = (&package.version, entry.get("version").map(Node::text)) {
        package.is_pinned = launch::is_exact_version(version);
        package.version = Some(version.into());
    }
    package.is_pinned |= entry.first_of(&["fileSha256", "file_sha256"]).is_some();
    let is_other = |base: &Node| !base.text().is_empty() && !crate::command::is_default_registry(base.text());
    if !matches!(registry, Registry::Oci | Registry::Url) {
        let bases = entry.all(&["registryBaseUrl", "registry_base_url"]).filter(is_other);
        launch.registries.extend(bases.map(|base| (registry, Word::whole(base))));
    }
    launch.packages.push(package);
    launch
}
