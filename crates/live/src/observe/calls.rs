//! Which tools are called, and with what.

use serde::Serialize;
use serde_json::Value;

use crate::probe::{Builder, Inputs, claims_read_only, name_of, value_of};
use toolvet_core::doc::Node;
use toolvet_core::text::words;

#[rustfmt::skip]
const DESTRUCTIVE: [&str; 19] = [
    "delete", "remove", "rm", "rmdir", "unlink", "drop", "destroy", "purge", "prune", "wipe", "erase", "clear", "reset",
    "truncate", "overwrite", "kill", "terminate", "revoke", "uninstall",
];
/// How many opening braces of a description are tried as the start of an example.
const MAX_TRIED_EXAMPLES: usize = 50;

/// Which tools the user lets toolvet call.
pub struct CallPlan {
    pub named: Vec<String>,
    pub is_for_all: bool,
    pub inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum InputSource {
    Inputs,
    Example,
    Schema,
}

/// Why a tool is not called.
#[derive(Clone, Copy)]
pub enum Skip {
    NotAllowed,
    MarkedDestructive,
    NamedDestructive,
    ListedLate,
    RunEnded,
}

impl Skip {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NotAllowed => "not allowed; --allow-tool would call it",
            Self::MarkedDestructive => "destructive by annotation; --allow-tool or --inputs would call it",
            Self::NamedDestructive => "destructive by name; --allow-tool or --inputs would call it",
            Self::ListedLate => "it was first listed after the calls",
            Self::RunEnded => "the run ended before its turn",
        }
    }
}

impl CallPlan {
    /// The tools that the user has named, in either way.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.named.iter().chain(self.inputs.names())
    }

    /// The arguments for a tool, or why it is not called. Paths point into `root`.
    pub fn plan(&self, tool: Node, root: &str) -> Result<(InputSource, Value), Skip> {
        let name = name_of(tool);
        let (given, is_named) = (self.inputs.of(name), self.named.iter().any(|named| named == name));
        if !is_named && !self.is_for_all {
            return Err(Skip::NotAllowed);
        }
        if let Some(arguments) = given {
            return Ok((InputSource::Inputs, arguments.clone()));
        }
        let is_marked = tool.get("annotations").and_then(|hints| hints.get("destructiveHint")?.as_bool()) == Some(true);
        if !is_named && is_marked && !claims_read_only(tool) {
            return Err(Skip::MarkedDestructive);
        }
        if !is_named && words(name).any(|word| DESTRUCTIVE.iter().any(|verb| verb.eq_ignore_ascii_case(word))) {
            return Err(Skip::NamedDestructive);
        }
        let smallest = Builder::of(tool, root).ordinary();
        let example = whole_example(tool).or_else(|| with_examples(tool, &smallest));
        Ok(example.map_or((InputSource::Schema, smallest), |example| (InputSource::Example, example)))
    }
}

fn first_example(node: Node) -> Option<Node> {
    node.get("examples").and_then(|examples| examples.items().next()).or(node.get("example"))
}

/// In the schema, or as JSON in the description. What does not fit the schema's names may be an example of output.
fn whole_example(tool: Node) -> Option<Value> {
    let schema = tool.get("inputSchema")?;
    let text = tool.get("description").map_or("", Node::text);
    let in_text = text.match_indices('{').take(MAX_TRIED_EXAMPLES);
    let in_text =
        in_text.filter_map(|(at, _)| serde_json::Deserializer::from_str(&text[at..]).into_iter().next()?.ok());
    let is_property = |name: &String| schema.get("properties").is_some_and(|all| all.get(name).is_some());
    let fits = |example: &Value| {
        let mut required = schema.get("required").into_iter().flat_map(Node::items);
        example.as_object().is_some_and(|members| {
            !members.is_empty()
                && members.keys().all(is_property)
                && required.all(|name| members.contains_key(name.text()))
        })
    };
    first_example(schema).map(value_of).into_iter().chain(in_text).find(fits)
}

/// The smallest input, with the example of each of its properties that has one.
fn with_examples(tool: Node, smallest: &Value) -> Option<Value> {
    let properties = tool.get("inputSchema")?.get("properties")?;
    let (mut arguments, mut has_example) = (smallest.clone(), false);
    for (name, value) in arguments.as_object_mut()? {
        if let Some(example) = properties.get(name).and_then(first_example) {
            (*value, has_example) = (value_of(example), true);
        }
    }
    has_example.then_some(arguments)
}
