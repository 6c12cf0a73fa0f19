//! Hands each file to the readers that recognise it.

use super::{Loaded, Origin, ParsedFile, bundle, code, declared, file_kinds, resolved, shape};
use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind};

pub fn load(files: &[ParsedFile]) -> Loaded<'_> {
    let mut loaded = Loaded::default();
    for file in files {
        match file.origin {
            Origin::Found | Origin::Named => loaded.structured(file),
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
        if !shape.is_recognised {
            return self.problem(|| shape::unrecognised(root));
        }
        if file.kind.is_none() && !shape.has_root_catalog && shape::is_policy(root) {
            self.warnings.push(root.problem(shape::NAMED_POLICY));
        }
        if shape.is_manifest {
            return self.manifest(root);
        }
        for list in &shape.server_lists {
            self.server_list(list, file.kind.or(list.kind));
        }
        if shape.has_root_catalog {
            self.root_catalog(root, &shape);
        } else {
            self.client_settings(root);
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
