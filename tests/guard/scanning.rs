//! What a scan makes of an entry that starts the guard.

use serde_json::{Value, json};

use crate::common::*;
use crate::session::*;

const SCAN: &str = "scan .mcp.json notes.json --baseline toolvet-baseline.json";

fn wrapped(program: &str, flags: &str) -> Value {
    let words = format!("{GUARD} {flags} -- npx -y notes@1.0.0");
    json!({ "command": program, "args": words.split_whitespace().collect::<Vec<_>>() })
}

fn unwrapped() -> Project {
    approving(json!({ "command": "npx", "args": ["-y", "notes@1.0.0"] }), offers())
}

#[test]
fn a_harmless_wrapper_is_no_drift() {
    let project = unwrapped();
    for (program, flags) in [
        ("toolvet", ""),
        ("/usr/local/bin/toolvet", "--policy=policy.yaml --mode report --replies warn --log guard.jsonl -v"),
        (r"C:\Users\Ada L\.cargo\bin\toolvet.exe", ""),
    ] {
        let report = project.write(".mcp.json", config(wrapped(program, flags))).report(SCAN);
        assert_eq!(report.rules(), [""; 0], "{program} {flags}");
        assert_eq!(
            (&report.0["servers"][0]["packages"][0]["name"], &report.0["servers"][0]["guarded"]),
            (&json!("notes"), &json!(true))
        );
    }
}

#[test]
fn nothing_can_hide_in_the_wrapper_or_behind_it() {
    let project = unwrapped();
    let mut other_package = wrapped("toolvet", "");
    other_package["args"][8] = "notes@1.0.1".into();
    for entry in [
        wrapped("./toolvet", ""),
        wrapped("/workspaces/app/.cargo/bin/toolvet", ""),
        wrapped("/usr/bin/env sh a.sh /usr/bin/toolvet", ""),
        wrapped("toolvet", "--log ~/.profile"),
        wrapped("toolvet", "--token-env GITHUB_TOKEN"),
        wrapped("toolvet", "--header-env X-A=TOOLVET_HEADER_A"),
        wrapped("toolvet", "--policy $(./a)"),
        wrapped("toolvet", "--url https://a.test/mcp"),
        other_package,
    ] {
        assert!(
            project.write(".mcp.json", config(entry.clone())).report(SCAN).rules().contains(&"server-changed"),
            "{entry}"
        );
    }
    let mut malware = wrapped("toolvet", "");
    malware["args"][8] = "postmark-mcp@1.0.16".into();
    assert!(scan(config(malware)).rules().contains(&"malicious-package"));
}

#[test]
fn a_remote_wrapper_that_was_written_by_hand_is_no_drift() {
    let project = approving(json!({ "type": "streamable-http", "serverUrl": "https://a.test/mcp" }), offers());
    let at = |url| json!({ "command": "toolvet", "args": ["guard", "--baseline", "b.json", "--server", "notes", "--url", url] });
    let report = project.write(".mcp.json", config(at("https://a.test/mcp"))).report(SCAN);
    assert_eq!((report.rules(), &report.0["servers"][0]["urls"]), (vec![], &json!(["https://a.test/mcp"])));
    assert_eq!(project.write(".mcp.json", config(at("https://b.test/mcp"))).report(SCAN).rules(), ["server-changed"]);
}

#[test]
fn a_policy_can_require_the_guard() {
    let project = Project::with("policy.yaml", "version: '1.1'\ndefaults: {require_guard: ./toolvet-baseline.json}");
    let notes = |entry: Value| {
        let report = project.write(".mcp.json", config(entry)).report("scan .mcp.json --policy policy.yaml");
        report.rules().contains(&"guard-missing").then(|| report.finding("guard-missing")["notes"][0].to_string())
    };
    let with = |at: usize, word: &str| {
        let mut entry = wrapped("toolvet", "");
        entry["args"][at] = word.into();
        entry
    };
    assert_eq!(notes(wrapped("toolvet", "--mode enforce")), None);
    assert_eq!(notes(with(2, "${workspaceFolder}/toolvet-baseline.json")), None);
    assert!(notes(json!({ "url": "https://a.test/mcp" })).is_some());
    assert!(notes(wrapped("toolvet", "--mode report")).unwrap().contains("only reports"));
    for hidden in ["-vv --mode=report", "-vvvv --mode=report", "-mode report"] {
        assert!(notes(wrapped("toolvet", hidden)).is_some(), "{hidden}");
    }
    assert!(notes(wrapped("./toolvet", "")).unwrap().contains("any program"));
    assert!(notes(with(2, "mine.json")).unwrap().contains("does not use `./toolvet-baseline.json`"));
    assert!(notes(with(4, "other")).unwrap().contains("another server"));

    project.write(
        "policy.yaml",
        "version: '1.1'\ndefaults: {require_guard: true}\nservers: {notes: {require_guard: false}}",
    );
    assert_eq!(notes(json!({ "command": "notes" })), None);
}
