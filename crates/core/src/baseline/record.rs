//! A baseline in memory, whether it was read from a file or taken from a scan.

use super::value::Value;
use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind};

/// What a baseline pins. One that was written earlier is compared on its own terms, so that it shows no false drift.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Revision {
    First = 1,
    /// Adds the inputs that a server refers to, and the hosts inside credentials.
    Second = 2,
    /// Adds what agent files run, grant, redirect and declare.
    #[default]
    Third = 3,
}

#[derive(Default)]
pub struct Baseline<'d> {
    /// The file that it was read from.
    pub(super) name: &'d str,
    pub(super) revision: Revision,
    /// Whether the prose of instruction files, commands and subagents is pinned too.
    pub(super) pins_instructions: bool,
    pub(super) servers: Vec<ServerRecord<'d>>,
    /// For one that was taken from a scan: the configs that were read.
    pub(super) configs: Vec<&'d str>,
}

impl<'d> Baseline<'d> {
    /// All that it records of these files.
    pub fn nodes_from(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Node<'d>> {
        let servers = self.servers.iter().filter(|server| is_wanted(&server.file));
        servers.flat_map(|server| server.artifacts.iter().chain([&server.own])).map(|it| it.artifact.node).collect()
    }

    /// The ids of the servers that it records of these files.
    pub fn servers_from(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<&'d str> {
        let artifacts = self.servers.iter().filter(|server| is_wanted(&server.file)).map(|it| &it.own.artifact);
        artifacts.filter(|artifact| artifact.kind == ArtifactKind::Server).map(|artifact| artifact.name).collect()
    }

    /// Whether it would be written with another heading than `other`.
    pub fn covers_other_kinds_than(&self, other: &Baseline) -> bool {
        (self.revision, self.pins_instructions) != (other.revision, other.pins_instructions)
    }
}

/// A configured server and the catalog that joins it are two records with one id. A bundle is held
/// in the same way, with its files for artifacts, and so is a setting.
pub(super) struct ServerRecord<'d> {
    pub(super) own: Record<'d>,
    pub(super) file: String,
    pub(super) scope: String,
    pub(super) artifacts: Vec<Record<'d>>,
}

pub(super) struct Record<'d> {
    pub(super) artifact: Artifact<'d>,
    pub(super) name: Value<'d>,
    pub(super) content: Value<'d>,
}
