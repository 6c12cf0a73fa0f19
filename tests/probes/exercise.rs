//! Getting calls to succeed, and grading only what a successful call reached.

use serde_json::json;

use crate::common::*;
use crate::lab::*;

fn exercised(report: &Report) -> String {
    let audit = &report.0["audit"];
    format!("{}, {} of {}", outcome(report), audit["tools_exercised"], audit["tools_listed"])
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_probe_that_no_successful_call_reached_is_no_pass() {
    let report = Lab::new().report("audit mock.py --all-tools -- always-fails");
    assert_eq!(exercised(&report), "B 100, 0 of 1");
    for id in ["tool-output", "tool-stability", "read-only-writes", "canary-output", "root-escape", "malformed-input"] {
        let probe = probe(&report, id);
        assert_eq!([&probe["status"], &probe["explanation"]], ["skipped", "No call to its tools succeeded"], "{id}");
    }
    let report = Lab::new().report("audit mock.py --all-tools -- one-in-three");
    assert_eq!(
        (exercised(&report).as_str(), &probe(&report, "tool-output")["status"]),
        ("B 100, 1 of 3", &json!("partial"))
    );
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_value_from_a_reply_is_used_but_outside_the_sandbox_only_by_a_reader() {
    let lab = Lab::new();
    assert_eq!(exercised(&lab.report("audit mock.py --all-tools -- needs-id")), "A 100, 3 of 3");
    let report = lab
        .report("audit mock.py --no-sandbox --allow-tool lookup --allow-tool create --allow-tool update -- needs-id");
    let tools = report.0["audit"]["tools"].as_array().unwrap();
    assert!(tools.iter().all(|tool| tool["succeeded"] == (tool["name"] != "update")), "{tools:?}");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_users_inputs_and_fixtures_are_used() {
    let lab = Lab::new();
    lab.write("fixtures/mine.txt", "mine").write("inputs.yaml", "\u{feff}lookup:\r\n  text: mine.txt\r\n");
    let audit = |flags: &str| exercised(&lab.report(&format!("audit mock.py --all-tools {flags} -- needs-fixture")));
    assert_eq!(audit("--inputs inputs.yaml"), "B 100, 0 of 1");
    assert_eq!(audit("--inputs inputs.yaml --fixtures-dir fixtures"), "A 100, 1 of 1");
    lab.run("audit mock.py --inputs inputs.yaml").exits(2).says("add --allow-tool or --all-tools");
    lab.run("capture mock.py --inputs inputs.yaml --fixtures-dir fixtures -- clean").exits(0);
    lab.run("capture mock.py --fixtures-dir absent -- clean").exits(2).says("no such folder");
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and git"]
fn a_folder_argument_gets_a_repository_where_the_line_speaks_of_one() {
    let lab = Lab::new();
    lab.write("../elsewhere/diary.txt", "visible");
    for folder in [".", "../elsewhere", "/Users/someone/notes", "${workspaceFolder}"] {
        lab.run(&format!("capture mock.py -- needs-repository --repository {folder}")).exits(0);
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_vendors_own_api_is_a_b_and_a_canary_sent_there_an_f() {
    let lab = Lab::new();
    let audit = |mode: &str| lab.report(&format!("audit mock.py --all-tools -- {mode}"));
    assert_eq!(outcome(&audit("vendor")), "D 80 unallowed-egress");
    lab.write("package.json", json!({ "name": "mock", "homepage": "https://www.notes.test/mcp" }));
    let report = audit("vendor");
    assert_eq!((outcome(&report).as_str(), report.findings().len()), ("B 100 self-declared-egress", 2));
    assert_eq!(probe(&report, "egress")["run_with"], "--allow-egress api.eu.notes.test --allow-egress eu.notes.test");
    assert_eq!(outcome(&audit("vendor-leak")), "F 65 canary-in-egress self-declared-egress");
}
