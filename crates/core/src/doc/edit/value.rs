//! A value to write, and how each syntax writes it on one line.

use super::route::Step;
use crate::doc::{Kind, Node, Syntax};
use crate::text::json_string;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// A number, `true`, `false` or `null`, as it is written.
    Literal(String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Literal(flag.to_string())
    }
}

impl From<Node<'_>> for Value {
    fn from(node: Node) -> Self {
        match node.kind() {
            Kind::Null => Self::Literal("null".into()),
            Kind::Bool | Kind::Number => Self::Literal(node.text().into()),
            Kind::String => node.text().into(),
            Kind::List => Self::list(node.items()),
            Kind::Map => Self::map(node.members().map(|(key, value)| (key.text(), value))),
        }
    }
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn map<'k>(members: impl IntoIterator<Item = (&'k str, impl Into<Self>)>) -> Self {
        Self::Map(members.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub(super) fn at(&mut self, steps: &[Step]) -> Option<&mut Self> {
        steps.iter().try_fold(self, |value, step| match (value, step) {
            (Self::Map(members), Step::Key(key)) => members.iter_mut().find(|it| it.0 == *key).map(|it| &mut it.1),
            (Self::List(items), Step::Index(index)) => items.get_mut(*index),
            _ => None,
        })
    }

    /// Whether it is, or is a list with, a map that has members. Those read better on several lines.
    pub(super) fn is_nested(&self) -> bool {
        match self {
            Self::Map(members) => !members.is_empty(),
            Self::List(items) => items.iter().any(Self::is_nested),
            _ => false,
        }
    }

    /// The same for any order of keys. TOML cannot always tell an empty table from one that is not there.
    pub(super) fn normalised(self, syntax: Syntax) -> Self {
        match self {
            Self::List(items) => Self::list(items.into_iter().map(|item| item.normalised(syntax))),
            Self::Map(members) => {
                let mut members: Vec<_> = members.into_iter().map(|(key, it)| (key, it.normalised(syntax))).collect();
                let is_empty = |value: &Self| *value == Self::Map(Vec::new()) || *value == Self::List(Vec::new());
                members.retain(|(_, value)| syntax != Syntax::Toml || !is_empty(value));
                members.sort_by(|a, b| a.0.cmp(&b.0));
                Self::Map(members)
            }
            scalar => scalar,
        }
    }

    pub(super) fn inline(&self, syntax: Syntax) -> String {
        match self {
            Self::Text(text) => json_string(text),
            Self::Literal(text) => text.clone(),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.inline(syntax)).collect::<Vec<_>>().join(", "))
            }
            Self::Map(members) if members.is_empty() => "{}".into(),
            Self::Map(members) => {
                let members = members.iter().map(|(key, value)| member_start(key, syntax) + &value.inline(syntax));
                format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

pub(super) fn written_key(key: &str, syntax: Syntax) -> String {
    let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    // YAML 1.1 reads these as booleans, or as null.
    let is_reserved = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(&&*key.to_lowercase());
    if syntax != Syntax::Json && is_word && !is_reserved { key.into() } else { json_string(key) }
}

/// A key, and what stands between it and its value.
pub(super) fn member_start(key: &str, syntax: Syntax) -> String {
    written_key(key, syntax) + if syntax == Syntax::Toml { " = " } else { ": " }
}
