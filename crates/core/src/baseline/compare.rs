//! Pairs what was reviewed with what is there now, and picks between the two for an update.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::file;
use super::record::{Baseline, Record, ServerRecord};
use crate::doc::Node;
use crate::finding::Change;
use crate::model::{Artifact, ArtifactKind};

/// One thing, in the baseline and in the scan. At least one side is there.
pub(super) struct Pair<'a, T> {
    pub old: Option<&'a T>,
    pub new: Option<&'a T>,
}

pub struct Comparison<'a> {
    pub(super) name: &'a str,
    new: &'a Baseline<'a>,
    servers: Vec<(Pair<'a, ServerRecord<'a>>, Vec<Pair<'a, Record<'a>>>)>,
}

/// Pairs things by successive keys, each tried on what the ones before it left.
struct Matching<'a, T> {
    old: Vec<Option<&'a T>>,
    pairs: Vec<Pair<'a, T>>,
}

impl<'a, T> Matching<'a, T> {
    fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self {
            old: old.iter().map(Some).collect(),
            pairs: new.iter().map(|new| Pair { old: None, new: Some(new) }).collect(),
        }
    }

    fn by<K: Hash + Eq>(mut self, key: impl Fn(&'a T) -> K) -> Self {
        let mut waiting = FxHashMap::<K, VecDeque<usize>>::default();
        for (index, old) in self.old.iter().enumerate().filter_map(|(index, old)| Some((index, (*old)?))) {
            waiting.entry(key(old)).or_default().push_back(index);
        }
        for pair in self.pairs.iter_mut().filter(|pair| pair.old.is_none()) {
            let index = pair.new.and_then(|new| waiting.get_mut(&key(new))?.pop_front());
            pair.old = index.and_then(|index| self.old[index].take());
        }
        self
    }

    fn finish(self) -> Vec<Pair<'a, T>> {
        self.pairs
            .into_iter()
            .chain(self.old.into_iter().flatten().map(|old| Pair { old: Some(old), new: None }))
            .collect()
    }
}

impl<'a> Pair<'a, Record<'a>> {
    pub fn change(&self) -> Option<Change> {
        match (self.old, self.new) {
            (Some(old), Some(new)) => (old.content.digest != new.content.digest).then_some(Change::Changed),
            (None, _) => Some(Change::Added),
            (_, None) => Some(Change::Removed),
        }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Baseline<'a>, new: &'a Baseline<'a>) -> Self {
        let identity = |server: &ServerRecord| {
            (server.own.name.digest, server.own.artifact.kind, server.own.artifact.is_configured)
        };
        // A file's name counts only to tell namesakes apart, and then from as few folders as will do.
        let ending = |server: &'a ServerRecord, folders: usize| {
            (server.file.rsplit('/').take(folders).collect::<Vec<_>>(), &server.scope)
        };
        // One list may repeat an id, and a baseline does not keep its order.
        let content = |server: &ServerRecord| {
            let mut artifacts: Vec<_> = server.artifacts.iter().map(|artifact| artifact.content.digest).collect();
            artifacts.sort_unstable();
            (server.own.content.digest, artifacts)
        };
        let servers = Matching::new(&old.servers, &new.servers)
            .by(|server| (identity(server), ending(server, usize::MAX), content(server)))
            .by(|server| (identity(server), ending(server, usize::MAX)))
            .by(|server| (identity(server), ending(server, 2)))
            .by(|server| (identity(server), server.own.content.digest, &server.scope))
            // A setting has no name of its own, so one in another file is another setting.
            .by(|server| (identity(server), server.own.artifact.kind.is_setting().then_some(&server.file)))
            .finish();
        let with_artifacts = |pair: Pair<'a, ServerRecord<'a>>| {
            let [old, new] = [pair.old, pair.new].map(|server| server.map_or(&[][..], |server| &server.artifacts));
            let identity = |artifact: &Record| (artifact.artifact.kind, artifact.name.digest);
            let artifacts = Matching::new(old, new)
                .by(|artifact| (identity(artifact), artifact.content.digest))
                .by(|artifact| (identity(artifact), artifact.artifact.uri().map(Node::text)))
                .by(identity);
            (pair, artifacts.finish())
        };
        Self { name: old.name, new, servers: servers.into_iter().map(with_artifacts).collect() }
    }

    /// Every server and artifact that was added, changed or removed.
    pub(super) fn differences(&self) -> impl Iterator<Item = Pair<'a, Record<'a>>> {
        let pairs = self.servers.iter().flat_map(|(server, artifacts)| {
            [own(server)].into_iter().chain(artifacts.iter().map(|pair| Pair { old: pair.old, new: pair.new }))
        });
        pairs.filter(|pair| pair.change().is_some())
    }

    /// The deny rules that are gone from a config which is still there.
    pub(super) fn lost_safeguards(&self) -> FxHashSet<Node<'a>> {
        let configs: FxHashSet<&str> = self.new.configs.iter().copied().collect();
        let gone = self.servers.iter().filter(|(pair, _)| pair.new.is_none()).filter_map(|(pair, _)| pair.old);
        let lost = gone.filter(|old| old.own.artifact.kind == ArtifactKind::DenyRule && configs.contains(&*old.file));
        lost.map(|old| old.own.artifact.node).collect()
    }

    /// The artifacts that differ, as they are now or, if removed, as they were.
    pub fn changed_artifacts(&self) -> impl Iterator<Item = &'a Artifact<'a>> {
        self.differences().filter_map(|pair| pair.new.or(pair.old)).map(|record| &record.artifact)
    }

    /// The text of the baseline with the accepted differences taken in, and the others as they were.
    pub fn updated(&self, accepts: impl Fn(&Artifact) -> bool) -> String {
        let choose = |pair: &Pair<'a, Record<'a>>| {
            if pair.new.or(pair.old).is_some_and(|record| accepts(&record.artifact)) { pair.new } else { pair.old }
        };
        let servers = self.servers.iter().filter_map(|(server, artifacts)| {
            let artifacts: Vec<&Record> = artifacts.iter().filter_map(choose).collect();
            let place = server.new.or(server.old)?;
            // An artifact cannot be kept without its server.
            let record = choose(&own(server)).or((!artifacts.is_empty()).then_some(&place.own))?;
            Some((place, record, artifacts))
        });
        file::render(servers.collect(), self.new)
    }

    /// Whether the baseline has a server that this artifact could be accepted into by itself.
    pub fn knows_server_of(&self, artifact: &Artifact) -> bool {
        let mut new_servers = self.servers.iter().filter(|(server, _)| server.old.is_none());
        !new_servers.any(|(_, artifacts)| {
            artifacts.iter().any(|pair| pair.new.is_some_and(|record| record.artifact.node == artifact.node))
        })
    }
}

fn own<'a>(server: &Pair<'a, ServerRecord<'a>>) -> Pair<'a, Record<'a>> {
    Pair { old: server.old.map(|server| &server.own), new: server.new.map(|server| &server.own) }
}
