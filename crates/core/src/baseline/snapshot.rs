//! Takes an inventory into the form that a baseline has.

use rayon::prelude::*;

use super::copier::{Approved, Copier};
use super::hosts::hidden_hosts;
use super::inputs::Inputs;
use super::record::{Baseline, Record, Revision, ServerRecord};
use crate::doc::Problem;
use crate::model::{Artifact, Bundle, Field, Inventory, Server, rotation_forms};
use crate::secret::Redactor;

impl<'d> Baseline<'d> {
    /// The inventory as a baseline would hold it. `self` is the one that it will be compared with.
    pub fn snapshot<'i>(&self, inventory: &Inventory<'i>, redactor: &Redactor) -> Baseline<'i> {
        self.snapshot_as(self.revision, inventory, redactor)
    }

    /// The same, with all that this release pins.
    pub fn current_snapshot<'i>(&self, inventory: &Inventory<'i>, redactor: &Redactor) -> Baseline<'i> {
        self.snapshot_as(Revision::default(), inventory, redactor)
    }

    /// Warnings about the servers of which it pins less than a new baseline would.
    pub fn gaps(&self, inventory: &Inventory) -> Vec<Problem> {
        if self.revision == Revision::default() {
            return Vec::new();
        }
        let inputs = Inputs::of(inventory);
        let hides_host = |field: Field| {
            let mut forms = rotation_forms(field.text, field.secret_context());
            field.role.is_configuration()
                && forms.next().is_some_and(|form| !hidden_hosts(field.text, &form).is_empty())
        };
        let servers = inventory.servers.iter().map(|server| &server.artifact).filter(|server| server.is_configured);
        let cause = "the baseline is from an earlier release, and pins neither this server's inputs nor the hosts in its \
                     credentials; `toolvet baseline update` adds them";
        let affected = servers.filter(|server| !inputs.used_by(server).is_empty() || server.fields().any(hides_host));
        affected.map(|server| server.name_node.problem(cause)).collect()
    }

    fn snapshot_as<'i>(&self, revision: Revision, inventory: &Inventory<'i>, redactor: &Redactor) -> Baseline<'i> {
        let inputs = Inputs::of(inventory);
        let configured = self.servers.iter().filter(|server| server.own.artifact.is_configured);
        let approved: Approved =
            configured.flat_map(|server| server.own.content.leaves()).map(|leaf| leaf.digest).collect();
        let record = |artifact: &Artifact<'i>| {
            let copier = Copier { artifact, redactor, approved: &approved, inputs: &inputs, revision };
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
        Baseline { name: "", revision, servers: servers.collect() }
    }
}
