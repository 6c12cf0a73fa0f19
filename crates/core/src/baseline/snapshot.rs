//! Takes an inventory into the form that a baseline has.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::copier::{Approved, Copier};
use super::hosts::hidden_hosts;
use super::inputs::Inputs;
use super::record::{Baseline, Record, Revision, ServerRecord};
use crate::doc::Problem;
use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Bundle, Digest, Field, Inventory, Server, Setting, rotation_forms};
use crate::rules::registry::BASELINE_OUTDATED;
use crate::secret::Redactor;
use crate::text::{counted, listed};

impl<'d> Baseline<'d> {
    /// The inventory as a baseline would hold it. `self` is the one that it will be compared with.
    ///
    /// `pins_instructions` is what the policy asks for.
    pub fn snapshot<'i>(
        &self,
        inventory: &Inventory<'i>,
        pins_instructions: Option<bool>,
        redactor: &Redactor,
    ) -> Baseline<'i> {
        let pins_instructions = self.pins_instructions || pins_instructions == Some(true);
        self.snapshot_as(self.revision, pins_instructions, inventory, redactor)
    }

    /// The same, with all that this release pins.
    pub fn current_snapshot<'i>(
        &self,
        inventory: &Inventory<'i>,
        pins_instructions: Option<bool>,
        redactor: &Redactor,
    ) -> Baseline<'i> {
        self.snapshot_as(Revision::default(), pins_instructions.unwrap_or(self.pins_instructions), inventory, redactor)
    }

    /// One finding for all that it does not pin because it is older than agent files.
    pub fn outdated<'i>(&self, inventory: &'i Inventory<'i>, pins_instructions: Option<bool>) -> Option<Hit<'i>> {
        if self.revision >= Revision::Third {
            return None;
        }
        let settings = inventory.settings.iter().filter(|setting| setting.is_pinned()).map(|setting| &setting.artifact);
        let servers = inventory.servers.iter().filter(|server| !self.covers(server)).map(|server| &server.artifact);
        let prose = inventory.bundles.iter().map(|bundle| &bundle.artifact).filter(|it| it.kind.is_daily_prose());
        let is_wanted = |it: &&Artifact| !it.kind.is_daily_prose() || pins_instructions == Some(true);
        let uncovered: Vec<&Artifact> = settings.chain(servers).chain(prose).filter(is_wanted).collect();
        let mut counts = BTreeMap::<ArtifactKind, usize>::new();
        uncovered.iter().for_each(|artifact| *counts.entry(artifact.kind).or_default() += 1);
        let things = listed(counts.into_iter().map(|(kind, count)| counted(count, kind.noun())), "and");
        let hit = Hit::on_name(&BASELINE_OUTDATED, uncovered.first()?).with_digest(Digest::of_list(&[]));
        Some(hit.with_message(format!(
            "The baseline is from an earlier release, and does not cover {things}; `toolvet baseline update` adds them"
        )))
    }

    fn covers(&self, server: &Server) -> bool {
        let is_recorded =
            || self.servers.iter().any(|old| old.file == server.file() && old.own.artifact.name == server.id());
        self.revision >= Revision::Third || !server.is_in_agent_file || is_recorded()
    }

    /// Warnings about the servers of which it pins less than a new baseline would.
    pub fn gaps(&self, inventory: &Inventory) -> Vec<Problem> {
        if self.revision >= Revision::Second {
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

    fn snapshot_as<'i>(
        &self,
        revision: Revision,
        pins_instructions: bool,
        inventory: &Inventory<'i>,
        redactor: &Redactor,
    ) -> Baseline<'i> {
        let inputs = Inputs::of(inventory);
        let configured = self.servers.iter().filter(|server| server.own.artifact.is_configured);
        let entries = configured.map(|server| &server.own.content);
        let approved: Approved = entries.flat_map(|it| it.leaves().chain([it])).map(|value| value.digest).collect();
        let record_of = |artifact: &Artifact<'i>, setting: Option<&Setting<'i>>| {
            let copier = Copier { artifact, redactor, approved: &approved, inputs: &inputs, revision };
            let content = setting.map_or_else(|| copier.content(), |setting| copier.content_of(setting));
            Record { artifact: artifact.clone(), name: copier.name(), content }
        };
        let record = |artifact: &Artifact<'i>| record_of(artifact, None);
        let setting = |setting: &Setting<'i>| ServerRecord {
            own: record_of(&setting.artifact, Some(setting)),
            file: redactor.safe(setting.file()).to_string(),
            scope: redactor.safe(&setting.artifact.node.stable_route(None)).to_string(),
            artifacts: Vec::new(),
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
        let is_current = revision >= Revision::Third;
        let is_pinned = |kind: ArtifactKind| {
            kind.baseline_source().is_some()
                && (is_current || !kind.is_agent_file())
                && (pins_instructions || !kind.is_daily_prose())
        };
        let servers = inventory.servers.par_iter().filter(|server| is_current || self.covers(server)).map(server);
        let bundles = inventory.bundles.par_iter().filter(|bundle| is_pinned(bundle.artifact.kind)).map(bundle);
        let settings = inventory.settings.par_iter().filter(|it| it.is_pinned() && is_pinned(it.artifact.kind));
        Baseline {
            name: "",
            revision,
            pins_instructions: pins_instructions && is_current,
            servers: servers.chain(bundles).chain(settings.map(setting)).collect(),
            configs: inventory.configs.iter().map(|config| config.node.document().name()).collect(),
        }
    }
}
