//! The tool and parameter names that give a sentence its meaning.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::grammar::GRAMMAR;
use super::lexicon::Sieve;
use super::vocabulary::{Classes, FOREIGN, OWN, PARAM, TOOL};
use crate::doc::Node;
use crate::model::{Server, Subject, SubjectKind};
use crate::text::{fold_name, is_identifier, words};

/// The tools that one client sees, by folded name.
#[derive(Default)]
pub(in crate::rules) struct ToolNames<'d> {
    /// Whether the name is one that no sentence would hold by chance.
    is_distinctive: FxHashMap<Cow<'d, str>, bool>,
    offered_by: FxHashSet<(&'d str, Cow<'d, str>)>,
    /// The distinctive names that fold to a plain word, such as `findNote`.
    plain: Sieve,
}

impl<'d> ToolNames<'d> {
    pub fn of(servers: &[&Server<'d>]) -> Self {
        let mut names = Self::default();
        let count = servers.iter().map(|server| server.artifacts.len()).sum();
        names.is_distinctive.reserve(count);
        names.offered_by.reserve(count);
        for tool in servers.iter().flat_map(|server| server.tools()).filter(|tool| tool.name.len() <= 128) {
            let name = fold_name(tool.name);
            let is_distinctive = is_identifier(tool.name);
            if is_distinctive && name.bytes().all(|byte| byte.is_ascii_lowercase()) {
                names.plain.insert(&name);
            }
            names.is_distinctive.insert(name.clone(), is_distinctive);
            names.offered_by.insert((tool.server, name));
        }
        names
    }
}

pub(super) struct Scope<'s, 'd> {
    pub subject: &'d Subject<'d>,
    /// Set whenever an answer depends on the subject, or on the field's place in it.
    pub has_mattered: Cell<bool>,
    names: &'s ToolNames<'d>,
    description: Option<Node<'d>>,
    parameters: OnceCell<FxHashSet<Cow<'d, str>>>,
    purpose: OnceCell<(Classes, Vec<String>)>,
}

impl<'s, 'd> Scope<'s, 'd> {
    pub fn new(subject: &'d Subject<'d>, names: &'s ToolNames<'d>) -> Self {
        Self {
            subject,
            has_mattered: Cell::new(false),
            names,
            description: subject.description(),
            parameters: OnceCell::new(),
            purpose: OnceCell::new(),
        }
    }

    pub fn states_purpose(&self, node: Node) -> bool {
        Some(node) == self.description || node == self.subject.name_node || node.key_text() == "title"
    }

    pub fn is_parameter(&self, node: Node) -> bool {
        self.has_mattered.set(true);
        let is_input = || node.ancestors().any(|outer| self.subject.input_schemas().any(|schema| schema == outer));
        let outer_key = |steps| node.ancestors().nth(steps).map_or("", Node::key_text);
        (node.is_key() && outer_key(1) == "properties" && is_input())
            || (node.key_text() == "name" && outer_key(2) == "arguments")
    }

    /// The keys that name its parameters, at any depth; for a prompt, its arguments' names.
    fn parameter_nodes(&self) -> impl Iterator<Item = Node<'d>> {
        let tables = self
            .subject
            .input_schemas()
            .flat_map(|schema| schema.descendants(&[]))
            .filter(|node| node.is_map() && node.key_text() == "properties");
        let arguments =
            self.subject.node.all(&["arguments"]).flat_map(Node::items).filter_map(|argument| argument.get("name"));
        tables.flat_map(Node::members).map(|(name, _)| name).chain(arguments)
    }

    pub fn plain_names(&self) -> &Sieve {
        &self.names.plain
    }

    /// What a word names. `is_marked` says that it is quoted or called a tool, and so is no plain word.
    pub fn classify(&self, word: &str, is_marked: bool, is_called_tool: bool) -> Classes {
        let is_known = self.names.is_distinctive.get(word).is_some_and(|is_distinctive| *is_distinctive || is_marked);
        let is_parameter = || {
            self.parameters
                .get_or_init(|| self.parameter_nodes().map(|name| fold_name(name.text())).collect())
                .contains(word)
        };
        if !is_known && !is_marked && !word.as_bytes().contains(&b'_') {
            return 0;
        }
        self.has_mattered.set(true);
        if !is_called_tool && is_parameter() {
            PARAM
        } else if !is_known {
            0
        } else if word.eq_ignore_ascii_case(self.subject.name) {
            OWN
        } else if !self.names.offered_by.contains(&(self.subject.server, word.into())) {
            TOOL | FOREIGN
        } else if self.subject.kind == SubjectKind::Tool {
            TOOL
        } else {
            // A server's instructions and prompts rightly govern all of its own tools.
            OWN
        }
    }

    fn purpose(&self) -> &(Classes, Vec<String>) {
        self.has_mattered.set(true);
        self.purpose.get_or_init(|| {
            let description = self.description.map_or("", Node::text).trim_start();
            let opening =
                description[..description.floor_char_boundary(400)].split(['\n', '!']).next().unwrap_or_default();
            let opening = opening.split_once(". ").map_or(opening, |(first, _)| first);
            let words: Vec<String> =
                words(self.subject.name).take(32).chain(words(opening)).map(str::to_ascii_lowercase).collect();
            (words.iter().fold(0, |classes, word| classes | GRAMMAR.lexicon.word(word).classes), words)
        })
    }

    /// Whether its name or its opening sentence has a word of one of these classes.
    pub fn is_about(&self, classes: Classes) -> bool {
        self.purpose().0 & classes != 0
    }

    pub fn purpose_has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.purpose().1.iter().any(|word| test(word))
    }
}
