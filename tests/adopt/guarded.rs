//! `sync`, `init` and `fix` on entries that start their server behind the guard.

use serde_json::json;

use crate::GATED;
use crate::common::*;
use crate::fix::resolve;
use crate::sync::{SYNC, with_servers, with_token};

#[test]
fn sync_and_init_see_the_remote_server_behind_it() {
    let mock = with_token();
    let headers = json!({ "Authorization": "Bearer ${NOTES_TOKEN}" });
    let project = with_servers(json!({ "notes": { "type": "http", "url": mock.url(), "headers": headers } }));
    let sync = |flags: &str| Run::of(project.toolvet(&format!("{SYNC} {flags}")).env("NOTES_TOKEN", SECRET));
    sync("--token-env NOTES_TOKEN").exits(0);
    project.run("init").exits(0);
    let written = || ["toolvet-policy.yaml", "toolvet-baseline.json"].map(|file| project.read(file));
    let unguarded = written();
    project.run("guard install").exits(0);

    sync("").exits(2).says("run: toolvet sync --server notes --ca-cert ca.pem --token-env NOTES_TOKEN\n");
    sync("--token-env NOTES_TOKEN").exits(0).says("no catalog has changed");
    project.shell("rm toolvet-policy.yaml toolvet-baseline.json; toolvet init").exits(0);
    assert_eq!(written(), unguarded);
    project.run(GATED).exits(0);
}

#[test]
fn fix_edits_the_server_behind_it() {
    let entry = |package: &str, key: &str| {
        let words = ["guard", "--baseline", "toolvet-baseline.json", "--server", "notes", "--", "npx", package];
        format!("{:#}", config(json!({ "command": "toolvet", "args": words, "env": { "API_KEY": key } })))
    };
    let project = Project::with(".mcp.json", entry("@example/notes", SECRET));
    resolve(&project, "npm/@example/notes", "1.4.0", "");
    Run::of(project.toolvet("fix --unsafe").env("API_KEY", SECRET)).exits(0).says("Fixed 2 findings");
    assert_eq!(project.read(".mcp.json"), entry("@example/notes@1.4.0", "${API_KEY}"));
    assert_eq!(project.report("scan").rules(), [""; 0]);
}
