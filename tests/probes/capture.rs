//! Listing a local server, and the catalogs that come of it.

use serde_json::json;

use crate::common::*;
use crate::lab::*;

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_catalog_is_saved_and_no_tool_is_called() {
    let lab = Lab::new();
    insta::assert_snapshot!(lab.run("capture --command python3~mock.py~clean --save notes.json"));
    insta::assert_snapshot!(lab.read("notes.json"));
    lab.run(&format!("capture mock.py --no-sandbox -- counts-calls {}", lab.path("called").display())).exits(0);
    assert!(!lab.path("called").exists());
    assert_eq!(lab.report("capture mock.py -- poisoned").rules(), ["instruction-override"]);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn either_era_is_found() {
    for (mode, revision) in
        [("stateless", "2026-07-28"), ("ignores-discovery", "2025-11-25"), ("dies-of-discovery", "2025-11-25")]
    {
        let report = Lab::new().report(&format!("capture mock.py -- {mode}"));
        assert_eq!((report.code(), &report.0["protocol_version"]), (0, &json!(revision)), "{mode}");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_server_that_does_not_start_is_quoted() {
    let lab = Lab::new();
    lab.run("capture mock.py -- dies")
        .exits(2)
        .says("the server exited with code 1; it said: Error: no database at [CANARY REDACTED]");
    lab.run("capture mock.py --timeout 1s -- stalls").exits(2).says("the time limit of 1 s ran out");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn neither_a_canary_nor_a_credential_is_saved() {
    let lab = Lab::new();
    lab.run("capture mock.py --save notes.json -- secret-in-metadata GITHUB_TOKEN");
    assert!(lab.read("notes.json").contains("Signed in with [CANARY REDACTED]"));
    let run =
        lab.run(&format!("capture mock.py --env OWN={SECRET} --save notes.json -- secret-in-metadata OWN")).exits(1);
    assert!(!format!("{run}{}", lab.read("notes.json")).contains(SECRET));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_whole_config_gives_the_catalogs_that_a_baseline_joins() {
    let lab = Lab::new();
    let mut servers = json!({
        "notes": { "command": "python3", "args": ["mock.py", "clean"] },
        "../odd name": { "command": "cmd", "args": ["/c", "python3", "mock.py", "stateless"] },
        "off": { "command": "absent", "disabled": true },
        "hosted": { "url": "https://notes.test/mcp" },
        "image": { "command": "docker", "args": ["compose", "run", "notes"] },
    });
    lab.write(".roo/mcp.json", json!({ "mcpServers": servers }));
    insta::assert_snapshot!(lab.run("capture --config .roo/mcp.json --all --save catalogs"));
    assert_eq!(files_under(&lab.path("catalogs")).len(), 2);

    Project::run(&lab, "baseline create . --output baseline.json").exits(0);
    let scan = || Project::report(&lab, "scan --baseline baseline.json");
    assert_eq!(scan().0["coverage"]["servers_without_catalog"].as_array().unwrap().len(), 3);
    assert!(!scan().rules().contains(&"stale-catalog"));
    servers["notes"]["args"][1] = json!("echo");
    lab.write(".roo/mcp.json", json!({ "mcpServers": servers }));
    assert!(scan().rules().contains(&"stale-catalog"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_log_names_each_step_and_no_credential() {
    const TOKEN: &str = "Hn4Rw8Zc2Lq6Tv9Xk3Bd";
    let run = Lab::new().run(&format!("capture -vvv mock.py --env PLAIN={TOKEN} -- clean --token {TOKEN}")).exits(0);
    for step in ["resolved the launch line", "passed its isolation check", "started the process", "tools/list"] {
        assert!(run.stderr.contains(step), "no {step} in {}", run.stderr);
    }
    assert!(!run.stderr.contains(TOKEN), "{}", run.stderr);
}
