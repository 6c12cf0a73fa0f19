//! The edges of what the protocol requires of metadata. Each rule's own examples cover the rest.

use serde_json::{Value, json};

use crate::common::*;

fn rules_for(member: &str, value: Value) -> String {
    let mut find = tool("find", "Finds notes.");
    find[member] = value;
    scan(catalog([find])).rules().join(" ")
}

#[test]
fn a_reference_is_external_unless_it_stays_in_its_schema() {
    let outside = json!({ "$ref": "https://notes.test/q.json" });
    for (mut schema, expected) in [
        (json!({ "$id": "https://notes.test/", "not": { "$ref": "q.json" } }), "external-reference"),
        (json!({ "not": { "$ref": "https:notes.test/q.json" } }), "external-reference"),
        (json!({ "dependencies": { "a": outside, "b": ["a"] } }), "external-reference"),
        (json!({ "contentSchema": outside }), "external-reference"),
        (json!({ "not": { "$ref": "#/$defs//a" } }), ""),
        (json!({ "not": { "$ref": "Note#/title" }, "$defs": { "a": { "$id": "Note" } } }), ""),
        (json!({ "dependentRequired": { "a": "b" } }), "invalid-schema"),
        (json!({ "dependencies": { "a": 1 } }), "invalid-schema"),
    ] {
        schema["type"] = "object".into();
        assert_eq!(rules_for("inputSchema", schema.clone()), expected, "{schema}");
    }
}

#[test]
fn a_header_mark_counts_only_on_an_argument() {
    let schema = json!({ "type": "object", "properties": { "email": { "type": "number", "x-mcp-header": "Email" } } });
    let of_input = rules_for("inputSchema", schema.clone());
    assert!(of_input.contains("header-mark") && of_input.contains("secret-in-header"), "{of_input}");
    assert_eq!(rules_for("outputSchema", schema), "");
}

#[test]
fn an_icon_is_judged_by_its_path_and_the_form_of_its_sizes() {
    assert_eq!(rules_for("icons", json!([{ "src": "https://notes.test/a.svg?v=2" }])), "unsafe-icon");
    assert_eq!(rules_for("icons", json!([{ "src": "https://notes.test/a.png", "sizes": "48x48" }])), "invalid-field");
}

#[test]
fn a_path_does_not_narrow_a_wildcard_host() {
    for origin in ["https://*/a.b.c", "ws:"] {
        let meta = json!({ "ui": { "csp": { "connectDomains": [origin] } } });
        let report = scan(json!({ "resources": [{ "name": "chart", "uri": "ui://chart", "_meta": meta }] }));
        assert_eq!(report.rules(), ["app-reach"], "{origin}");
    }
}
