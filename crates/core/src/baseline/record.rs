//! A baseline in memory, whether it was read from a file or taken from a scan.

use super::value::Value;
use crate::model::Artifact;

/// What a baseline pins. One that was written earlier is compared on its own terms, so that it shows no false drift.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Revision {
    First = 1,
    /// Adds the inputs that a server refers to, and the hosts inside credentials.
    #[default]
    Second = 2,
}

#[derive(Default)]
pub struct Baseline<'d> {
    /// The file that it was read from.
    pub(super) name: &'d str,
    pub(super) revision: Revision,
    pub(super) servers: Vec<ServerRecord<'d>>,
}

/// A configured server and the catalog that joins it are two records with one id. A bundle is held
/// in the same way, with its files for artifacts.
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
