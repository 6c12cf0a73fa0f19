//! A file that is being changed. Each change is read back, and refused unless it did just what was asked.

use super::route::{Route, Step};
use super::splice::{Splice, spliced};
use super::value::Value;
use super::{brackets, toml, yaml};
use crate::doc::{Document, FileEncoding, Kind, Node, Problem, Syntax};

/// After an error it is as it was before that call.
pub struct Editor {
    document: Document,
    encoding: FileEncoding,
}

impl Editor {
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        Ok(Self { encoding: FileEncoding::of(&bytes), document: Document::parse(name, bytes)? })
    }

    /// With the changes so far.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// In the encoding that the file had.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(self.document.text())
    }

    pub fn get(&self, route: &Route) -> Option<Node<'_>> {
        self.follow(route).ok().filter(|(_, depth)| *depth == route.0.len()).map(|(node, _)| node)
    }

    /// Replaces the value at `route`, or adds it with any maps that lead to it.
    pub fn set(&mut self, route: &Route, value: impl Into<Value>) -> Result<(), Problem> {
        let (node, depth) = self.follow(route)?;
        let wrapped = route.0[depth..].iter().try_rfold(value.into(), |inner, step| match step {
            Step::Key(key) => Some(Value::map([(key.as_str(), inner)])),
            Step::Index(_) => None,
        });
        let value = wrapped.ok_or_else(|| node.problem("this list has no such item"))?;
        let place = &route.0[..depth];
        match value {
            _ if depth == route.0.len() || node.kind() == Kind::Null => {
                self.apply(replace(node, &value), place, |old| *old = value)
            }
            Value::Map(members) if node.is_map() => {
                let splices = members.iter().flat_map(|(key, it)| insert(node, node.count(), Some(key), it)).collect();
                self.apply(splices, place, |map| {
                    if let Value::Map(old) = map {
                        old.extend(members);
                    }
                })
            }
            _ => Err(node.mismatch("a map")),
        }
    }

    /// Adds an item before the one at `index`, or at the end. A list that is missing is made.
    pub fn insert(&mut self, list: &Route, index: usize, item: impl Into<Value>) -> Result<(), Problem> {
        let ((node, depth), item) = (self.follow(list)?, item.into());
        if depth < list.0.len() || node.kind() == Kind::Null {
            return self.set(list, Value::list([item]));
        }
        if !node.is_list() {
            return Err(node.mismatch("a list"));
        }
        let index = index.min(node.count());
        let text = self.document.text();
        // In YAML, `key: []` is how an empty list of either style is written.
        let splices = match is_in_yaml_block(node) && &text[node.span()] == "[]" {
            true => replace(node, &Value::list([item.clone()])),
            false => insert(node, index, None, &item),
        };
        self.apply(splices, &list.0, |list| {
            if let Value::List(items) = list {
                items.insert(index, item);
            }
        })
    }

    pub fn push(&mut self, list: &Route, item: impl Into<Value>) -> Result<(), Problem> {
        self.insert(list, usize::MAX, item)
    }

    /// Removes a member or an item, if it is there.
    pub fn remove(&mut self, route: &Route) -> Result<(), Problem> {
        let (node, depth) = self.follow(route)?;
        let (Some((last, place)), Some(parent)) = (route.0.split_last(), node.parent()) else { return Ok(()) };
        let splices = match self.document.syntax() {
            _ if depth < route.0.len() => return Ok(()),
            _ if brackets::holds(parent) => brackets::remove(node),
            Syntax::Toml => toml::remove(node),
            _ => yaml::remove(node),
        };
        self.apply(splices, place, |container| match (container, last) {
            (Value::Map(members), Step::Key(key)) => members.retain(|(own, _)| own != key),
            (Value::List(items), Step::Index(index)) => drop(items.remove(*index)),
            _ => {}
        })
    }

    /// The deepest node on the route, and how many steps led to it.
    fn follow(&self, route: &Route) -> Result<(Node<'_>, usize), Problem> {
        let mut node = self.document.root();
        for (depth, step) in route.0.iter().enumerate() {
            let found: Vec<Node> = match step {
                Step::Key(key) => node.members().filter(|(own, _)| own.text() == key).map(|(_, it)| it).collect(),
                Step::Index(index) => Vec::from_iter(node.items().nth(*index)),
            };
            node = match found[..] {
                [] => return Ok((node, depth)),
                [only] => only,
                [_, second, ..] => return Err(second.problem("this key is repeated; remove one of the two")),
            };
        }
        Ok((node, route.0.len()))
    }

    /// `change` does to the value at `place` what the splices should do to the text.
    fn apply(&mut self, splices: Vec<Splice>, place: &[Step], change: impl FnOnce(&mut Value)) -> Result<(), Problem> {
        let (old, syntax) = (&self.document, self.document.syntax());
        let mut expected = Value::from(old.root());
        expected.at(place).map(change);
        let new = spliced(old.text(), splices).and_then(|text| Document::parse(old.name(), text.into()).ok());
        match new.filter(|new| Value::from(new.root()).normalised(syntax) == expected.normalised(syntax)) {
            Some(new) => self.document = new,
            None => {
                let why = if old.has_aliases() { "a YAML alias may share this" } else { "of the way it is written" };
                let (node, _) = self.follow(&Route(place.into()))?;
                return Err(node.problem(format!("this cannot be edited in place, because {why}; edit it by hand")));
            }
        }
        Ok(())
    }
}

fn is_in_yaml_block(node: Node) -> bool {
    node.document().syntax() == Syntax::Yaml && !node.parent().is_some_and(brackets::holds)
}

fn replace(old: Node, new: &Value) -> Vec<Splice> {
    let document = old.document();
    match document.syntax() {
        _ if is_in_yaml_block(old) => yaml::replace(old, new),
        // Reading it back refuses this.
        Syntax::Toml if !toml::is_inline(old) => Vec::new(),
        _ => vec![(old.span(), brackets::written(new, document, brackets::own_line(old)))],
    }
}

fn insert(container: Node, index: usize, key: Option<&str>, value: &Value) -> Vec<Splice> {
    match container.document().syntax() {
        Syntax::Toml if !toml::is_inline(container) => toml::append(container, key, value),
        Syntax::Yaml if !brackets::holds(container) => yaml::insert(container, index, key, value),
        _ => brackets::insert(container, index, key, value),
    }
}
