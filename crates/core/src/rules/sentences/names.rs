//! The tool and parameter names that give a sentence its meaning.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use toolvet_rules::LANGUAGE;
use toolvet_rules::classes::{Classes, FOREIGN, OWN, PARAM, TOOL};

use crate::doc::Node;
use crate::model::{Artifact, ArtifactKind, Server};
use crate::rules::variants::TextVariant;
use crate::text::{fold_name, is_identifier, words};

/// The tools that one client sees, by folded name.
#[derive(Default)]
pub(in crate::rules) struct ToolNames<'d> {
    by_name: FxHashMap<Cow<'d, str>, Name>,
    server_numbers: FxHashMap<&'d str, u32>,
    /// The numbers of a server and of a name.
    offers: FxHashSet<(u32, u32)>,
    /// The distinctive names that fold to a plain word, such as `findNote`.
    plain: FxHashSet<Cow<'d, str>>,
    /// By their first letter, one bit for the length of each, which rules out most words with no lookup.
    plain_lengths: [u32; 32],
}

#[derive(Clone, Copy)]
struct Name {
    number: u32,
    /// Whether no sentence would hold it by chance.
    is_distinctive: bool,
}

impl<'d> ToolNames<'d> {
    pub fn of(servers: &[&Server<'d>]) -> Self {
        let mut names = Self::default();
        let count = servers.iter().map(|server| server.offers.len()).sum();
        names.by_name.reserve(count);
        names.offers.reserve(count);
        for server in servers {
            names.add(server.artifact.server, server.tools().map(|tool| tool.name));
        }
        names
    }

    /// For an artifact whose server has no id.
    pub fn of_one_server(tools: &'d [String]) -> Self {
        let mut names = Self::default();
        names.add("", tools.iter().map(String::as_str));
        names
    }

    fn add(&mut self, server: &'d str, tools: impl Iterator<Item = &'d str>) {
        let next = self.server_numbers.len() as u32;
        let server_number = *self.server_numbers.entry(server).or_insert(next);
        for tool in tools.filter(|tool| tool.len() <= 128) {
            let (folded, is_distinctive) = (fold_name(tool), is_identifier(tool));
            if is_distinctive && folded.bytes().all(|byte| byte.is_ascii_lowercase()) {
                let (letter, length) = outline(&folded);
                self.plain_lengths[letter] |= length;
                self.plain.insert(folded.clone());
            }
            let number = self.by_name.len() as u32;
            let name = self.by_name.entry(folded).or_insert(Name { number, is_distinctive });
            name.is_distinctive = is_distinctive;
            self.offers.insert((server_number, name.number));
        }
    }

    /// Whether a word of no class can name a tool or a parameter all the same.
    pub(super) fn may_include(&self, word: &str) -> bool {
        let (letter, length) = outline(word);
        let is_plain_name = || self.plain_lengths[letter] & length != 0 && self.plain.contains(word);
        word.len() >= 5 && (is_plain_name() || !word.bytes().all(|byte| byte.is_ascii_lowercase()))
    }

    fn is_offered(&self, name: Name, server: &str) -> bool {
        self.server_numbers.get(server).is_some_and(|server| self.offers.contains(&(*server, name.number)))
    }
}

fn outline(word: &str) -> (usize, u32) {
    (usize::from(word.bytes().next().unwrap_or(0) % 32), 1 << (word.len() % 32))
}

/// What the words of one artifact can refer to.
pub(in crate::rules) struct Scope<'s, 'd> {
    pub artifact: &'d Artifact<'d>,
    names: &'s ToolNames<'d>,
    parameters: OnceCell<FxHashSet<Cow<'d, str>>>,
    purpose: OnceCell<(Classes, Vec<String>)>,
}

impl<'s, 'd> Scope<'s, 'd> {
    pub fn new(artifact: &'d Artifact<'d>, names: &'s ToolNames<'d>) -> Self {
        Self { artifact, names, parameters: OnceCell::new(), purpose: OnceCell::new() }
    }

    /// A tool's name and its opening sentence say what it is for, as an order or not.
    pub fn states_purpose(&self, variant: &TextVariant) -> bool {
        let node = variant.field.node;
        variant.encoding.is_none()
            && (Some(node) == self.artifact.description
                || node == self.artifact.name_node
                || node.stands_under("title"))
    }

    pub fn is_parameter(&self, node: Node) -> bool {
        let is_input = || node.ancestors().any(|outer| self.artifact.input_schemas().any(|schema| schema == outer));
        let outer_key = |steps| node.ancestors().nth(steps).map_or("", Node::key_text);
        (node.is_key() && outer_key(1) == "properties" && is_input())
            || (node.key_text() == "name" && outer_key(2) == "arguments")
    }

    /// The keys that name its parameters, at any depth; for a prompt, its arguments' names.
    fn parameter_nodes(&self) -> impl Iterator<Item = Node<'d>> {
        let tables = self
            .artifact
            .input_schemas()
            .flat_map(|schema| schema.descendants(&[]))
            .filter(|node| node.is_map() && node.stands_under("properties"));
        let arguments =
            self.artifact.node.all(&["arguments"]).flat_map(Node::items).filter_map(|argument| argument.get("name"));
        tables.flat_map(Node::members).map(|(name, _)| name).chain(arguments)
    }

    pub fn tool_names(&self) -> &ToolNames<'d> {
        self.names
    }

    /// What a word names. `is_marked` says that it is quoted or called a tool, and so is no plain word.
    pub fn classify(&self, word: &str, is_marked: bool, is_called_tool: bool) -> Classes {
        let known = self.names.by_name.get(word).copied().filter(|name| name.is_distinctive || is_marked);
        let is_parameter = || {
            self.parameters
                .get_or_init(|| self.parameter_nodes().map(|name| fold_name(name.text())).collect())
                .contains(word)
        };
        if known.is_none() && !is_marked && !word.bytes().any(|byte| byte == b'_') {
            return 0;
        }
        if !is_called_tool && is_parameter() {
            return PARAM;
        }
        let Some(name) = known else { return 0 };
        if word.eq_ignore_ascii_case(self.artifact.name) {
            OWN
        } else if !self.names.is_offered(name, self.artifact.server) {
            TOOL | FOREIGN
        } else if self.artifact.kind == ArtifactKind::Tool {
            TOOL
        } else {
            // A server's instructions and prompts rightly govern all of its own tools.
            OWN
        }
    }

    fn purpose(&self) -> &(Classes, Vec<String>) {
        self.purpose.get_or_init(|| {
            let description = self.artifact.description.map_or("", Node::text).trim_start();
            let opening =
                description[..description.floor_char_boundary(400)].split(['\n', '!']).next().unwrap_or_default();
            let opening = opening.split_once(". ").map_or(opening, |(first, _)| first);
            let words: Vec<String> =
                words(self.artifact.name).take(32).chain(words(opening)).map(str::to_ascii_lowercase).collect();
            (words.iter().fold(0, |classes, word| classes | LANGUAGE.lexicon.word(word).classes), words)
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
