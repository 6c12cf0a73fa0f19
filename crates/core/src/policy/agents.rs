//! The allow and deny lists for hooks, skills, plugins, marketplaces and model endpoints.

use super::Version::V1_1;
use super::launches::hosts;
use super::lists::{Lists, Names, denied_spelling};
use super::reader::{Keys, Reader, Section};
use super::uri::{canonical_host, denied_host};
use crate::command::repository;
use crate::doc::Node;
use crate::finding::{Family, Hit};
use crate::model::{Artifact, ArtifactKind, Effect, Inventory, Setting, Source};
use crate::rules::registry::{self, AGENT_FILE_DENIED, AGENT_FILE_UNLISTED};
use crate::text::quoted;

pub(super) const KEYS: Keys = &[
    ("allow_hooks", V1_1),
    ("deny_hooks", V1_1),
    ("allow_skills", V1_1),
    ("deny_skills", V1_1),
    ("allow_plugins", V1_1),
    ("deny_plugins", V1_1),
    ("allow_marketplaces", V1_1),
    ("deny_marketplaces", V1_1),
    ("allow_model_endpoints", V1_1),
    ("deny_model_endpoints", V1_1),
];

#[derive(Default)]
pub(super) struct AgentLists {
    hooks: Lists<Names>,
    skills: Lists<Names>,
    plugins: Lists<Names>,
    marketplaces: Lists<Names>,
    model_endpoints: Lists<Names>,
}

/// One thing, as a pair of lists knows it.
struct Entry<'l> {
    /// What follows `allow_` and `deny_`.
    key: &'static str,
    lists: &'l Lists<Names>,
    /// An allow list must have all of these. `None` stands for what a variable decides.
    names: Vec<Option<String>>,
    /// A deny list catches it by these too.
    aliases: Vec<String>,
}

impl Reader {
    pub(super) fn agent_lists(&mut self, rules: &Section) -> AgentLists {
        self.expect_hosts(rules.get("allow_model_endpoints"));
        let mut lists = |key: &str, spelling: fn(&str) -> String| Lists {
            allow: self.names(rules.get(&format!("allow_{key}")), spelling),
            deny: self.names(rules.get(&format!("deny_{key}")), |entry| denied_spelling(&spelling(entry))),
        };
        AgentLists {
            hooks: lists("hooks", |line| line.trim().into()),
            skills: lists("skills", str::to_owned),
            plugins: lists("plugins", str::to_owned),
            marketplaces: lists("marketplaces", source_name),
            model_endpoints: Lists {
                allow: self.names(rules.get("allow_model_endpoints"), canonical_host),
                deny: self.names(rules.get("deny_model_endpoints"), |entry| denied_spelling(&denied_host(entry))),
            },
        }
    }

    /// Accepted for all, a capability of a server would pass unseen when a new server gains it.
    pub(super) fn refuse_capabilities_of_servers(&mut self, list: Option<Node>) {
        for entry in list.into_iter().flat_map(Node::items) {
            let mut rules = registry::ALL.iter().filter(|rule| rule.capability.as_deref() == Some(entry.text()));
            if rules.any(|rule| *rule.family() != Family::AGENT) {
                self.complain(entry, "this is a capability of a server; accept it under `servers`");
            }
        }
    }
}

/// `owner/name`, and every address of that repository, is `github.com/owner/name`. Plain HTTP keeps its scheme.
fn source_name(address: &str) -> String {
    let address = address.trim();
    let has_host = address.split('/').next().is_some_and(|first| first.contains('.') && !first.contains(':'));
    let with_scheme = if has_host { format!("https://{address}") } else { address.into() };
    let is_as_written =
        address.starts_with(['.', '/', '*']) || address.contains("http://") || address.contains("git://");
    let found = repository(&with_scheme).filter(|_| !is_as_written && address.contains('/'));
    found.map_or(address.into(), |(host, path)| format!("{host}/{path}"))
}

impl AgentLists {
    pub(super) fn check<'a>(&self, inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
        let of_skill = |skill: &'a Artifact<'a>| {
            let names = vec![Some(skill.name.into())];
            Entry { key: "skills", lists: &self.skills, names, aliases: Vec::new() }.check(skill)
        };
        let skills = inventory.bundles_of(ArtifactKind::Skill).filter_map(|skill| of_skill(&skill.artifact));
        let of_setting = |it: &'a Setting<'a>| Some(self.entry(it)?.check(&it.artifact)?.with_digest(it.digest()));
        skills.chain(inventory.settings.iter().filter_map(of_setting)).collect()
    }

    /// Whether an allow list names it, which answers the notice that it exists.
    pub(super) fn allows(&self, setting: &Setting) -> bool {
        self.entry(setting).is_some_and(|entry| !entry.lists.allow.is_empty() && entry.unlisted().is_none())
    }

    fn entry(&self, setting: &Setting) -> Option<Entry<'_>> {
        let (artifact, name) = (&setting.artifact, setting.artifact.name);
        let (key, lists, names, aliases) = match (artifact.kind, &setting.effect) {
            (ArtifactKind::Plugin, _) => {
                let bare = name.rsplit_once('@').map(|(bare, _)| bare.into());
                ("plugins", &self.plugins, vec![Some(name.into())], Vec::from_iter(bare))
            }
            (ArtifactKind::Marketplace, Effect::Installs(source)) => {
                // Whoever writes the settings chooses a marketplace's name, so only its source can be allowed.
                let address = match source {
                    Source::Remote { address, .. } => Some(source_name(&address.text)),
                    Source::Folder(folder) => Some((*folder).into()),
                    Source::Marketplace | Source::Command => None,
                };
                ("marketplaces", &self.marketplaces, vec![address], vec![name.into()])
            }
            (ArtifactKind::ModelEndpoint, _) => {
                ("model_endpoints", &self.model_endpoints, hosts(artifact.node.text().trim(), false).into(), Vec::new())
            }
            (_, Effect::Runs(_)) => {
                let steps = setting.launches.iter().flat_map(|launch| &launch.steps).map(|step| {
                    let words = [&step.program].into_iter().chain(&step.arguments);
                    words.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
                });
                // One that is a prompt, a tool's call or a whole file has no command.
                let lines = Some(setting.lines()).filter(|lines| !lines.is_empty());
                let lines = lines.unwrap_or_else(|| vec![artifact.name_node.text().trim().into()]);
                ("hooks", &self.hooks, lines.into_iter().map(Some).collect(), steps.collect())
            }
            _ => return None,
        };
        Some(Entry { key, lists, names, aliases })
    }
}

impl Entry<'_> {
    /// The first of its names that the allow list lacks.
    fn unlisted(&self) -> Option<Option<&str>> {
        let allow = &self.lists.allow;
        // `prettier *` must not let a second command through.
        let is_compound = |name: &str| {
            self.key == "hooks" && (name.contains([';', '&', '|', '`', '\n', '<', '>']) || name.contains("$("))
        };
        let is_listed = |name: &str| allow.has_exactly(name) || (!is_compound(name) && allow.contains(name));
        self.names.iter().map(Option::as_deref).find(|name| !name.is_some_and(is_listed))
    }

    fn check<'a>(&self, artifact: &'a Artifact<'a>) -> Option<Hit<'a>> {
        let (noun, key) = (artifact.kind.noun(), self.key);
        let mut spellings = self.names.iter().flatten().chain(&self.aliases);
        if !self.lists.deny.is_empty() && spellings.any(|name| self.lists.deny.contains(&denied_spelling(name))) {
            let hit = Hit::on_name(&AGENT_FILE_DENIED, artifact);
            return Some(hit.with_message(format!("The {noun} is on the policy's `deny_{key}`")));
        }
        let name = self.unlisted().filter(|_| !self.lists.allow.is_empty())?;
        let hit = Hit::on_name(&AGENT_FILE_UNLISTED, artifact);
        Some(hit.with_message(format!("The {noun} is not on the policy's `allow_{key}`")).with_note(match name {
            Some(_) if key == "hooks" => {
                "list the command as it is written; a wildcard matches one simple command".into()
            }
            Some(name) => format!("in a policy it is {}", quoted(name)),
            None => "a variable or a command decides it, so no allow list can name it".into(),
        }))
    }
}
