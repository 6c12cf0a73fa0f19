//! Declared facts: what the manifests and the README of a source folder say about the server.

mod manifests;
mod readme;

use std::collections::BTreeMap;

use super::{Origin, Source};
use crate::doc::Node;
use crate::model::{Declared, Fact, Topic};
use crate::secret::{Safe, names_a_secret};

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
pub fn declared(sources: &[Source]) -> Vec<Declared> {
    let mut folders = BTreeMap::<&str, BTreeMap<usize, Vec<Node>>>::new();
    for source in sources {
        if let Origin::Declaration { folder } = source.origin
            && let (folder, path) = source.document.name().split_at(folder)
            && let Some(rank) = rank(path)
        {
            folders.entry(folder).or_default().entry(rank).or_default().push(source.document.root());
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

#[derive(Default)]
struct Facts {
    all: Vec<Fact>,
    seen: rustc_hash::FxHashSet<(bool, Safe)>,
}

impl Facts {
    fn add(&mut self, topic: Topic, value: &str, at: Node) {
        self.push(topic, value, None, at);
    }

    fn copy(&mut self, topic: Topic, node: Option<Node>) {
        node.into_iter().for_each(|node| self.add(topic, node.text(), node));
    }

    fn transport(&mut self, name: &str, at: Node) {
        let name = name.to_ascii_lowercase();
        self.add(Topic::Transport, if name.contains("http") { "streamable-http" } else { &name }, at);
    }

    /// Only the name is kept: a value beside it may be a secret.
    fn variable(&mut self, name: &str, is_secret: bool, required: Option<bool>, at: Node) {
        let topic = if is_secret || names_a_secret(name) { Topic::Credential } else { Topic::Variable };
        self.push(topic, name, required, at);
    }

    fn host_of(&mut self, address: &str, at: Node) {
        if let Some(host) = url::Url::parse(address).ok().as_ref().and_then(url::Url::host_str) {
            self.add(Topic::Host, host, at);
        }
    }

    fn push(&mut self, topic: Topic, value: &str, required: Option<bool>, at: Node) {
        let (document, value) = (at.document(), Safe::new(value.trim()));
        // What a manifest marks as secret is not a plain variable when the README names it again.
        let is_setting = matches!(topic, Topic::Variable | Topic::Credential);
        if !value.as_str().is_empty() && self.seen.insert((is_setting, value.clone())) {
            let line = document.region(at.span()).start.line;
            self.all.push(Fact { topic, value, required, file: Safe::new(document.name()), line });
        }
    }

    fn values(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.all.iter().filter(move |fact| fact.topic == topic).map(|fact| fact.value.as_str())
    }
}
