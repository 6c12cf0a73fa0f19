//! What was reviewed, and how a scan differs from it.

mod compare;
mod diff;
mod drift;
mod file;
mod meaning;
mod stale;
mod value;

use rayon::prelude::*;

pub use compare::Comparison;
pub use diff::{Edit, FieldChange};
pub use drift::{Drift, DriftEntry};
pub use meaning::Meaning;
pub use stale::stale_catalogs;

use crate::model::{Artifact, Inventory, Server, Skill};
use crate::secret::Redactor;
use value::{Approved, Copier, Value};

#[derive(Default)]
pub struct Baseline<'d> {
    /// The file that it was read from.
    name: &'d str,
    servers: Vec<ServerRecord<'d>>,
}

/// A configured server and the catalog that joins it are two records with one id. A skill is held
/// in the same way, with the files of its bundle for artifacts.
struct ServerRecord<'d> {
    own: Record<'d>,
    file: String,
    scope: String,
    artifacts: Vec<Record<'d>>,
}

struct Record<'d> {
    subject: Artifact<'d>,
    name: Value<'d>,
    content: Value<'d>,
}

impl<'d> Baseline<'d> {
    /// The inventory as a baseline would hold it. `self` is the one that it will be compared with.
    pub fn snapshot<'i>(&self, inventory: &Inventory<'i>, redactor: &Redactor) -> Baseline<'i> {
        let configured = self.servers.iter().filter(|server| server.own.subject.is_configured);
        let approved: Approved =
            configured.flat_map(|server| server.own.content.leaves()).map(|leaf| leaf.digest).collect();
        let record = |subject: &Artifact<'i>| {
            let copier = Copier { subject, redactor, approved: &approved };
            Record { subject: subject.clone(), name: copier.name(), content: copier.content() }
        };
        let server = |server: &Server<'i>| ServerRecord {
            own: record(&server.artifact),
            file: redactor.safe(server.file()).to_string(),
            scope: redactor.safe(&server.scope).to_string(),
            artifacts: server.offers.par_iter().map(record).collect(),
        };
        let skill = |skill: &Skill<'i>| ServerRecord {
            own: record(&skill.artifact),
            file: redactor.safe(skill.artifact.node.document().name()).to_string(),
            scope: String::new(),
            artifacts: skill.files.iter().map(record).collect(),
        };
        let servers = inventory.servers.par_iter().map(server).chain(inventory.skills.par_iter().map(skill));
        Baseline { name: "", servers: servers.collect() }
    }
}
