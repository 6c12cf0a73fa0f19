//! Declared facts: what the manifests and the README of a source folder say about the server.

mod facts;
mod manifests;
mod readme;

use std::collections::BTreeMap;

use super::{Origin, ParsedFile};
use crate::doc::Node;
use crate::model::Declared;
use crate::secret::Safe;
use facts::Facts;

type Reader = fn(Node, &mut Facts);

/// The most formal first. A wheel or a source archive has its README inside the last two.
const FILES: [(&str, Reader); 10] = [
    ("server.json", manifests::registry_entry),
    ("manifest.json", manifests::bundle),
    ("package.json", manifests::npm_package),
    ("pyproject.toml", manifests::python_project),
    ("readme.md", readme::read),
    ("readme.rst", readme::read),
    ("readme.txt", readme::read),
    ("readme", readme::read),
    ("pkg-info", readme::with_headers),
    (".dist-info/metadata", readme::with_headers),
];

/// `path` starts at the source folder.
fn rank(path: &str) -> Option<usize> {
    let path = path.to_ascii_lowercase();
    let in_wheel = |name: &str| name.starts_with('.') && path.ends_with(name) && path.matches('/').count() == 1;
    FILES.iter().position(|(name, _)| path == *name || in_wheel(name))
}

pub fn is_declaration(path: &str) -> bool {
    rank(path).is_some()
}

/// One entry for each source folder that has such a file.
pub fn declared(files: &[ParsedFile]) -> Vec<Declared> {
    let mut folders = BTreeMap::<&str, BTreeMap<usize, Vec<Node>>>::new();
    for file in files {
        if let Origin::Declaration { folder } = file.origin
            && let (folder, path) = file.document.name().split_at(folder)
            && let Some(rank) = rank(path)
        {
            folders.entry(folder).or_default().entry(rank).or_default().push(file.document.root());
        }
    }
    let read = |(folder, files): (&str, BTreeMap<usize, Vec<Node>>)| {
        let mut facts = Facts::default();
        for (rank, roots) in files {
            roots.into_iter().for_each(|root| FILES[rank].1(root, &mut facts));
        }
        facts.all.sort_by_key(|fact| fact.topic);
        let folder = if folder.is_empty() { "." } else { folder.trim_end_matches('/') };
        Declared { folder: Safe::new(folder), facts: facts.all }
    };
    folders.into_iter().map(read).collect()
}
