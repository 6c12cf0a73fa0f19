//! The state of reading one file's settings.

use rustc_hash::FxHashMap;

use crate::doc::{Excerpt, Node};
use crate::load::{Loaded, ParsedFile, Reference, Target};
use crate::model::{Artifact, ArtifactKind, Effect, Role, Setting, Trigger, Variable};

pub(super) struct Reader<'l, 'd> {
    pub loaded: &'l mut Loaded<'d>,
    pub file: &'d ParsedFile,
    pub settings: Vec<Setting<'d>>,
    pub references: Vec<Reference>,
    /// Settings that are a piece of a text, and get their nodes when the file has been read.
    pub excerpts: Vec<(Excerpt, ExcerptOf)>,
    /// The variables that the file sets for all of its commands.
    pub variables: FxHashMap<String, Variable<'d>>,
    /// The folder of the marketplace's entry that is being read.
    pub plugin: String,
}

#[derive(Clone, Copy)]
pub(super) enum ExcerptOf {
    Command(ArtifactKind, Trigger),
    Program(ArtifactKind, Trigger),
    Import,
}

impl<'d> Reader<'_, 'd> {
    pub fn file_name(&self) -> &'d str {
        self.file.document.name().rsplit('/').next().unwrap_or_default()
    }

    pub fn add(&mut self, kind: ArtifactKind, name: &'d str, node: Node<'d>, effect: Effect<'d>) -> &mut Setting<'d> {
        let role = match effect {
            Effect::Runs(_) => Role::Command,
            Effect::Instructs => Role::Instructions,
            _ => Role::Setting,
        };
        let artifact = Artifact {
            qualifier: Some(self.file.document.name().into()),
            is_configured: role != Role::Instructions,
            role,
            description: None,
            ..Artifact::new(kind, name, name, node)
        };
        // Suppressions hold the fingerprints that findings in permissions have as a part of their config.
        let is_part_of_config = matches!(effect, Effect::Grants(..) | Effect::Denies | Effect::Installs(_));
        let is_value = self.file.is_structured() && std::ptr::eq(node.document(), &self.file.document);
        self.settings.push_mut(Setting {
            artifact,
            client: self.file.kind.map_or("Any client", |kind| kind.client),
            effect,
            launches: Vec::new(),
            scripts: Vec::new(),
            conditions: Vec::new(),
            has_own_texts: is_value && !is_part_of_config,
            is_in_skill: self.file.kind.is_some_and(|kind| kind.artifact == ArtifactKind::Skill),
        })
    }

    pub fn refer(&mut self, written: &str, target: Target) {
        self.references.push(Reference { plugin: self.plugin.clone(), ..Reference::new(written, target) });
    }

    /// For the setting that was added last.
    pub fn refer_from_last(&mut self, references: impl IntoIterator<Item = Reference>) {
        let owner = self.settings.len().checked_sub(1);
        self.references.extend(references.into_iter().map(|it| Reference { owner, plugin: self.plugin.clone(), ..it }));
    }
}

/// What to call the value at a route: by the route, unless that has a wildcard.
pub(super) fn name_of<'d>(route: &'static str, node: Node<'d>) -> &'d str {
    if !route.contains('*') {
        return route;
    }
    let holders = || node.ancestors().filter(|holder| holder.parent().is_some());
    let by_label = holders().take(2).find_map(|holder| holder.first_of(&["label", "name"])?.as_str());
    let by_key = || holders().map(Node::key_text).find(|key| !key.is_empty() && !route.split('.').any(|it| it == *key));
    by_label.or_else(by_key).unwrap_or(route.trim_matches(['*', '.']))
}
