//! What the classifier's trainer needs of the core, so that it sees a text exactly as a scan does.

use super::sentences::ToolNames;
pub use super::sentences::classifier::{
    FeatureKind, SCREEN_SLOTS, SLOTS, SentenceSample, Table, TextSample, Thresholds, Weights,
};
use crate::model::{Artifact, Inventory, Server};

/// The texts of each artifact. All servers are taken to share a client.
pub fn samples<'a>(inventory: &'a Inventory<'a>) -> Vec<(&'a Artifact<'a>, Vec<TextSample>)> {
    let servers: Vec<&Server> = inventory.servers.iter().collect();
    let tool_names = ToolNames::of(&servers);
    let artifacts = inventory.servers.iter().flat_map(Server::artifacts).chain(inventory.outside_servers());
    artifacts.map(|artifact| (artifact, TextSample::all_of(artifact, &tool_names))).collect()
}
