//! Bundles, such as Agent Skills, from their files.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use sha2::{Digest as _, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::file_kinds::FileKind;
use super::{Origin, ParsedFile};
use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind, Bundle, Role};
use crate::text::hex;

const PROSE_ENDINGS: [&str; 6] = [".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst"];
/// The content hash leaves out these, and all that they hold.
const UNHASHED: [&str; 2] = [".git", "node_modules"];

struct File<'d> {
    name: &'d str,
    root: Node<'d>,
    sha256: [u8; 32],
    is_pinned: bool,
}

/// The files of one bundle, without those of the bundles inside it.
struct Group<'d> {
    folder: &'d str,
    kind: &'static FileKind,
    files: Vec<File<'d>>,
}

pub(super) fn bundles(files: &[ParsedFile]) -> Vec<Bundle<'_>> {
    let mut groups = BTreeMap::new();
    for parsed in files {
        if let (Origin::Bundle { folder, sha256, is_pinned }, Some(kind)) = (parsed.origin, parsed.kind) {
            let (name, root) = (parsed.document.name(), parsed.document.root());
            let key = (&name[..folder], kind.artifact, if kind.takes_folder() { "" } else { name });
            let group = groups.entry(key).or_insert(Group { folder: &name[..folder], kind, files: Vec::new() });
            group.files.push(File { name, root, sha256, is_pinned });
        }
    }
    let groups: Vec<Group> = groups.into_values().collect();
    let mut bundles: Vec<Bundle> = (0..groups.len()).filter_map(|at| groups[at].assemble(&groups[at + 1..])).collect();

    let mut counts = FxHashMap::<_, usize>::default();
    bundles.iter().for_each(|it| *counts.entry((it.artifact.kind, it.artifact.name)).or_default() += 1);
    // Any folder may get an AGENTS.md of its own, which must not move the fingerprints in another.
    let is_ambiguous =
        |artifact: &Artifact| artifact.kind.is_agent_file() || counts[&(artifact.kind, artifact.name)] > 1;
    for bundle in bundles.iter_mut().filter(|bundle| is_ambiguous(&bundle.artifact)) {
        let qualifier = Some(bundle.artifact.node.document().name().into());
        for artifact in [&mut bundle.artifact].into_iter().chain(&mut bundle.files).chain(&mut bundle.unpinned_files) {
            artifact.qualifier.clone_from(&qualifier);
        }
    }
    bundles
}

impl<'d> Group<'d> {
    /// `later` are the groups that sort after it, which start with those inside it.
    fn assemble(&self, later: &[Self]) -> Option<Bundle<'d>> {
        let kind = self.kind;
        let mains = self.files.iter().filter(|file| !kind.takes_folder() || kind.is_main_file(self.path_of(file)));
        let main = mains.min_by_key(|file| Some(self.path_of(file)) != kind.main_files().next())?;
        let by_path = if kind.takes_folder() { self.folder } else { main.name };
        let mut names = declared_name(main.root).into_iter().chain(by_path.rsplit('/'));
        let name = names.find(|name| !name.is_empty()).unwrap_or("unnamed");
        let parts = |is_pinned: bool| {
            let files = self.files.iter().filter(|file| file.root != main.root && file.is_pinned == is_pinned);
            let part = |file: &File<'d>| {
                let artifact = Artifact::new(kind.artifact.parts().next()?, self.path_of(file), name, file.root);
                Some(Artifact { role: role_of(file.name), ..artifact })
            };
            files.filter_map(part).collect()
        };
        let role = match kind.artifact {
            ArtifactKind::Script => Role::Code,
            // Instructions may import any file.
            ArtifactKind::InstructionFile if name.trim_start_matches('.').contains('.') => role_of(name),
            _ => Role::Instructions,
        };
        Some(Bundle {
            artifact: Artifact { role, ..Artifact::new(kind.artifact, name, name, main.root) },
            files: parts(true),
            unpinned_files: parts(false),
            folder: self.folder,
            content_hash: self.content_hash(later),
        })
    }

    fn path_of(&self, file: &File<'d>) -> &'d str {
        &file.name[self.folder.len()..]
    }

    /// A bundle inside another counts towards the outer one's hash, although it is examined only once.
    fn content_hash(&self, later: &[Self]) -> String {
        let inner = later.iter().take_while(|group| self.kind.takes_folder() && group.folder.starts_with(self.folder));
        let files = [self].into_iter().chain(inner.filter(|group| group.kind.takes_folder())).flat_map(|it| &it.files);
        // Every name starts with the working folder's, which is empty, even one that leads elsewhere.
        let is_inside = |path: &str| !path.starts_with('/') && !path.starts_with("../") && path.get(1..3) != Some(":/");
        let is_hashed = |file: &&File<'d>| {
            let path = self.path_of(file);
            file.is_pinned && is_inside(path) && !path.split('/').any(|segment| UNHASHED.contains(&segment))
        };
        let mut entries: Vec<(String, _)> =
            files.filter(is_hashed).map(|file| (self.path_of(file).nfc().collect(), file.sha256)).collect();
        // The order of JavaScript's strings.
        entries.sort_by_cached_key(|(path, _)| path.encode_utf16().collect::<Vec<_>>());
        let lines: Vec<String> = entries.iter().map(|(path, sha256)| format!("{path}\0{}", hex(sha256))).collect();
        format!("0x{}", hex(&Sha256::digest(lines.join("\n"))))
    }
}

/// Where the front matter is not YAML, the value comes as it was written.
fn declared_name(root: Node<'_>) -> Option<&str> {
    let value = root.document().front_matter("name").into_iter().next()?;
    let line = value.text().split(['\n', '\r']).next()?;
    Some(line.split(" #").next()?.trim().trim_matches(['"', '\'']))
}

pub(super) fn role_of(name: &str) -> Role {
    let name = name.to_ascii_lowercase();
    if PROSE_ENDINGS.iter().any(|ending| name.ends_with(ending)) { Role::Instructions } else { Role::Code }
}
