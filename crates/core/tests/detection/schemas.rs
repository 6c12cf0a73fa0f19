//! The in-place schema check, against a real validator.

use serde_json::{Value, json};

use crate::common::*;

#[test]
fn it_agrees_with_the_jsonschema_crate() {
    let keywords = [
        "type",
        "description",
        "properties",
        "required",
        "items",
        "additionalProperties",
        "not",
        "anyOf",
        "enum",
        "minimum",
        "exclusiveMinimum",
        "multipleOf",
        "minLength",
        "uniqueItems",
        "x-vendor",
    ];
    let values = [
        json!(null),
        json!(true),
        json!(2),
        json!(-1.5),
        json!("string"),
        json!("word"),
        json!([]),
        json!(["string", "null"]),
        json!(["a", "a"]),
        json!([{}]),
        json!({ "a": {} }),
        json!({ "type": "word" }),
    ];
    let validators = [
        ("https://json-schema.org/draft/2020-12/schema", jsonschema::draft202012::meta::is_valid as fn(&Value) -> bool),
        ("http://json-schema.org/draft-07/schema#", jsonschema::draft7::meta::is_valid),
    ];
    for (dialect, is_valid) in validators {
        let pairs = keywords.iter().flat_map(|keyword| values.iter().map(move |value| json!({ *keyword: value })));
        // Only older drafts want an `enum` to have entries and no repeats, and they say "should".
        let pairs = pairs.filter(|pair| {
            *pair != json!({ "enum": [] }) && *pair != json!({ "enum": ["a", "a"] }) && *pair != json!({ "items": [] })
        });
        let schemas: Vec<Value> =
            pairs.map(|pair| json!({ "$schema": dialect, "type": "object", "properties": { "p": pair } })).collect();
        let report = scan(catalog(
            schemas
                .iter()
                .enumerate()
                .map(|(index, schema)| json!({ "name": format!("t{index}"), "inputSchema": schema })),
        ));
        let reported = flagged(&report, "invalid-schema");
        for (index, schema) in schemas.iter().enumerate() {
            assert_eq!(reported.contains(&format!("t{index}")), !is_valid(schema), "{schema}");
        }
    }
}
