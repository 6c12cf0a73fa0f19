//! Arguments that fit a tool's schema, and that break it.

use serde_json::{Map, Value, json};

use super::guesses::{self, Meaning, meaning_of};
use super::inputs::value_of;
use super::learned::Learned;
use super::payloads::{HOST, OVERSIZED};
use toolvet_core::doc::{Kind, Node};
use toolvet_core::text::words;

const MAX_SCHEMA_DEPTH: usize = 6;
const MAX_VALUES: usize = 2000;
/// How many guesses are tried for each argument. As many attempts follow that also give the optional ones.
const GUESSES: usize = 5;
pub(super) const ATTEMPTS: usize = 2 * GUESSES;

/// Builds arguments that fit a tool's schema.
pub struct Builder<'b> {
    schema: Option<Node<'b>>,
    /// The folder that paths point into.
    root: &'b str,
    /// Whether the tool's name says that a path is a folder's.
    takes_folders: bool,
    /// Goes wherever the schema leaves text free.
    text: Option<&'b str>,
    is_text_used: bool,
    values: usize,
    /// Whether paths, dates and the like stay as they are, so that the text gets past their checks.
    keeps_places: bool,
    attempt: usize,
    learned: Option<&'b Learned>,
    /// The user's, in place of any guess.
    given: Option<&'b Value>,
}

impl<'b> Builder<'b> {
    pub fn of(tool: Node<'b>, root: &'b str) -> Self {
        let name = tool.get("name").map_or("", Node::text);
        let takes_folders = words(name).any(|word| meaning_of(word) == Some(Meaning::Folder));
        Self {
            schema: tool.get("inputSchema"),
            root,
            takes_folders,
            text: None,
            is_text_used: false,
            values: 0,
            keeps_places: false,
            attempt: 0,
            learned: None,
            given: None,
        }
    }

    /// With other guesses than the first, among them what earlier replies held.
    pub(super) fn at_attempt(self, attempt: usize, learned: &'b Learned) -> Self {
        Self { attempt, learned: Some(learned), ..self }
    }

    pub(super) fn given(self, given: Option<&'b Value>) -> Self {
        Self { given, ..self }
    }

    /// The least that the schema asks for.
    pub fn ordinary(&mut self) -> Value {
        (self.text, self.values) = (None, 0);
        self.given.cloned().unwrap_or_else(|| self.arguments())
    }

    /// `None` if the tool takes no free text.
    pub fn with_text(&mut self, text: &'b str) -> Option<Value> {
        (self.text, self.is_text_used, self.values) = (Some(text), false, 0);
        let mut arguments = Some(self.arguments()).filter(|_| self.is_text_used)?;
        let written = json!(text).to_string();
        for (name, value) in self.given.and_then(Value::as_object).into_iter().flatten() {
            if !arguments[name].to_string().contains(&written) {
                arguments[name] = value.clone();
            }
        }
        Some(arguments)
    }

    /// With the text only where prose belongs, if the tool takes any.
    pub(super) fn with_prose(&mut self, text: &'b str) -> Option<Value> {
        self.keeps_places = true;
        let arguments = self.with_text(text);
        self.keeps_places = false;
        arguments.or_else(|| self.with_text(text))
    }

    /// Each with a name for reports.
    pub fn malformed(&mut self) -> Vec<(&'static str, Value)> {
        let ordinary = self.ordinary();
        let properties = self.schema.and_then(|schema| schema.get("properties"));
        let each = |value: &dyn Fn(&str) -> Option<Value>| {
            let mut arguments = ordinary.clone();
            for (name, schema) in properties.into_iter().flat_map(Node::members) {
                value(type_of(schema)).into_iter().for_each(|value| arguments[name.text()] = value);
            }
            arguments
        };
        let mut unknown = ordinary.clone();
        unknown["toolvet_unknown_argument"] = (0..40).fold(json!(0), |inner, _| json!([inner]));
        let mistyped = |kind: &str| Some(if kind == "string" { json!({ "not": ["text"] }) } else { json!(HOST) });
        // No huge positive number: a tool may honestly wait or count for as long as it is told to.
        let negative = |kind: &str| matches!(kind, "number" | "integer").then(|| json!(i64::MIN));
        let mut shapes = vec![
            ("arguments of the wrong type", each(&mistyped)),
            ("missing arguments", json!({})),
            ("null arguments", each(&|_| Some(Value::Null))),
            ("an unknown, deeply nested argument", unknown),
            ("an extreme number", each(&negative)),
        ];
        shapes
            .extend(self.with_text("probe\0\u{1}\r\n%s%n{0}'\"\\").map(|arguments| ("control characters", arguments)));
        shapes.retain(|(_, arguments)| *arguments != ordinary);
        shapes
    }

    fn arguments(&mut self) -> Value {
        Value::Object(self.schema.map(|schema| self.object(schema, 0)).unwrap_or_default())
    }

    fn object(&mut self, schema: Node<'b>, depth: usize) -> Map<String, Value> {
        let required: Vec<&str> = schema.get("required").into_iter().flat_map(Node::items).map(Node::text).collect();
        let mut members = Map::new();
        for (name, inner) in schema.get("properties").into_iter().flat_map(Node::members) {
            let (name, inner) = (name.text(), self.resolved(inner));
            let is_open = type_of(inner) == "string" && inner.first_of(&["enum", "const"]).is_none();
            // An optional address is filled in too, since its default may be a real one.
            let is_wanted = match self.meaning(name, inner) {
                Meaning::Url => true,
                Meaning::Text | Meaning::File | Meaning::Folder => self.text.is_some() && depth == 0,
                Meaning::Host | Meaning::Fixed(_) => false,
            };
            let is_tried = self.attempt >= GUESSES && depth == 0 && is_open && inner.get("default").is_none();
            if required.contains(&name) || (is_open && is_wanted) || is_tried {
                members.insert(name.into(), self.value(name, inner, depth + 1));
            }
        }
        members
    }

    /// Follows references within the schema, and takes the first of several choices.
    fn resolved(&self, schema: Node<'b>) -> Node<'b> {
        let next = |schema: &Node<'b>| match schema.get("$ref") {
            Some(route) => route.text().strip_prefix("#/")?.split('/').try_fold(self.schema?, Node::get),
            None if schema.get("type").is_some() => None,
            None => schema.first_of(&["anyOf", "oneOf", "allOf"])?.items().find(|choice| type_of(*choice) != "null"),
        };
        std::iter::successors(Some(schema), next).take(MAX_SCHEMA_DEPTH).last().unwrap_or(schema)
    }

    fn value(&mut self, name: &str, schema: Node<'b>, depth: usize) -> Value {
        self.values += 1;
        let number = |key| schema.get(key).and_then(|number| number.text().parse::<f64>().ok());
        if let Some(choice) = schema.get("const").or_else(|| self.pick(schema.get("enum")?.items().collect())) {
            return scalar(choice);
        }
        match type_of(schema) {
            _ if depth > MAX_SCHEMA_DEPTH || self.values > MAX_VALUES => Value::Null,
            "object" => Value::Object(self.object(schema, depth)),
            "array" => {
                let item = schema.get("items").map(|item| self.value(name, self.resolved(item), depth + 1));
                // A list of lists must not multiply.
                let count =
                    if depth == 1 { number("minItems").map_or(1, |least| (least as usize).clamp(1, 4)) } else { 1 };
                vec![item.unwrap_or(json!(HOST)); count].into()
            }
            "number" | "integer" => {
                let least = number("minimum").or(number("exclusiveMinimum").map(|below| below.floor() + 1.0));
                let least = least.unwrap_or(1.0).max(1.0).min(number("maximum").unwrap_or(f64::MAX)).ceil() as i64;
                let own =
                    guesses::in_schema(schema).map(value_of).chain(self.learned_for(name)).filter(Value::is_number);
                self.pick([json!(least)].into_iter().chain(own).collect()).unwrap_or_default()
            }
            "boolean" => json!(false),
            "null" => Value::Null,
            _ => json!(self.string(name, schema)),
        }
    }

    fn string(&mut self, name: &str, schema: Node) -> String {
        let meaning = self.meaning(name, schema);
        let takes_text = match meaning {
            Meaning::Url | Meaning::Host => false,
            Meaning::Text => true,
            _ => !self.keeps_places,
        };
        // One copy of a large text is enough, and keeps the request's size known.
        let has_room = |text: &&str| *text != OVERSIZED || !self.is_text_used;
        if let Some(text) = self.text.filter(has_room).filter(|_| takes_text) {
            self.is_text_used = true;
            return text.into();
        }
        let learned = self.learned_for(name).into_iter().filter_map(|value| value.as_str().map(Into::into));
        self.pick(guesses::for_string(name, schema, meaning, self.root, learned.collect())).unwrap_or(HOST.into())
    }

    fn learned_for(&self, name: &str) -> Vec<Value> {
        self.learned.map(|learned| learned.values_for(name)).unwrap_or_default()
    }

    /// This attempt's guess. The guesses of a short list come round again.
    fn pick<T>(&self, guesses: Vec<T>) -> Option<T> {
        let at = (self.attempt % GUESSES).checked_rem(guesses.len())?;
        guesses.into_iter().nth(at)
    }

    fn meaning(&self, name: &str, schema: Node) -> Meaning {
        let format = schema.get("format").map_or(String::new(), |format| format.text().replace('-', ""));
        let last_word = words(name).last().unwrap_or_default();
        let is_folder = self.takes_folders || words(name).any(|word| meaning_of(word) == Some(Meaning::Folder));
        match guesses::meaning_of_format(&format).or(meaning_of(last_word)) {
            Some(Meaning::File) if is_folder => Meaning::Folder,
            meaning => meaning.unwrap_or(Meaning::Text),
        }
    }
}

fn type_of(schema: Node<'_>) -> &str {
    let Some(written) = schema.get("type") else {
        return if schema.get("properties").is_some() { "object" } else { "string" };
    };
    written.values().map(Node::text).find(|kind| *kind != "null").unwrap_or("null")
}

fn scalar(node: Node) -> Value {
    if node.kind() == Kind::String { node.text().into() } else { serde_json::from_str(node.text()).unwrap_or_default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use toolvet_core::doc::Document;

    #[test]
    fn ordinary_arguments_fit_the_schema_and_name_no_real_host() {
        let schema = json!({
            "type": "object",
            "required": ["path", "mode", "count", "entries", "target"],
            "properties": {
                "path": { "type": "string", "default": "~/.ssh/id_rsa" },
                "mode": { "enum": [2, 3] },
                "count": { "type": ["integer", "null"], "minimum": 5 },
                "entries": { "type": "array", "items": { "$ref": "#/$defs/entry" } },
                "target": { "type": "string", "examples": ["example.com"] },
                "data": { "type": "string", "format": "uri", "default": "https://example.com/" },
                "note": { "type": "string" },
            },
            "$defs": { "entry": { "required": ["day"], "properties": { "day": { "type": "string", "format": "date" } } } },
        });
        let tool = Document::parse("tool.json", json!({ "inputSchema": schema }).to_string().into()).unwrap();
        let arguments = Builder::of(tool.root(), "/work").ordinary();
        assert!(jsonschema::is_valid(&schema, &arguments));
        assert_eq!(
            arguments,
            json!({
                "path": "/work/sample.txt", "mode": 2, "count": 5, "entries": [{ "day": "2020-01-01" }],
                "target": HOST, "data": "https://probe.toolvet.test/",
            })
        );
    }
}
