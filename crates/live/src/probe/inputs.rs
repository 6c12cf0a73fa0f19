//! The arguments that the user gives for tools.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use toolvet_core::doc::{Kind, Node, Problem};
use toolvet_fs::read_document;

/// By tool.
#[derive(Default)]
pub struct Inputs(BTreeMap<String, Value>);

impl Inputs {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let document = read_document(path)?;
        let root = document.root();
        if !root.is_map() {
            return Err(root.mismatch("a map from each tool's name to its arguments"));
        }
        let mut inputs = BTreeMap::new();
        for (name, arguments) in root.members() {
            if !arguments.is_map() {
                return Err(arguments.mismatch("a map of arguments"));
            }
            if inputs.insert(name.text().into(), value_of(arguments)).is_some() {
                return Err(name.problem("this tool is given twice, and each is called once"));
            }
        }
        Ok(Self(inputs))
    }

    /// Every string, with the key that it is under.
    pub fn strings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.values().flat_map(strings_of)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn of(&self, tool: &str) -> Option<&Value> {
        self.0.get(tool)
    }
}

/// Every string, with the key that it is under.
pub fn strings_of(value: &Value) -> Vec<(&str, &str)> {
    let (mut strings, mut pending) = (Vec::new(), vec![("", value)]);
    while let Some((key, value)) = pending.pop() {
        match value {
            Value::String(text) => strings.push((key, text.as_str())),
            Value::Array(items) => pending.extend(items.iter().rev().map(|item| (key, item))),
            Value::Object(members) => pending.extend(members.iter().rev().map(|(key, value)| (key.as_str(), value))),
            _ => {}
        }
    }
    strings
}

/// Of a repeated key the last counts, as it does for most clients.
pub fn value_of(node: Node) -> Value {
    match node.kind() {
        Kind::Map => node.members().map(|(key, value)| (key.text(), value_of(value))).collect(),
        Kind::List => node.items().map(value_of).collect(),
        Kind::String => node.text().into(),
        Kind::Bool => node.as_bool().into(),
        Kind::Number => serde_json::from_str(node.text()).unwrap_or_else(|_| node.text().into()),
        Kind::Null => Value::Null,
    }
}
