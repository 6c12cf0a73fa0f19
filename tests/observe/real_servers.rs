//! Published servers at pinned versions give short summaries, with no difference that is not one.

use serde_json::{Value, json};

use crate::lab::Lab;
use crate::observed::*;

fn installed(path: &str) -> String {
    format!("{}/{path}", std::env::var("TOOLVET_TEST_TOOLS").expect("run this through scripts/test"))
}

#[track_caller]
fn assert_uneventful(lab: &Lab, summary: &Value) {
    let page = lab.read("out/summary.md");
    assert!(differences(summary).is_empty() && page.lines().count() < 120, "{page}");
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn filesystem_stays_in_its_folder() {
    let (lab, server) = (Lab::new(), installed("node-servers/node_modules/@modelcontextprotocol/server-filesystem"));
    let summary = observe(&lab, &format!("{server} --all-tools -- ."));
    assert_uneventful(&lab, &summary);
    assert_eq!(summary["server"]["version"], "2026.8.31");
    assert_eq!(column(&summary["skipped_tools"], "tool"), ["edit_file", "move_file", "write_file"]);
    assert_eq!(json(&lab, "tool-calls/read_text_file.json")["files_read"], json!(["/sandbox/work/sample.txt"]));
}

#[test]
#[ignore = "needs the servers of scripts/setup/observe"]
fn git_runs_git_without_a_shell() {
    let lab = Lab::new();
    lab.shell("git init -q sample; cd sample; echo a > a.txt; git add .; git -c user.name=a -c user.email=a@notes.test commit -qm a");
    let summary =
        observe(&lab, &format!("{} --all-tools --fixtures-dir sample", installed("git-server/bin/mcp-server-git")));
    assert_uneventful(&lab, &summary);
    assert_eq!(summary["server"]["version"], "2026.10.19");
    let status = json(&lab, "tool-calls/git_status.json");
    assert_eq!((&status["outcome"], &status["processes"][0][1]), (&json!("succeeded"), &json!("status")));
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn everything_returns_its_environment_over_http() {
    let (lab, server) = (Lab::new(), installed("node-servers/node_modules/@modelcontextprotocol/server-everything"));
    let summary =
        observe(&lab, &format!("{server} --http-port 3001 --allow-tool echo --allow-tool get-env -- streamableHttp"));
    assert_eq!(differences(&summary), ["get-env: canary-returned"]);
}
