//! JSON put together from parts of responses, written in one layout whatever theirs was.

use std::borrow::Cow;

use toolvet_core::doc::{Kind, Node, limits};
use toolvet_core::text::json_string;

/// These keys come first, for the reader. The rest follow in alphabetical order.
const LEADING_KEYS: [&str; 6] = ["name", "uri", "uriTemplate", "title", "type", "description"];

pub(super) enum Json<'d> {
    /// Copied, with the keys of its maps sorted.
    Node(Node<'d>),
    /// Our own text, which is not masked.
    Text(String),
    Number(u32),
    List(Vec<Self>),
    Map(Vec<(Self, Self)>),
}

pub(super) type Members<'d> = Vec<(Json<'d>, Json<'d>)>;

pub(super) fn member<'d>(key: &str, value: Json<'d>) -> (Json<'d>, Json<'d>) {
    (Json::Text(key.into()), value)
}

/// Copies of a repeated key keep their order.
pub(super) fn sorted_members(map: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    let mut members: Vec<_> = map.members().collect();
    let rank = |key: &str| LEADING_KEYS.iter().position(|leading| *leading == key).unwrap_or(LEADING_KEYS.len());
    members.sort_by_key(|(key, _)| (rank(key.text()), key.text()));
    members
}

/// A node as JSON, with `shown` in the place of each key and scalar. `None` if that is too large.
pub fn with_texts<'d>(node: Node<'d>, shown: &dyn Fn(Node<'d>) -> Cow<'d, str>) -> Option<String> {
    Writer::in_order(node, shown).ok()
}

/// Indentation can make a deeply nested response grow past what a scan reads.
pub(super) struct TooLarge;

pub(super) struct Writer<'m, 'd> {
    out: String,
    /// What to write for a key or scalar.
    shown: &'m dyn Fn(Node<'d>) -> Cow<'d, str>,
    sorts_keys: bool,
}

impl<'m, 'd> Writer<'m, 'd> {
    pub fn sorted(json: &Json<'d>, shown: &'m dyn Fn(Node<'d>) -> Cow<'d, str>) -> Result<String, TooLarge> {
        Self { out: String::new(), shown, sorts_keys: true }.finish(json)
    }

    pub fn in_order(node: Node<'d>, shown: &'m dyn Fn(Node<'d>) -> Cow<'d, str>) -> Result<String, TooLarge> {
        Self { out: String::new(), shown, sorts_keys: false }.finish(&Json::Node(node))
    }

    fn finish(mut self, json: &Json<'d>) -> Result<String, TooLarge> {
        self.value(json, 0)?;
        Ok(self.out + "\n")
    }

    fn value(&mut self, json: &Json<'d>, depth: usize) -> Result<(), TooLarge> {
        match json {
            Json::Node(node) => return self.node(*node, depth),
            Json::Text(text) => self.out += &json_string(text),
            Json::Number(number) => self.out += &number.to_string(),
            Json::List(items) => self.container(['[', ']'], items, depth, |this, item| this.value(item, depth + 1))?,
            Json::Map(members) => self.container(['{', '}'], members, depth, |this, (key, value)| {
                this.value(key, depth)?;
                this.out += ": ";
                this.value(value, depth + 1)
            })?,
        }
        Ok(())
    }

    fn node(&mut self, node: Node<'d>, depth: usize) -> Result<(), TooLarge> {
        match node.kind() {
            Kind::List => self.container(['[', ']'], node.items(), depth, |this, item| this.node(item, depth + 1))?,
            Kind::Map => {
                let members = if self.sorts_keys { sorted_members(node) } else { node.members().collect() };
                let members = members.into_iter().map(|(key, value)| (Json::Node(key), Json::Node(value)));
                self.value(&Json::Map(members.collect()), depth)?;
            }
            Kind::Null => self.out += "null",
            Kind::Bool => self.out += node.text(),
            Kind::Number | Kind::String => match (self.shown)(node) {
                number if node.kind() == Kind::Number && number == node.text() => self.out += &number,
                text => self.out += &json_string(&text),
            },
        }
        Ok(())
    }

    fn container<T>(
        &mut self,
        [open, close]: [char; 2],
        entries: impl IntoIterator<Item = T>,
        depth: usize,
        write: impl Fn(&mut Self, T) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        self.out.push(open);
        let mut is_empty = true;
        for entry in entries {
            if !std::mem::take(&mut is_empty) {
                self.out.push(',');
            }
            self.new_line(depth + 1);
            write(self, entry)?;
            if self.out.len() > limits::FILE_BYTES {
                return Err(TooLarge);
            }
        }
        if !is_empty {
            self.new_line(depth);
        }
        self.out.push(close);
        Ok(())
    }

    fn new_line(&mut self, depth: usize) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n("  ", depth));
    }
}
