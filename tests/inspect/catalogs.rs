//! Saved catalogs, baselines of a live server, and where SARIF points.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::common::*;
use crate::mock::*;
use crate::tls::project;

#[test]
fn a_saved_catalog_gives_the_findings_of_the_live_run() {
    let mock = Mock::with_tools(format!(
        r#"[{{"inputSchema": {{"type": "object", "maximum": 9007199254740993, "minimum": 1e-400}}, "name": "b",
              "description": "Finds.", "description": "{POISON}"}},
            {{"name": "a", "description": "Fi\u200bnds.\u001b[2J", "inputSchema": {{"type": "object"}}}}]"#
    ));
    let project = project();
    let live = project.report(&format!("inspect {} --server-id notes", mock.flags()));
    project.run(&format!("inspect {} --server-id notes --save notes.json", mock.flags())).exits(1);
    let offline = project.report("scan");
    assert!(live.rules().contains(&"duplicate-key") && live.rules().contains(&"instruction-override"));
    assert_eq!((&live.0["source_type"], &offline.0["source_type"]), (&json!("live"), &json!("fixtures")));
    assert_eq!(live.column("findings", "fingerprint"), offline.column("findings", "fingerprint"));

    let saved = project.read("notes.json");
    let parsed: Value = serde_json::from_str(&saved).unwrap();
    assert_fits("catalog", &parsed);
    let digest = parsed["servers"]["notes"]["launch_digest"].as_str().unwrap();
    insta::assert_snapshot!(saved.replace(&mock.url(), "URL").replace(digest, "DIGEST"));
}

#[test]
fn order_pages_and_request_ids_do_not_change_the_file() {
    let calls = AtomicUsize::new(0);
    let mock = Mock::listing(move |request| {
        let call = calls.fetch_add(1, Ordering::SeqCst);
        let (a, b) = (tool("a", "Finds."), r#"{"name":"b","inputSchema":{"type":"object"},"description":"Lists."}"#);
        let rest = format!(r#""ttlMs":{call},"_meta":{{"example.test/request":"req-77{call}","ms":{call}}}"#);
        request.result(match call {
            0 => format!(r#"{{"tools":[{a},{}],{rest}}}"#, tool("b", "Lists.")),
            1 => format!(r#"{{"tools":[{b}],"nextCursor":"x",{rest}}}"#),
            _ => format!(r#"{{"tools":[{a}],{rest}}}"#),
        })
    });
    let project = project();
    let [first, second] = ["1.json", "2.json"].map(|file| {
        project.run(&format!("inspect {} --save {file}", mock.flags())).exits(0);
        project.read(file)
    });
    assert_eq!(first, second);
}

#[test]
fn a_secret_is_masked_in_the_file_and_still_fails_offline() {
    let mock = Mock::with_tools(json!([tool("a", &format!("Use api_key={SECRET} here.")), tool("b", SECRET)]));
    let project = project();
    assert_eq!(project.report(&format!("inspect {} --save c.json", mock.flags())).rules(), ["named-secret"]);
    assert!(!project.read("c.json").contains(SECRET));
    let offline = project.report("scan c.json");
    assert_eq!((offline.code(), offline.rules()), (1, vec!["masked-secret"; 2]));
}

#[test]
fn a_failed_inspection_leaves_the_old_catalog() {
    for mock in [Mock::listing(|_| Reply::status(500)), Mock::with_tools(json!([{ "description": "No name." }]))] {
        let project = project();
        project.write("c.json", "old").run(&format!("inspect {} --save c.json", mock.flags())).exits(2);
        assert_eq!(project.read("c.json"), "old");
    }
}

#[test]
fn a_catalog_joins_its_config_until_the_address_changes() {
    let (url, project) = (Mock::new(stateless).url() + "?area=blue", project());
    project.write(".mcp.json", config(json!({ "url": url })));
    for source in ["--config .mcp.json".into(), format!("--url {url} --server-id notes")] {
        project.run(&format!("inspect {source} --ca-cert ca.pem --save notes.json")).exits(0);
        let report = project.report("scan");
        assert_eq!((report.code(), report.column("servers", "id")), (0, vec!["notes"]));
    }
    project.write(".mcp.json", config(json!({ "url": url.replace("blue", "red") })));
    assert!(project.report("scan").rules().contains(&"stale-catalog"));
}

#[test]
fn a_baseline_follows_a_live_server() {
    let maximum = Arc::new(Mutex::new("9007199254740992"));
    let served = Arc::clone(&maximum);
    let mock = Mock::listing(move |request| {
        let schema = format!(r#"{{"type":"object","maximum":{}}}"#, served.lock().unwrap());
        request.result(format!(r#"{{"tools":[{{"name":"a","inputSchema":{schema}}}]}}"#))
    });
    let project = project();
    let run = |command: &str| project.run(&format!("{command} {}", mock.flags()));
    run("baseline create").exits(0);
    run("baseline diff").exits(0);
    run("inspect --save c.json --baseline toolvet-baseline.json").exits(0);
    project.run("baseline diff c.json").exits(0);

    *maximum.lock().unwrap() = "9007199254740993";
    run("baseline diff").exits(1).says("9007199254740993");
    run("inspect --baseline toolvet-baseline.json").exits(1);
    run("baseline update").exits(0);
    run("baseline diff").exits(0);

    run("baseline diff c.json").exits(2).says("cannot be used with");
    project.run("baseline diff --token-env HOME").exits(2).says("--url");
    project.run("baseline diff --timeout 5s").exits(2).says("--url");
}

#[test]
fn sarif_points_to_a_file_of_the_repository() {
    let (mock, project) = (Mock::with_tools(json!([tool("a", POISON)])), project());
    project.write("servers.json", format!("{:#}", config(json!({ "url": mock.url() }))));
    project
        .write("README.md", "")
        .write("docs/notes.md", "")
        .write("policy.yaml", include_str!("../../policies/default.yaml"));
    let place = |flags: String| {
        let sarif = project.run(&format!("inspect {flags} --format sarif")).exits(1).json();
        let place = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
        format!("{}:{}", place["artifactLocation"]["uri"].as_str().unwrap(), place["region"]["startLine"])
    };
    assert_eq!(place("--config servers.json --ca-cert ca.pem".into()), "servers.json:4");
    assert_eq!(place(format!("{} --anchor docs/notes.md", mock.flags())), "docs/notes.md:1");
    assert_eq!(place(format!("{} --policy policy.yaml", mock.flags())), "policy.yaml:1");
    assert_eq!(place(mock.flags()), "README.md:1");
    let in_catalog = place(format!("{} --save c.json", mock.flags()));
    let line = project.read("c.json").lines().position(|line| line.contains(POISON)).unwrap() + 1;
    assert_eq!(in_catalog, format!("c.json:{line}"));
}
