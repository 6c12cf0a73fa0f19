//! Reads a policy's maps and lists, collecting every problem with its place.

use super::Version;
use super::error::ValueError;
use crate::doc::{Kind, Node, Problem};
use crate::text::{closest, listed, quoted};

/// The keys that a map may have, each with the version that brought it.
pub(super) type Keys = &'static [(&'static str, Version)];

#[derive(Default)]
pub(super) struct Reader {
    pub version: Version,
    pub problems: Vec<Problem>,
    /// Whether the custom rules' examples are left for the caller to run.
    pub skips_examples: bool,
}

pub(super) struct Section<'d>(Vec<(&'static str, Node<'d>)>);

impl<'d> Section<'d> {
    /// A null counts as absent.
    pub fn get(&self, key: &str) -> Option<Node<'d>> {
        self.0.iter().find(|(name, value)| *name == key && value.kind() != Kind::Null).map(|(_, value)| *value)
    }
}

pub(super) fn did_you_mean<'c>(typed: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<String> {
    closest(typed, candidates).map(|meant| format!("did you mean `{meant}`?"))
}

impl Reader {
    pub fn complain(&mut self, node: Node, cause: impl AsRef<str>) {
        self.problems.push(node.problem(cause));
    }

    /// The members of a map whose keys the user chooses.
    pub fn members<'d>(&mut self, node: Option<Node<'d>>) -> Vec<(Node<'d>, Node<'d>)> {
        let Some(map) = node.filter(|node| node.kind() != Kind::Null) else { return Vec::new() };
        if !map.is_map() {
            self.problems.push(map.mismatch("a map"));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let (members, repeated): (Vec<_>, Vec<_>) = map.members().partition(|(key, _)| seen.insert(key.text()));
        repeated.into_iter().for_each(|(key, _)| self.complain(key, format!("{} is given twice", quoted(key.text()))));
        members
    }

    pub fn section<'d>(&mut self, node: Option<Node<'d>>, tables: &[Keys]) -> Section<'d> {
        let keys = || tables.iter().flat_map(|table| table.iter());
        let mut found = Vec::new();
        for (key, value) in self.members(node) {
            let name = key.text().replace('-', "_");
            let cause = match keys().find(|(known, _)| *known == name) {
                Some((known, _)) if found.iter().any(|(seen, _)| seen == known) => {
                    format!("`{known}` is given twice, in two spellings")
                }
                Some((known, since)) if *since > self.version => {
                    format!("`{known}` needs policy version {}, and this one is {}", since.name(), self.version.name())
                }
                Some((known, _)) => {
                    found.push((*known, value));
                    continue;
                }
                None => {
                    let names = || keys().map(|(known, _)| *known);
                    let advice =
                        did_you_mean(&name, names()).unwrap_or_else(|| format!("expected {}", listed(names(), "or")));
                    format!("unknown key {}; {advice}", quoted(&value.route(None)))
                }
            };
            self.complain(key, cause);
        }
        Section(found)
    }

    pub fn items<'d>(&mut self, node: Option<Node<'d>>) -> Vec<Node<'d>> {
        self.problems.extend(node.filter(|node| !node.is_list()).map(|node| node.mismatch("a list")));
        node.into_iter().flat_map(Node::items).collect()
    }

    /// A scalar that is not blank.
    pub fn text<'d>(&mut self, node: Option<Node<'d>>) -> Option<Node<'d>> {
        let node = node?;
        if node.is_container() {
            self.problems.push(node.mismatch("text"));
        } else if node.text().trim().is_empty() {
            self.complain(node, format!("`{}` is blank", node.route(None)));
        } else {
            return Some(node);
        }
        None
    }

    pub fn texts<'d>(&mut self, node: Option<Node<'d>>) -> Vec<Node<'d>> {
        self.items(node).into_iter().filter_map(|item| self.text(Some(item))).collect()
    }

    /// An address in a list of hosts would match nothing.
    pub fn expect_hosts(&mut self, list: Option<Node>) {
        let is_address = |entry: &Node| entry.text().contains('/') || entry.text().matches(':').count() == 1;
        for entry in list.into_iter().flat_map(Node::items).filter(is_address) {
            self.complain(entry, format!("`{}` must be a host name, without scheme, port or path", entry.route(None)));
        }
    }

    pub fn required<'d>(&mut self, section: &Section<'d>, key: &str, holder: Node) -> Option<Node<'d>> {
        if section.get(key).is_none() && holder.is_map() {
            self.complain(holder, format!("`{}` needs a `{key}`", holder.route(None)));
        }
        self.text(section.get(key))
    }

    /// `parse` fails with what was expected.
    pub fn parsed<T, E: std::fmt::Display>(
        &mut self,
        node: Option<Node>,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        let node = self.text(node)?;
        parse(node.text().trim())
            .map_err(|expected| self.complain(node, format!("`{}`: {expected}", node.route(None))))
            .ok()
    }

    /// Also YAML 1.1's words, which policies written for ArgusGate may use.
    pub fn flag(&mut self, node: Option<Node>) -> Option<bool> {
        self.parsed(node, |word| match word.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(ValueError::Expected("true or false")),
        })
    }
}
