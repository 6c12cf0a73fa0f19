//! Hands each file to the readers that recognise it.

use super::{Loaded, Origin, ParsedFile, bundle, code, declared, file_kinds, resolved, shape};
use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind};

pub fn load(files: &[ParsedFile]) -> Loaded<'_> {
    let mut loaded = Loaded::default();
    for file in files {
        match file.origin {
            Origin::Found | Origin::Named | Origin::Pointed => loaded.structured(file),
            Origin::Code { folder } => loaded.code(&file.document, folder),
            Origin::Declaration { .. } | Origin::Bundle { .. } => {}
        }
    }
    code::tell_apart(&mut loaded.inventory.code);
    loaded.inventory.bundles = bundle::bundles(files);
    loaded.inventory.declared = declared(files);
    loaded.inventory.link();
    resolved::add_packages(&mut loaded.inventory);
    loaded
}

impl<'d> Loaded<'d> {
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
            self.client_settings(root);
        }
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

    fn client_settings(&mut self, root: Node<'d>) {
        let is_setting = |key: Node| file_kinds::configs().any(|kind| kind.settings.contains(&key.text()));
        if root.members().any(|(key, _)| is_setting(key)) {
            let excluded = root.members().filter(|(key, _)| !is_setting(*key)).flat_map(<[Node; 2]>::from).collect();
            let artifact =
                Artifact { excluded, is_configured: true, ..Artifact::new(ArtifactKind::Config, "", "", root) };
            self.inventory.configs.push(artifact);
        }
    }
}
