//! Hands each key of one file to the reader that the table names for it.

use rustc_hash::FxHashMap;

use super::reader::{Reader, name_of};
use super::{routes, script_paths};
use crate::doc::{Kind, Node};
use crate::load::file_kinds::{CLAUDE_SETTINGS, Key, Part, Reading};
use crate::load::{Loaded, Origin, ParsedFile, Reference, Target};
use crate::model::{ArtifactKind, Setting};

/// The files that this one names, for the caller to read.
pub fn references(file: &ParsedFile) -> Vec<Reference> {
    let mut unused = Loaded::default();
    let mut found = Reader::of(&mut unused, file).references;
    if file.kind.is_some_and(|kind| kind.artifact == ArtifactKind::Script) {
        found.extend(script_paths::in_script(&file.document));
    }
    found
}

/// The file's settings. The servers that it declares among them go to `loaded`.
pub fn read<'d>(loaded: &mut Loaded<'d>, file: &'d ParsedFile) -> Vec<Setting<'d>> {
    Reader::of(loaded, file).settings
}

/// Whether a file of unknown name has the shape of a client's hooks or settings.
pub fn has_hooks(root: Node) -> bool {
    let routes = ["hooks.*.*.hooks", "hooks.*.*.command", "hooks.*.*.bash", "apiKeyHelper", "statusLine.command"];
    routes.iter().chain(&["permissions.allow"]).any(|route| !routes::follow(root, route).is_empty())
}

impl<'l, 'd> Reader<'l, 'd> {
    fn of(loaded: &'l mut Loaded<'d>, file: &'d ParsedFile) -> Self {
        let (settings, references, excerpts) = Default::default();
        let (variables, plugin) = (FxHashMap::default(), String::new());
        let mut reader = Self { loaded, file, settings, references, excerpts, variables, plugin };
        let root = file.document.root();
        match file.kind {
            _ if matches!(file.origin, Origin::Code { .. } | Origin::Declaration { .. }) => {}
            Some(kind) if !kind.is_structured() => reader.text_file(kind.keys),
            Some(kind) => {
                reader.note_variables(root);
                let sections = kind.sections.iter().flat_map(|route| routes::follow(root, route));
                [root].into_iter().chain(sections).for_each(|holder| reader.keys(holder, kind.keys));
                reader.header_helpers(root);
            }
            None if has_hooks(root) => {
                reader.note_variables(root);
                reader.keys(root, CLAUDE_SETTINGS);
            }
            None => {}
        }
        reader.add_excerpts();
        reader
    }

    pub(super) fn keys(&mut self, holder: Node<'d>, keys: &[Key]) {
        for &(route, reading) in keys {
            routes::follow(holder, route).into_iter().for_each(|node| self.value(route, reading, node));
        }
    }

    fn text_file(&mut self, keys: &[Key]) {
        let Some(kind) = self.file.kind.filter(|_| self.file.is_main_file()) else { return };
        let document = &self.file.document;
        if kind.artifact != ArtifactKind::Script {
            self.imports_in_paragraphs();
        }
        for &(route, reading) in keys {
            let values = document.front_matter_values().map_or(Vec::new(), |root| routes::follow(root, route));
            // What is left is an entry that is not YAML, as the text that was written.
            let is_invalid = |node: &Node| values.is_empty() && node.kind() == Kind::String && !node.text().is_empty();
            match (reading, document.front_matter(route).into_iter().find(is_invalid)) {
                (Reading::InlineCommands, _) => self.inline_commands(document.text(), |range| range),
                (Reading::Program(kind, trigger), _) => self.program(kind, trigger),
                (Reading::Hooks | Reading::Servers, Some(entry)) => self.loaded.problem(|| {
                    entry.problem(format!("`{route}` is not valid YAML, so what it starts cannot be told"))
                }),
                (_, entry) => values.into_iter().chain(entry).for_each(|node| self.value(route, reading, node)),
            }
        }
    }

    fn value(&mut self, route: &'static str, reading: Reading, node: Node<'d>) {
        let name = name_of(route, node);
        match reading {
            Reading::Hooks => self.hooks(node),
            Reading::Command(kind, trigger) => self.command(kind, trigger, name, node),
            Reading::Lines(kind, trigger) => node.values().for_each(|line| self.command(kind, trigger, name, line)),
            Reading::Tasks => self.tasks(node),
            Reading::MarkedCommands => self.marked_commands(node),
            Reading::Prompt => self.prompt(name, node),
            Reading::Servers => self.servers(node),
            Reading::ServerCommand => self.server_command(node),
            Reading::Switch(values, reach, what) => self.switch(name, node, values, reach, what),
            Reading::Safeguard(values) => self.safeguard(name, node, values),
            Reading::Grants(reach, what) => self.grants(node, reach, what),
            Reading::AllowRules => self.allow_rules(node),
            Reading::AllowedTools => self.allowed_tools(name, node),
            Reading::AllowedCommands => self.allowed_commands(node),
            Reading::DenyRules => self.deny_rules(node),
            Reading::Decisions => self.decisions(node, None),
            Reading::Environment => self.environment(node),
            Reading::Endpoint => self.endpoint(name, node),
            Reading::EnabledPlugins => self.enabled_plugins(node),
            Reading::Marketplaces => self.marketplaces(node),
            Reading::PluginEntries => self.plugin_entries(node),
            Reading::Manifest => self.manifest(node),
            Reading::PluginPackages => self.plugin_packages(node),
            Reading::Files(part) => paths(node).for_each(|path| self.files(part, path)),
            Reading::FileNames => {
                let any_folder = |name: Node| format!("**/{}", name.text());
                paths(node).for_each(|name| self.refer(&any_folder(name), Target::Files(Part::Instructions)));
            }
            Reading::Program(..) | Reading::InlineCommands => {}
        }
    }

    fn files(&mut self, part: Part, path: Node<'d>) {
        match path.text().strip_prefix("file://").unwrap_or(path.text()) {
            written if part == Part::Instructions => self.import(written, path.span(), Target::Files(part)),
            written => self.refer(written, Target::Files(part)),
        }
    }
}

/// One path, a list of them, or a map from each to whether it is on.
fn paths(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.values().filter_map(move |value| match node.is_map() {
        true => value.key().filter(|_| value.as_bool() == Some(true)),
        false => Some(value).filter(|value| value.as_str().is_some_and(|path| !path.is_empty())),
    })
}
