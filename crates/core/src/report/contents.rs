//! Every artifact with its place and digest. Only an inventory needs them, so a scan works them out on request.

use super::inventory::{MAX_NAME_LEN, PackageSummary};
use crate::model::{Artifact, ArtifactKind, Digest, Effect, Inventory, content_digest};
use crate::secret::{Context, Redactor, Safe};

#[derive(Default)]
pub struct Contents {
    /// In the order of the report's servers.
    pub(super) servers: Vec<ServerContents>,
    /// Skills, other agent files, and the settings that run or install something.
    pub(super) others: Vec<Part>,
}

pub(super) struct ServerContents {
    pub line: usize,
    pub offers: Vec<Part>,
}

pub(super) struct Part {
    pub kind: ArtifactKind,
    pub name: Safe,
    pub file: Safe,
    pub line: usize,
    /// In hex digits.
    pub digest: String,
    pub packages: Vec<PackageSummary>,
}

impl Contents {
    pub fn of(inventory: &Inventory, redactor: &Redactor) -> Self {
        let part = |artifact: &Artifact, digest: String| Part {
            kind: artifact.kind,
            name: redactor.shortened(&redactor.mask(artifact.name, context(artifact)), MAX_NAME_LEN),
            file: redactor.safe(artifact.node.document().name()),
            line: line(artifact),
            digest,
            packages: Vec::new(),
        };
        let servers = inventory.servers.iter().filter(|server| !server.is_joined).map(|server| {
            let offers = inventory.parts(server).flat_map(|part| &part.offers);
            ServerContents {
                line: line(&server.artifact),
                offers: offers.map(|offer| part(offer, content_digest(offer.node).to_string())).collect(),
            }
        });
        let bundles = inventory.bundles.iter();
        let bundles = bundles.map(|it| part(&it.artifact, it.content_hash.trim_start_matches("0x").into()));
        let settings =
            inventory.settings.iter().filter(|it| matches!(it.effect, Effect::Runs(_) | Effect::Installs(_)));
        let settings = settings.map(|setting| Part {
            packages: PackageSummary::all_of(&setting.launches, redactor),
            ..part(&setting.artifact, Digest::to_string(&setting.digest()))
        });
        Self { servers: servers.collect(), others: bundles.chain(settings).collect() }
    }
}

fn context(artifact: &Artifact) -> Context<'static> {
    Context { label: None, is_setting: artifact.kind.is_setting() }
}

fn line(artifact: &Artifact) -> usize {
    if artifact.is_file() { 1 } else { artifact.node.document().region(artifact.name_node.span()).start.line }
}
