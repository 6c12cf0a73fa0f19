//! Hands each file to the readers that recognise it.

use super::{Loaded, Origin, ParsedFile, bundle, code, declared, file_kinds, resolved, settings, shape};
use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind, Role};

pub fn load(files: &[ParsedFile]) -> Loaded<'_> {
    let mut loaded = Loaded::default();
    loaded.inventory.bundles = rayon::join(|| loaded.add_files(files), || bundle::bundles(files)).1;
    loaded.inventory.declared = declared(files);
    loaded.inventory.link();
    resolved::add_packages(&mut loaded.inventory);
    loaded
}

impl<'d> Loaded<'d> {
    fn add_files(&mut self, files: &'d [ParsedFile]) {
        let mut owners = Vec::new();
        for file in files {
            let first = self.inventory.settings.len();
            match file.origin {
                Origin::Found | Origin::Named | Origin::Pointed => self.structured(file),
                Origin::Code { folder } => self.code(&file.document, folder),
                Origin::Bundle { .. } | Origin::Repeated => self.settings(file),
                Origin::Declaration { .. } => {}
            }
            owners.push((file, first..self.inventory.settings.len()));
        }
        settings::attach_scripts(self, files, &owners);
        code::tell_apart(&mut self.inventory.code);
    }

    fn structured(&mut self, file: &'d ParsedFile) {
        let root = file.document.root();
        let shape = shape::of(file);
        if !shape.is_recognised() {
            return self.problem(|| shape::unrecognised(root));
        }
        if file.kind.is_none() && !shape.has_root_catalog && shape::is_policy(root) {
            self.warnings.push(root.problem(shape::NAMED_POLICY));
        }
        if file.kind.is_some() {
            self.refuse_prototypes(root);
        }
        let (first_server, first_setting) = (self.inventory.servers.len(), self.inventory.settings.len());
        if shape.is_manifest {
            self.manifest(root, shape.server_members(root));
        }
        for list in &shape.server_lists {
            self.server_list(list, file.kind.or(list.kind));
        }
        if shape.has_root_catalog {
            self.root_catalog(root, &shape);
        }
        if shape.is_config {
            self.settings(file);
            let is_read_whole = file.kind.map_or(self.inventory.settings.len() > first_setting, |it| it.is_read_whole);
            let servers = self.inventory.servers[first_server..].iter().map(|server| &server.artifact);
            let settings = self.inventory.settings[first_setting..].iter().filter(|setting| setting.has_own_texts);
            let others = servers.chain(settings.map(|setting| &setting.artifact)).map(|artifact| artifact.node);
            self.rest_of_config(root, is_read_whole && !shape.has_root_catalog && !shape.is_manifest, others.collect());
        }
    }

    fn settings(&mut self, file: &'d ParsedFile) {
        let found = settings::read(self, file);
        self.inventory.settings.extend(found);
    }

    /// Some JavaScript parsers make the members of a `__proto__` map count as those of the map around it.
    fn refuse_prototypes(&mut self, root: Node) {
        let is_in_schema = |key: Node| key.parent().is_some_and(|map| map.stands_under("properties"));
        for key in root.descendants(&[]).filter(|node| node.is_key() && node.key_bytes() == b"__proto__") {
            if key.value().is_map() && !is_in_schema(key) {
                self.problem(|| key.problem("some clients merge `__proto__` into the map around it; remove this key"));
            }
        }
    }

    /// `others` are the nodes that are artifacts of their own.
    fn rest_of_config(&mut self, root: Node<'d>, is_read_whole: bool, others: Vec<Node<'d>>) {
        let is_read = |key: Node| is_read_whole || file_kinds::configs().any(|it| it.settings.contains(&key.text()));
        if root.members().any(|(key, _)| is_read(key)) {
            let unread = root.members().filter(|(key, _)| !is_read(*key)).flat_map(<[Node; 2]>::from);
            let own_keys = others.iter().filter_map(|node| node.key());
            let mut excluded: Vec<Node> = unread.chain(own_keys).chain(others.iter().copied()).collect();
            excluded.sort_unstable_by_key(|node| node.order());
            excluded.dedup();
            let config = Artifact::new(ArtifactKind::Config, "", "", root);
            self.inventory.configs.push(Artifact { excluded, is_configured: true, role: Role::Setting, ..config });
        }
    }
}
