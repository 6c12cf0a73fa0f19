//! Consent, exit codes, and what moves them.

use serde_json::json;

use crate::common::*;
use crate::lab::*;

#[test]
fn every_tool_is_called_only_in_the_sandbox() {
    for flags in ["mock.py --no-sandbox", "--url https://notes.test/mcp"] {
        Lab::new()
            .run(&format!("audit --all-tools {flags}"))
            .exits(2)
            .says("--all-tools is accepted only in the sandbox");
    }
}

#[test]
fn a_mistake_in_the_flags_is_named() {
    let lab = Lab::new();
    lab.write("empty.mcpr", "MCP Test 1\n")
        .write("two.json", json!({ "mcpServers": { "a": { "command": "a" }, "b": { "command": "b" } } }));
    for (flags, message) in [
        ("--quiet", "name a server"),
        ("absent.py", "no such file or folder"),
        ("npm/a/b/c", "expected npm/[@SCOPE/]NAME[@VERSION]"),
        ("--command node~'a", "a quote is not closed"),
        ("empty.mcpr", "it has no `Server:` or `MCP URL:` line"),
        ("--config two.json", "choose `a` or `b` with --server"),
        ("mock.py --env ABSENT", "ABSENT is not set"),
        ("mock.py --allow-egress https://a.test", "without scheme, port or path"),
        ("mock.py --json mock.py", "it is also an input"),
    ] {
        lab.run(&format!("audit {flags}")).exits(2).says(message);
    }
}

#[test]
fn each_error_says_what_to_do_next() {
    let lab = Lab::new();
    lab.write("two.json", json!({ "mcpServers": { "a": { "command": "a" }, "b": { "command": "b" } } }));
    for (line, message) in [
        ("capture --no-sandbox --command /bin/true", "check that these arguments start an MCP server"),
        ("capture --no-sandbox --command /bin/cat", "check that it is an MCP server"),
        ("observe --evidence out --config two.json", "choose `a` or `b` with --server\n"),
        ("audit http://notes.test --env A=b", "a remote one takes --token-env"),
        ("audit http://notes.test -- a", "are for a local server"),
        ("audit --command docker~compose~up --token-env HOME", "a local one takes --env"),
    ] {
        lab.run(line).exits(2).says(message);
    }
}

#[test]
fn a_target_that_cannot_be_graded_is_no_pass() {
    let lab = Lab::new();
    lab.run("audit --command docker~compose~up").exits(2).says("not graded: it starts with `docker`");
    let report = lab.report("audit --command docker~compose~up --allow-ungraded");
    assert_eq!((report.code(), &report.0["coverage"]["skipped"][0]["reason"]), (0, &json!("not graded")));
    assert!(report.0.get("audit").is_none());
}

#[test]
#[ignore = "needs Python"]
fn a_tool_is_called_only_by_its_exact_name() {
    let lab = Lab::new();
    let audit = |flags: &str| {
        lab.run(&format!("audit mock.py --no-sandbox {flags} -- counts-calls {}", lab.path("called").display()))
    };
    audit("").exits(0).says("run with --allow-tool lookup");
    audit("--allow-tool Lookup --allow-tool look*").exits(0).says("no server lists a tool called `Lookup`");
    assert!(!lab.path("called").exists());
    audit("--allow-tool lookup").exits(0).says("Grade B").says("--no-sandbox left its files");
    assert!(lab.path("called").exists());
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn thresholds_and_minimum_grades_move_the_gate() {
    let lab = Lab::new();
    for (flags, code) in [
        ("--all-tools --fail-on none -- leak-plain", 0),
        ("--all-tools --fail-on none --min-grade b -- writer", 1),
        ("--all-tools --min-grade D -- writer", 0),
        ("--all-tools --min-grade D -- leak-plain", 1),
        ("--min-grade B -- clean", 0),
        ("--min-grade A -- clean", 1),
    ] {
        assert_eq!(lab.report(&format!("audit mock.py {flags}")).code(), code, "{flags}");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_waiver_changes_the_exit_code_and_never_the_grade() {
    let lab = Lab::new();
    let first = lab.report("audit mock.py --all-tools -- leak-dns");
    let waive = |finding: &serde_json::Value| json!({ "fingerprint": finding["fingerprint"], "reason": "known" });
    let waivers: Vec<_> = first.findings().iter().map(waive).collect();
    lab.write("policy.json", json!({ "version": "1.0", "rules": { "suppressions": waivers } }));
    let second = lab.report("audit mock.py --all-tools --policy policy.json -- leak-dns");
    assert_eq!((first.code(), second.code()), (1, 0));
    // The canaries were new, and all else is the same.
    assert_eq!(first.0["audit"], second.0["audit"]);

    lab.write("policy.json", json!({ "version": "1.0", "rules": { "severity": { "tool-poisoning": "off" } } }));
    let report = lab.report("audit mock.py --policy policy.json -- poisoned");
    assert_eq!((report.code(), outcome(&report).as_str()), (0, "F 65"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_policy_allows_egress_server_by_server() {
    let lab = Lab::new();
    let entry = json!({ "command": "python3", "args": ["mock.py", "egress"] });
    lab.write("mcp.json", json!({ "mcpServers": { "known": entry, "other": entry } }));
    lab.write(
        "policy.json",
        json!({ "version": "1.0", "servers": { "known": { "allow_egress": ["api.notes.test"] } } }),
    );
    let report = lab.report("audit --config mcp.json --all --all-tools --policy policy.json");
    assert_eq!(report.column("audits", "grade"), ["A", "D"]);
    assert_eq!(report.0["audit"]["server_id"], "other");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_rigor_file_names_the_server() {
    let lab = Lab::new();
    lab.write(
        "suite/notes.mcpr",
        "MCP Test 1\n# A comment\nSERVER: python3 \"mock.py\" ${env.MODE}\nServer options:\n  env:\n    A: b\n",
    );
    assert_eq!(
        outcome(&lab.report("audit suite/notes.mcpr --all-tools --env MODE=writer")),
        "D 80 read-only-contradicted"
    );
    let mut unnamed = lab.toolvet("audit suite/notes.mcpr --all-tools --format json");
    assert_eq!(outcome(&checked(&Run::of(unnamed.env("MODE", "writer")))), "A 100");
}
