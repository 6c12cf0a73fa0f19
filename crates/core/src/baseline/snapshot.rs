//! Takes an inventory into the form that a baseline has.

use rayon::prelude::*;

use super::copier::{Approved, Copier};
use super::record::{Baseline, Record, ServerRecord};
use crate::model::{Artifact, Bundle, Inventory, Server};
use crate::secret::Redactor;

impl<'d> Baseline<'d> {
    /// The inventory as a baseline would hold it. `self` is the one that it will be compared with.
    pub fn snapshot<'i>(&self, inventory: &Inventory<'i>, redactor: &Redactor) -> Baseline<'i> {
        let configured = self.servers.iter().filter(|server| server.own.artifact.is_configured);
        let approved: Approved =
            configured.flat_map(|server| server.own.content.leaves()).map(|leaf| leaf.digest).collect();
        let record = |artifact: &Artifact<'i>| {
            let copier = Copier { artifact, redactor, approved: &approved };
            Record { artifact: artifact.clone(), name: copier.name(), content: copier.content() }
        };
        let server = |server: &Server<'i>| ServerRecord {
            own: record(&server.artifact),
            file: redactor.safe(server.file()).to_string(),
            scope: redactor.safe(&server.scope).to_string(),
            artifacts: server.offers.par_iter().map(record).collect(),
        };
        let bundle = |bundle: &Bundle<'i>| ServerRecord {
            own: record(&bundle.artifact),
            file: redactor.safe(bundle.artifact.node.document().name()).to_string(),
            scope: String::new(),
            artifacts: bundle.files.iter().map(record).collect(),
        };
        let pinned = inventory.bundles.par_iter().filter(|bundle| bundle.artifact.kind.baseline_source().is_some());
        let servers = inventory.servers.par_iter().map(server).chain(pinned.map(bundle));
        Baseline { name: "", servers: servers.collect() }
    }
}
