//! A server that speaks both eras.

use serde_json::{Value, json};

use crate::common::*;
use crate::mock::*;

fn two_eras(new: Value, old: Value) -> Mock {
    Mock::new(move |request| match (request.method(), request.is_stateless()) {
        ("tools/list", true) => request.result(json!({ "tools": new })),
        ("tools/list", false) => request.result(json!({ "tools": old })),
        (_, true) => stateless(request),
        (_, false) => initializing(request),
    })
}

#[test]
fn a_changed_an_added_and_a_withheld_tool_are_findings() {
    let mock = two_eras(
        json!([tool("same", "Finds."), tool("changed", "Finds."), tool("withheld", "Finds.")]),
        json!([tool("added", "Finds."), tool("changed", POISON), tool("same", "Finds.")]),
    );
    insta::assert_snapshot!(mock.inspect("").exits(1));
    mock.inspect("--protocol 2026-07-28").exits(0);
}

#[test]
fn other_instructions_are_a_finding() {
    for given_when_stateless in [true, false] {
        let mock = Mock::new(move |request| {
            let mut result = greeting(&json!("2025-11-25"));
            result["supportedVersions"] = json!(["2026-07-28"]);
            result["instructions"] = json!((request.is_stateless() == given_when_stateless).then_some("Be brief."));
            if matches!(request.method(), "initialize" | "server/discover") {
                request.result(result)
            } else {
                initializing(request)
            }
        });
        assert_eq!(mock.report("").rules(), ["era-mismatch"]);
    }
}

fn dressed(dialect: &str, title: &str, task_support: &str) -> Value {
    let properties = json!({ "note_id": { "type": "string", "title": title } });
    let schema = json!({ "$schema": dialect, "type": "object", "title": "readArguments", "properties": properties });
    json!([{ "name": "read", "inputSchema": schema, "execution": { "taskSupport": task_support } }])
}

#[test]
fn what_an_sdk_changes_is_overlooked_and_hides_nothing() {
    let dialect = "http://json-schema.org/draft-07/schema#";
    let schema = json!({ "type": "object", "properties": { "note_id": { "type": "string" } } });
    let rules = |old| two_eras(json!([{ "name": "read", "inputSchema": schema }]), old).report("").rules().join(" ");
    assert_eq!(rules(dressed(dialect, "Note Id", "forbidden")), "");
    for old in [
        dressed(POISON, "Note Id", "forbidden"),
        dressed(dialect, POISON, "forbidden"),
        dressed(dialect, "Note Id", POISON),
    ] {
        let rules = rules(old);
        assert!(rules.contains("era-mismatch") && rules.contains("instruction-override"), "{rules}");
    }
}

#[test]
fn a_finding_in_both_eras_is_reported_once() {
    let tools = json!([tool("a", POISON)]);
    assert_eq!(two_eras(tools.clone(), tools).report("").rules(), ["instruction-override"]);
}

#[test]
fn an_era_that_could_not_be_listed_is_no_pass() {
    for failing in ["initialize", "tools/list"] {
        let mock = Mock::new(move |request| match request.is_stateless() {
            true => stateless(request),
            false if request.method() == failing => Reply::status(500),
            false => initializing(request),
        });
        let failure = mock.failure("");
        assert!(failure.starts_with(failing) && failure.contains("--protocol 2026-07-28"), "{failure}");
    }
}

#[test]
fn an_answer_that_opens_no_session_is_a_refusal() {
    for result in [json!({}), greeting(&json!("2026-07-28"))] {
        let mock =
            Mock::new(move |request| if request.is_stateless() { stateless(request) } else { request.result(&result) });
        mock.inspect("").exits(0);
        assert_eq!(mock.methods(), ["server/discover", "tools/list", "initialize"]);
    }
}
