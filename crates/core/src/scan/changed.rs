//! Narrows a scan to the artifacts that some files belong to.

use rustc_hash::FxHashSet;

use crate::baseline::Baseline;
use crate::doc::{Node, Problem};
use crate::finding::Hit;
use crate::model::{ArtifactKind, Bundle, Inventory, Script, ScriptState, Server, Setting};
use crate::report::Report;
use crate::secret::Redactor;

pub(super) struct Scope<'a> {
    /// Files and folders, named as documents are. They may have been deleted.
    changed: &'a [String],
    artifacts: FxHashSet<Node<'a>>,
    /// The files that hold them, which may hold others too.
    files: FxHashSet<&'a str>,
    servers: FxHashSet<&'a str>,
    /// Of the skills among them.
    folders: Vec<&'a str>,
}

fn lies_in(name: &str, path: &str) -> bool {
    path.is_empty() || name.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn file_of<'a>(script: &Script<'a>) -> Option<&'a str> {
    match script.state {
        ScriptState::Read { root, .. } => Some(root.document().name()),
        _ => None,
    }
}

impl<'a> Scope<'a> {
    /// Also drops from the inventory what the scope's artifacts are not judged with.
    pub fn narrow(changed: &'a [String], inventory: &mut Inventory<'a>, baseline: Option<&'a Baseline<'a>>) -> Self {
        let (artifacts, files, servers, folders) = Default::default();
        let mut scope = Self { changed, artifacts, files, servers, folders };
        scope.add_servers(inventory, baseline);
        scope.add_bundles_and_settings(inventory);
        let others = inventory.configs.iter().chain(&inventory.code).map(|artifact| artifact.node);
        scope.add(others.filter(|node| scope.is_changed(node.document().name())).collect::<Vec<_>>());

        let is_kept = |node: Node| scope.files.contains(node.document().name());
        inventory.bundles.retain(|bundle| is_kept(bundle.artifact.node));
        inventory.settings.retain(|setting| is_kept(setting.artifact.node));
        inventory.configs.retain(|config| is_kept(config.node));
        inventory.code.retain(|file| is_kept(file.node));
        // A tool is judged beside the tools of the other servers.
        if !inventory.servers.iter().any(|server| is_kept(server.artifact.node)) {
            inventory.servers.clear();
        }
        let is_covered = |file: &str| scope.is_changed(file) || scope.files.contains(file);
        let reviewed: Vec<Node> = baseline.iter().flat_map(|old| old.nodes_from(is_covered)).collect();
        scope.artifacts.extend(reviewed);
        scope
    }

    fn is_changed(&self, name: &str) -> bool {
        self.changed.iter().any(|path| lies_in(name, path))
    }

    fn add(&mut self, nodes: impl IntoIterator<Item = Node<'a>>) {
        for node in nodes {
            self.artifacts.insert(node);
            self.files.insert(node.document().name());
        }
    }

    /// An entry and its catalog belong together.
    fn add_servers(&mut self, inventory: &Inventory<'a>, baseline: Option<&Baseline>) {
        let mut ids: FxHashSet<&str> =
            inventory.servers.iter().filter(|server| self.is_changed(server.file())).map(Server::id).collect();
        ids.extend(baseline.iter().flat_map(|old| old.servers_from(|file| self.is_changed(file))));
        for server in inventory.servers.iter().filter(|server| ids.contains(server.id())) {
            self.add(server.artifacts().map(|artifact| artifact.node));
            self.servers.insert(server.id());
        }
    }

    /// So do the files of a skill, and a hook and its scripts.
    fn add_bundles_and_settings(&mut self, inventory: &Inventory<'a>) {
        let nodes = |bundle: &Bundle<'a>| bundle.artifacts().map(|artifact| artifact.node).collect::<Vec<_>>();
        for bundle in &inventory.bundles {
            let takes_folder = bundle.artifact.kind.parts().next().is_some();
            let is_in_folder = takes_folder && self.changed.iter().any(|path| path.starts_with(bundle.folder));
            if is_in_folder || nodes(bundle).iter().any(|node| self.is_changed(node.document().name())) {
                self.add(nodes(bundle));
                self.folders.extend(takes_folder.then_some(bundle.folder));
            }
        }
        let is_changed_script = |script: &Script| match file_of(script) {
            Some(file) => self.is_changed(file),
            None => self.changed.iter().any(|path| script.path.ends_with(path.rsplit('/').next().unwrap_or(path))),
        };
        let is_affected = |setting: &&Setting| {
            self.is_changed(setting.file())
                || self.folders.iter().any(|folder| setting.file().starts_with(folder))
                || setting.scripts.iter().any(is_changed_script)
        };
        let settings: Vec<&Setting> = inventory.settings.iter().filter(is_affected).collect();
        self.add(settings.iter().map(|setting| setting.artifact.node));
        let scripts: FxHashSet<&str> = settings.iter().flat_map(|it| &it.scripts).filter_map(file_of).collect();
        for bundle in &inventory.bundles {
            if nodes(bundle).iter().any(|node| scripts.contains(node.document().name())) {
                self.add(nodes(bundle));
            }
        }
    }

    pub fn holds(&self, node: Node) -> bool {
        self.artifacts.contains(&node)
    }

    /// A finding that spans servers is placed at one of them, and names the others.
    pub fn includes(&self, hit: &Hit) -> bool {
        hit.artifact.kind == ArtifactKind::Policy
            || self.holds(hit.artifact.node)
            || hit.related.iter().any(|(node, ..)| self.is_changed(node.document().name()))
    }

    fn covers_file(&self, name: &str) -> bool {
        self.is_changed(name) || self.files.contains(name) || self.folders.iter().any(|it| name.starts_with(it))
    }

    /// A changed file may lie in a folder that could not be listed.
    pub fn covers(&self, problem: &Problem) -> bool {
        let file = problem.file.as_str();
        let folder = file.strip_suffix("SKILL.md").map_or(file, |folder| folder.trim_end_matches('/'));
        self.covers_file(file) || self.changed.iter().any(|path| lies_in(path, folder))
    }

    /// Leaves out of the report's lists what was only read as context.
    pub fn trim(&self, report: &mut Report, redactor: &Redactor) {
        let ids: FxHashSet<_> = self.servers.iter().map(|id| redactor.shortened(id, 200)).collect();
        report.servers.retain(|server| ids.contains(&server.id));
        report.artifacts.retain(|artifact| ids.contains(&artifact.server_id));
        report.coverage.scanned.retain(|file| self.covers_file(file.as_str()));
        report.coverage.skipped.retain(|skipped| self.covers_file(skipped.path.as_str()));
        // Among them are the suppressions that match nothing here.
        report.coverage.warnings.retain(|warning| self.covers_file(warning.file.as_str()));
    }
}
