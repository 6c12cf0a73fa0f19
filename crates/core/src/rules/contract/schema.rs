//! Whether a schema is valid in its dialect, stays within itself, and is of a size to review.
//!
//! The keywords' shapes are checked in place: a validator would need a second tree of every schema.
//! A test compares the result with the `jsonschema` crate.

use rustc_hash::FxHashSet;

use crate::doc::{Kind, Node};
use crate::finding::Hit;
use crate::model::Artifact;
use crate::rules::registry::{DEEP_SCHEMA, EXTERNAL_REFERENCE, INVALID_SCHEMA};
use crate::text::quoted;

const MAX_DEPTH: usize = 32;
const MAX_SUBSCHEMAS: usize = 10_000;
const TYPES: [&str; 7] = ["string", "object", "number", "integer", "boolean", "array", "null"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dialect {
    Draft4,
    /// Drafts 6 and 7, and 2019-09, where `items` may still be a list.
    Draft7,
    Current,
}

struct Walk<'w, 'a> {
    tool: &'a Artifact<'a>,
    dialect: Dialect,
    hits: &'w mut Vec<Hit<'a>>,
    subschemas: usize,
    deepest: usize,
    header_annotations: Vec<Node<'a>>,
    references: Vec<Node<'a>>,
    /// Each `$id`, by which a reference may name a part of this schema.
    ids: FxHashSet<&'a str>,
}

/// Returns its `x-mcp-header` annotations.
pub(super) fn check<'a>(tool: &'a Artifact<'a>, root: Node<'a>, hits: &mut Vec<Hit<'a>>) -> Vec<Node<'a>> {
    let stated = root.get("$schema");
    let dialect = match stated.map(|uri| {
        uri.text()
            .trim_end_matches('#')
            .split_once(':')
            .and_then(|(_, rest)| rest.strip_prefix("//json-schema.org/"))
            .unwrap_or_default()
    }) {
        None | Some("draft/2020-12/schema") => Dialect::Current,
        Some("draft-07/schema" | "draft-06/schema" | "draft/2019-09/schema") => Dialect::Draft7,
        Some("draft-04/schema") => Dialect::Draft4,
        Some(_) => {
            hits.extend(stated.map(|uri| {
                Hit::new(&INVALID_SCHEMA, tool, uri)
                    .with_message("`$schema` does not name a published draft of JSON Schema")
            }));
            Dialect::Draft7
        }
    };
    let mut walk = Walk {
        tool,
        dialect,
        hits,
        subschemas: 0,
        deepest: 0,
        header_annotations: Vec::new(),
        references: Vec::new(),
        ids: FxHashSet::default(),
    };
    walk.schema(root, 0);
    if walk.deepest > MAX_DEPTH || walk.subschemas > MAX_SUBSCHEMAS {
        walk.hits.push(Hit::new(&DEEP_SCHEMA, tool, root));
    }
    let is_external = |reference: &&Node| {
        let document = reference.text().split('#').next().unwrap_or_default();
        // A careless client fetches an address even where the schema has that `$id`.
        let is_address = document.contains("//") || document.starts_with("file:");
        is_address || !(document.is_empty() || walk.ids.contains(document))
    };
    let external = walk.references.iter().filter(is_external);
    walk.hits.extend(external.map(|reference| Hit::new(&EXTERNAL_REFERENCE, tool, *reference)));
    walk.header_annotations
}

impl<'a> Walk<'_, 'a> {
    /// Whether the node can be a schema at all.
    fn schema(&mut self, node: Node<'a>, depth: usize) -> bool {
        self.subschemas += 1;
        self.deepest = self.deepest.max(depth);
        for (key, value) in node.members() {
            if let Err(expected) = self.keyword(key.text(), value, depth + 1) {
                self.hits.push(
                    Hit::new(&INVALID_SCHEMA, self.tool, value)
                        .with_message(format!("In a schema, {} must be {expected}", quoted(key.text()))),
                );
            }
        }
        matches!(node.kind(), Kind::Map | Kind::Bool)
    }

    fn all(&mut self, container: Node<'a>, depth: usize) -> bool {
        container.values().fold(true, |all, schema| self.schema(schema, depth) & all)
    }

    fn keyword(&mut self, key: &str, value: Node<'a>, depth: usize) -> Result<(), &'static str> {
        let is = |kind| value.kind() == kind;
        let number = || value.text().parse::<f64>().ok().filter(|_| is(Kind::Number));
        let (is_valid, expected) = match key {
            "type" => {
                let is_type = |name: Node| name.as_str().is_some_and(|name| TYPES.contains(&name));
                (is_type(value) || (value.size() > 1 && is_set_of(value, is_type)), "a type's name, or a list of them")
            }
            "description" | "title" | "format" | "pattern" | "$comment" => (is(Kind::String), "text"),
            "$id" => {
                self.ids.insert(value.text().trim_end_matches('#'));
                (is(Kind::String), "text")
            }
            "dependencies" => {
                let fits = |entry| is_names(entry) | self.schema(entry, depth);
                (
                    value.values().map(fits).filter(|fits| !fits).count() == 0 && is(Kind::Map),
                    "a map of schemas or of lists of names",
                )
            }
            "dependentRequired" if self.dialect == Dialect::Current => {
                (is(Kind::Map) && value.values().all(is_names), "a map of lists of names")
            }
            "contentSchema" => (self.schema(value, depth) || self.dialect < Dialect::Current, "a schema"),
            "properties" | "patternProperties" | "definitions" | "$defs" | "dependentSchemas" => {
                (self.all(value, depth) && is(Kind::Map), "a map of schemas")
            }
            "required" => (is_names(value), "a list of different names"),
            "items" if value.is_list() => (self.all(value, depth) && self.dialect < Dialect::Current, "one schema"),
            "items"
            | "additionalProperties"
            | "additionalItems"
            | "unevaluatedProperties"
            | "unevaluatedItems"
            | "propertyNames"
            | "contains"
            | "not"
            | "if"
            | "then"
            | "else" => (self.schema(value, depth), "a schema"),
            "anyOf" | "oneOf" | "allOf" | "prefixItems" => {
                (self.all(value, depth) && is(Kind::List) && value.size() > 1, "a list of schemas")
            }
            "enum" | "examples" => (is(Kind::List), "a list"),
            "exclusiveMinimum" | "exclusiveMaximum" if self.dialect == Dialect::Draft4 => (is(Kind::Bool), "a boolean"),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => (is(Kind::Number), "a number"),
            "multipleOf" => (number().is_some_and(|step| step > 0.0), "a positive number"),
            "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" => {
                (number().is_some_and(|count| count >= 0.0 && count.fract() == 0.0), "a whole number")
            }
            "uniqueItems" | "readOnly" | "writeOnly" | "deprecated" => (is(Kind::Bool), "a boolean"),
            "$ref" | "$dynamicRef" => {
                self.references.extend(is(Kind::String).then_some(value));
                (is(Kind::String), "text")
            }
            "x-mcp-header" => {
                self.header_annotations.push(value);
                return Ok(());
            }
            _ => return Ok(()),
        };
        if is_valid { Ok(()) } else { Err(expected) }
    }
}

fn is_names(list: Node) -> bool {
    is_set_of(list, |name| name.kind() == Kind::String)
}

fn is_set_of(list: Node, fits: impl Fn(Node) -> bool) -> bool {
    const FEW: usize = 8;
    let all_differ = || {
        if list.size() <= FEW {
            return list
                .items()
                .enumerate()
                .all(|(at, item)| list.items().take(at).all(|other| other.text() != item.text()));
        }
        let mut seen = FxHashSet::default();
        list.items().all(|item| seen.insert(item.text()))
    };
    list.is_list() && list.items().all(fits) && all_differ()
}
