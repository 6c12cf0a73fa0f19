//! What a repository hands to an agent beside servers and skills, as a report lists it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::inventory::as_setting;
use crate::finding::Skipped;
use crate::load::file_kinds;
use crate::model::{Artifact, ArtifactKind, Effect, Inventory, Reach, ScriptState, Setting, Source, Trigger};
use crate::secret::{Redactor, Safe};

#[derive(Serialize)]
pub struct AgentFileSummary {
    pub kind: ArtifactKind,
    pub name: Safe,
    pub file: Safe,
    pub line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<Trigger>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach: Option<Reach>,
    /// What it permits or changes, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<&'static str>,
    /// Its commands, or the addresses that it calls or comes from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Safe>,
    /// Those that were scanned.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scripts: Vec<Safe>,
    /// For a local plugin, how many things of each kind lie in its folder.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub brings: BTreeMap<ArtifactKind, usize>,
}

fn plain(artifact: &Artifact, redactor: &Redactor) -> AgentFileSummary {
    let document = artifact.node.document();
    AgentFileSummary {
        kind: artifact.kind,
        name: as_setting(artifact.name, redactor),
        file: redactor.safe(document.name()),
        line: if artifact.is_file() { 1 } else { document.region(artifact.name_node.span()).start.line },
        client: None,
        runs: None,
        reach: None,
        effect: None,
        targets: Vec::new(),
        scripts: Vec::new(),
        brings: BTreeMap::new(),
    }
}

pub fn summarise_agent_files(inventory: &Inventory, redactor: &Redactor) -> Vec<AgentFileSummary> {
    let files = inventory.bundles.iter().map(|bundle| &bundle.artifact).filter(|file| file.kind.is_agent_file());
    let mut summaries: Vec<_> = files.map(|file| plain(file, redactor)).collect();
    let (contents, mut folders) = (contents(inventory), FxHashSet::default());
    for setting in &inventory.settings {
        let mut summary = of_setting(setting, redactor);
        if let Some(folder) = plugin_folder(setting) {
            // A marketplace, and a manifest for each client, may all describe one plugin.
            if !folders.insert((folder.clone(), setting.artifact.name)) {
                continue;
            }
            let inside = contents[contents.partition_point(|(file, _)| *file < folder.as_str())..].iter();
            let inside = inside.take_while(|(file, _)| file.starts_with(&folder));
            inside.for_each(|(_, kind)| *summary.brings.entry(*kind).or_default() += 1);
        }
        summaries.push(summary);
    }
    summaries
}

fn of_setting(setting: &Setting, redactor: &Redactor) -> AgentFileSummary {
    let (runs, reach, effect) = match setting.effect {
        Effect::Runs(trigger) => (Some(trigger), None, None),
        Effect::Loads | Effect::Installs(Source::Command) => (Some(Trigger::Start), None, None),
        Effect::Grants(reach, what) => (None, Some(reach), Some(what)),
        Effect::Redirects(what) => (None, None, Some(what)),
        _ => Default::default(),
    };
    let targets = remote_address(setting).map_or_else(|| setting.lines(), |address| vec![address.into()]);
    let scripts = setting.scripts.iter().filter(|script| matches!(script.state, ScriptState::Read { .. }));
    AgentFileSummary {
        client: Some(setting.client),
        runs,
        reach,
        effect,
        targets: targets.iter().map(|target| as_setting(target, redactor)).collect(),
        scripts: scripts.map(|script| redactor.safe(script.path)).collect(),
        ..plain(&setting.artifact, redactor)
    }
}

fn remote_address<'s>(setting: &'s Setting) -> Option<&'s str> {
    match &setting.effect {
        Effect::Installs(Source::Remote { address, .. }) => Some(&address.text),
        _ => None,
    }
}

/// What a plugin may bring, by the name of its file.
fn contents<'d>(inventory: &Inventory<'d>) -> Vec<(&'d str, ArtifactKind)> {
    if inventory.settings.iter().all(|setting| setting.artifact.kind != ArtifactKind::Plugin) {
        return Vec::new();
    }
    let running = inventory.settings.iter().filter(|it| matches!(it.effect, Effect::Runs(_))).map(|it| &it.artifact);
    let all = inventory.servers.iter().map(|it| &it.artifact).chain(inventory.bundles.iter().map(|it| &it.artifact));
    let is_part =
        |kind| !matches!(kind, ArtifactKind::Script | ArtifactKind::InlineCommand | ArtifactKind::InstructionFile);
    let mut contents: Vec<_> =
        all.chain(running).filter(|it| is_part(it.kind)).map(|it| (it.node.document().name(), it.kind)).collect();
    contents.sort_unstable();
    contents
}

/// What the names of a local plugin's files start with.
fn plugin_folder(setting: &Setting) -> Option<String> {
    let (ArtifactKind::Plugin, Effect::Installs(Source::Folder(inner))) = (setting.artifact.kind, &setting.effect)
    else {
        return None;
    };
    let depth = file_kinds::config_at(setting.file()).map_or(1, |kind| kind.depth(setting.file()));
    let segments: Vec<&str> = setting.file().split('/').collect();
    let root = segments[..segments.len().saturating_sub(depth)].iter().copied();
    Some(root.chain(inner.split('/').filter(|it| !matches!(*it, "" | "."))).map(|it| format!("{it}/")).collect())
}

/// Plugins and marketplaces whose files are elsewhere.
pub fn unseen_sources(inventory: &Inventory, redactor: &Redactor) -> Vec<Skipped> {
    let name = |setting: &Setting| match setting.effect {
        Effect::Installs(Source::Folder(_)) => None,
        Effect::Installs(_) => Some(as_setting(setting.artifact.name, redactor)),
        _ => None,
    };
    let mut seen = FxHashSet::default();
    let names = inventory.settings.iter().filter_map(name).filter(|name| seen.insert(name.clone()));
    names.map(|path| Skipped { path, reason: "remote plugin or marketplace, not seen" }).collect()
}
