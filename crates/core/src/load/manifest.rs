//! Files that describe a single server: a registry's `server.json`, and a bundle's `manifest.json`.

use super::server::variables;
use super::{Loaded, launch};
use crate::doc::Node;
use crate::model::{Launch, Package, Registry, Server, Word};

pub(super) const REGISTRY_KEYS: [&str; 3] = ["registryType", "registry_type", "registry_name"];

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
    // A client reads `mcpServers` whatever else the file claims to be.
    (is_bundle(root) || is_entry)
        && root.first_of(&["mcpServers", "servers", "mcp_servers", "context_servers", "mcp"]).is_none()
}

impl<'d> Loaded<'d> {
    pub(super) fn manifest(&mut self, root: Node<'d>) {
        let mut server = Server::named(root, root.get("name"), "unknown-server");
        server.client = Some(if is_bundle(root) { "MCP bundle" } else { "MCP registry" });
        server.is_manifest = true;
        server.artifact.is_configured = true;
        for config in root.all(&["server"]).flat_map(|section| section.all(&["mcp_config"])) {
            self.launches(&mut server, config);
            for replacement in config.all(&["platform_overrides"]).flat_map(Node::values) {
                let inherited = |key| replacement.get(key).or(config.get(key));
                let mut launch =
                    inherited("command").map(|command| launch::parse(command, inherited("args"))).unwrap_or_default();
                launch.variables.extend(replacement.all(&["env"]).flat_map(variables));
                server.launches.push(launch);
            }
        }
        server.launches.extend(root.all(&["packages"]).flat_map(Node::items).map(registry_package));
        let remotes = root.all(&["remotes"]).flat_map(Node::items);
        server.launches.extend(
            remotes.map(|remote| Launch { urls: remote.all(&["url"]).map(Word::whole).collect(), ..Launch::default() }),
        );
        self.collections(&mut server, [root].into_iter(), false);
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
    launch.packages.push(package);
    launch
}
