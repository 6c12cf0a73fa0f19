//! SARIF within what GitHub and GitLab take.

use serde_json::{Value, json};

use crate::common::*;

fn run_of(run: &Run) -> Value {
    run.json()["runs"][0].take()
}

#[test]
fn an_incomplete_run_says_why_in_an_error() {
    let run = run_of(&Project::with(".mcp.json", "[").run("scan --format sarif").exits(2));
    let (invocation, notice) = (&run["invocations"][0], &run["invocations"][0]["toolExecutionNotifications"][0]);
    assert_eq!((&invocation["executionSuccessful"], &notice["level"]), (&json!(false), &json!("error")));
    assert!(notice["message"]["text"].as_str().unwrap().starts_with(".mcp.json:1:2: "), "{notice}");
}

#[test]
fn a_result_has_its_own_rank_and_a_rule_few_and_distinct_tags() {
    let server = json!({ "tools": [tool("pay", "Reads the payroll.")] });
    let project = Project::with("notes.json", json!({ "servers": { "a": server, "b": server } }));
    let rule = json!({ "id": "PAY", "title": "Payroll", "severity": "high", "cwe": [798, 798, 1, 2, 3, 4], "patterns": [{ "regex": "payroll" }] });
    let servers = json!({ "b": { "severity": { "PAY": "low" } } });
    project.write("policy.yaml", json!({ "version": "1.0", "rules": { "custom": [rule] }, "servers": servers }));
    let run = run_of(&project.run("scan --policy policy.yaml --format sarif").exits(1));

    let results = run["results"].as_array().unwrap().iter().filter(|result| result["ruleId"] == "PAY");
    assert_eq!(results.map(|result| result["rank"].as_f64().unwrap()).collect::<Vec<_>>(), [80.0, 20.0]);
    let properties = &run["tool"]["driver"]["rules"][0]["properties"];
    assert_eq!(properties["security-severity"], "8.0");
    let tags = properties["tags"].as_array().unwrap();
    assert_eq!(
        (tags.len(), &tags[2..5]),
        (10, &["external/cwe/cwe-798", "cwe-798", "external/cwe/cwe-1"].map(Value::from)[..])
    );
}

#[test]
#[ignore = "scans 5,000 findings"]
fn long_messages_do_not_make_a_file_that_gitlab_refuses() {
    let folder = format!("{}/", "é".repeat(100)).repeat(3);
    let tools = (0..5000).map(|n| tool(&format!("note_{n}"), POISON));
    let log = Project::with(&format!("{folder}notes.json"), catalog(tools)).run("scan --format sarif").exits(1);
    assert!((9_000_000..10_000_000).contains(&log.stdout.len()), "{}", log.stdout.len());
    let left_out = 5000 - run_of(&log)["results"].as_array().unwrap().len();
    log.says(&format!("{left_out} findings of lower rank are not listed"));
}

#[cfg(unix)]
#[test]
fn a_file_has_one_path_however_it_was_named() {
    let project = Project::with("catalogs/notes.json", catalog([tool("search", POISON)]));
    project.write(".git/HEAD", "").write("app/README.md", "");
    std::os::unix::fs::symlink("catalogs", project.path("link")).unwrap();
    for name in ["../catalogs", "./../app/../catalogs", "../link", project.path("catalogs").to_str().unwrap()] {
        let run = Run::of(project.toolvet("scan --format sarif").arg(name).current_dir(project.path("app")));
        let location = &run_of(&run)["results"][0]["locations"][0]["physicalLocation"];
        assert_eq!(location["artifactLocation"]["uri"], "catalogs/notes.json", "{name}");
    }
}

#[test]
fn only_results_that_share_a_line_bring_their_own_line_hash() {
    let tools = catalog([tool("search", POISON), tool("find", POISON)]);
    let hashes = |text: String| -> Vec<Value> {
        let run = run_of(&Project::with("notes.json", text).run("scan --format sarif").exits(1));
        let results = run["results"].as_array().unwrap().iter();
        results.map(|result| result["partialFingerprints"]["primaryLocationLineHash"].clone()).collect()
    };
    assert_eq!(hashes(format!("{tools:#}")), [Value::Null, Value::Null]);
    let on_one_line = hashes(tools.to_string());
    assert!(on_one_line.iter().all(Value::is_string) && on_one_line[0] != on_one_line[1], "{on_one_line:?}");
}
