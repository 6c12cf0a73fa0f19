//! Plugins and marketplaces: where each comes from, and the files that a local one brings.

use super::reader::Reader;
use crate::command::{self, is_exact_version};
use crate::doc::Node;
use crate::load::file_kinds::{PLUGIN, PLUGIN_DEFAULTS, Reading};
use crate::load::{Reference, Target};
use crate::model::{ArtifactKind, Effect, Launch, Registry, Source, Trigger, Word};

const ADDRESS_KEYS: [&str; 4] = ["url", "repo", "package", "registry"];

impl<'d> Reader<'_, 'd> {
    pub(super) fn manifest(&mut self, root: Node<'d>) {
        let name = root.get("name");
        let effect = Effect::Installs(Source::Folder(""));
        self.add(ArtifactKind::Plugin, name.map_or("unnamed", Node::text), name.unwrap_or(root), effect);
        self.plugin_defaults();
    }

    pub(super) fn plugin_defaults(&mut self) {
        PLUGIN_DEFAULTS.iter().for_each(|(path, part)| self.refer(path, Target::Files(*part)));
    }

    pub(super) fn enabled_plugins(&mut self, node: Node<'d>) {
        for entry in node.values().filter(|entry| entry.as_bool() != Some(false)) {
            let name = if node.is_map() { entry.key() } else { Some(entry.get("name").unwrap_or(entry)) };
            let name = name.unwrap_or(entry);
            let setting = self.add(ArtifactKind::Plugin, name.text(), entry, Effect::Installs(Source::Marketplace));
            setting.artifact.name_node = name;
        }
    }

    pub(super) fn marketplaces(&mut self, map: Node<'d>) {
        for (name, entry) in map.members() {
            let source = entry.get("source").filter(|source| source.is_map()).unwrap_or(entry);
            self.source(ArtifactKind::Marketplace, name.text(), entry, source);
        }
    }

    pub(super) fn plugin_entries(&mut self, list: Node<'d>) {
        let base = self.file.document.root().get("metadata").and_then(|metadata| metadata.get("pluginRoot"));
        for entry in list.values().filter(|entry| entry.is_map()) {
            let name = entry.get("name").map_or("unnamed", Node::text);
            for source in entry.all(&["source"]) {
                if let Some(folder) = self.source(ArtifactKind::Plugin, name, source, source) {
                    let base = base.filter(|_| !folder.starts_with('.')).map_or(".", Node::text);
                    self.plugin = format!("{base}/{folder}");
                    self.plugin_defaults();
                }
            }
            let parts = PLUGIN.iter().filter(|(_, reading)| !matches!(reading, Reading::Manifest));
            self.keys(entry, &parts.copied().collect::<Vec<_>>());
            self.plugin.clear();
        }
        // The table of file kinds has found the entries' servers already, and they were loaded last.
        let servers = self.loaded.inventory.servers.iter_mut().rev();
        for server in servers.take_while(|it| std::ptr::eq(it.artifact.node.document(), list.document())) {
            server.is_in_agent_file |= server.artifact.node.ancestors().any(|outer| outer == list);
        }
    }

    /// Adds a plugin or a marketplace, and returns its folder if it is a local one.
    fn source(&mut self, kind: ArtifactKind, name: &'d str, node: Node<'d>, source: Node<'d>) -> Option<&'d str> {
        if source.get("command").is_some() {
            self.add(kind, name, node, Effect::Installs(Source::Command));
            self.add_launches([source]);
            return None;
        }
        let is_address = source.text().contains(':');
        let address = source.first_of(&ADDRESS_KEYS).or(is_address.then_some(source));
        let Some(address) = address.filter(|address| !address.text().starts_with('.')) else {
            let folder = address.or(source.get("path")).unwrap_or(source).text();
            self.add(kind, name, node, Effect::Installs(Source::Folder(folder)));
            return Some(folder);
        };
        let is_hash = |node: Node| node.text().len() >= 40 && node.text().bytes().all(|byte| byte.is_ascii_hexdigit());
        // A repository or an archive is fetched as it is now, whatever version its entry states.
        let is_package = source.get("package").is_some() && source.first_of(&["url", "repo"]).is_none();
        let version = source.get("version").map(Node::text).filter(|_| is_package);
        let is_pinned = source.all(&["sha", "sha256", "ref"]).any(is_hash) || version.is_some_and(is_exact_version);
        let registry =
            if source.get("source").is_some_and(|it| it.text() == "pip") { Registry::PyPi } else { Registry::Npm };
        let mut package = source.get("package").and_then(|name| command::package(registry, &Word::whole(name)));
        if let Some(package) = package.as_mut().filter(|_| version.is_some()) {
            (package.version, package.is_pinned) = (version.map(Into::into), is_pinned);
        }
        let urls = source.all(&["url", "registry"]).chain(is_address.then_some(source)).map(Word::whole).collect();
        let launch = Launch { packages: Vec::from_iter(package), urls, ..Launch::default() };
        self.remote(kind, name, node, Word::whole(address), is_pinned, launch);
        None
    }

    fn remote(
        &mut self,
        kind: ArtifactKind,
        name: &'d str,
        node: Node<'d>,
        address: Word<'d>,
        is_pinned: bool,
        launch: Launch<'d>,
    ) {
        let name_node = address.node;
        let setting = self.add(kind, name, node, Effect::Installs(Source::Remote { address, is_pinned }));
        setting.artifact.name_node = name_node;
        setting.launches.push(launch);
    }

    /// An entry is a name, a list of a name and options, or a map with a `package`.
    pub(super) fn plugin_packages(&mut self, list: Node<'d>) {
        for entry in list.values() {
            let Some(name) = entry.get("package").or_else(|| entry.values().next()) else { continue };
            let word = Word::whole(name);
            match command::package(Registry::Npm, &word).filter(|_| !name.text().starts_with("file:")) {
                Some(package) => {
                    let is_pinned = package.is_pinned;
                    let launch = Launch { packages: vec![package], ..Launch::default() };
                    self.remote(ArtifactKind::Plugin, name.text(), entry, word, is_pinned, launch);
                }
                None => {
                    self.add(ArtifactKind::Plugin, name.text(), entry, Effect::Runs(Trigger::Start));
                    let target = Target::Script { is_certain: true, is_interpreted: true };
                    self.refer_from_last([Reference::new(name.text().trim_start_matches("file://"), target)]);
                }
            }
        }
    }
}
