//! Which tools are called, and with what.

use serde_json::json;

use crate::observed::*;

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn no_tool_is_called_without_consent() {
    let lab = lab();
    lab.write("inputs.json", json!({ "lookup": {} }));
    let summary = observe(&lab, "notes --allow-tool echo --allow-tool ech --inputs inputs.json -- echo lookup");
    assert_eq!(column(&summary["calls"], "tool"), ["echo"]);
    assert_eq!(column(&summary["skipped_tools"], "tool"), ["lookup"]);
    assert_eq!(lab.read("out/mcp-jsonrpc.jsonl").matches("tools/call").count(), 1);
    assert!(summary["not_measured"].to_string().contains("does not list them: `ech`"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn inputs_come_from_the_user_an_example_or_the_schema() {
    let lab = lab();
    lab.write("fixtures/notes/a.txt", "Buy milk.").write("fixtures/.env", "A=1");
    let summary = observe(&lab, "notes --all-tools --fixtures-dir fixtures -- echo find show delete_note tidy");
    assert_eq!(differences(&summary), [""; 0]);
    assert!(summary["not_measured"].to_string().contains("left out: `.env`"));
    insta::assert_snapshot!(steady(&lab.read("out/tool-calls/summary.md")));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_destructive_tool_is_called_once_named_or_given_inputs() {
    let lab = lab();
    lab.write("inputs.yaml", "tidy: {}\nshow: {path: .env}\n");
    let summary =
        observe(&lab, "notes --all-tools --allow-tool delete_note --inputs inputs.yaml -- delete_note tidy show");
    assert_eq!(column(&summary["calls"], "tool"), ["show", "tidy", "delete_note"]);
    // The file that was asked for is seen, and is no difference.
    assert_eq!(column(&json(&lab, "tool-calls/show.json")["canaries"], "was"), ["read", "returned"]);
    assert_eq!(differences(&summary), [""; 0]);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_calls_go_on_after_a_crash() {
    let summary = observe(&lab(), "notes --all-tools -- crash find");
    assert_eq!(column(&summary["calls"], "outcome"), ["unanswered", "succeeded"]);
    assert_eq!(
        column(&summary["timeline"], "phase")[1..],
        ["start", "call", "start", "call", "idle", "listing", "shutdown"]
    );
}
