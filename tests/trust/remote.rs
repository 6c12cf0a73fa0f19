//! From the audit of a live server over HTTPS to the gate.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::common::*;
use crate::mock::{Mock, stateless};
use crate::team::*;

/// Its tool `search` is read-only until the flag is cleared.
fn server() -> (Mock, Arc<AtomicBool>) {
    let is_read_only = Arc::new(AtomicBool::new(true));
    let hint = Arc::clone(&is_read_only);
    let mock = Mock::new(move |request| match request.method() {
        "tools/list" => {
            let mut search = tool("search", "Finds notes.");
            search["annotations"] = json!({ "readOnlyHint": hint.load(Ordering::SeqCst) });
            request.result(json!({ "tools": [search, tool("count", "Counts notes.")] }))
        }
        "tools/call" if request.json["params"]["name"] == "search" => request.result(json!({ "content": [] })),
        "tools/call" => request.error(400, json!({ "code": -32602, "message": "no" })),
        _ => stateless(request),
    });
    (mock, is_read_only)
}

#[test]
fn a_flipped_annotation_is_refused_and_no_tool_is_called() {
    let (team, (mock, is_read_only)) = (Team::new(), server());
    let reach = format!("{} --timeout 2m", mock.flags());
    team.run(&format!("audit {reach} --allow-tool search --report audit.json")).exits(0);
    team.attest("").says("grade B");
    team.run(&format!("inspect {reach} --save catalog.json")).exits(0);
    let mut catalog = team.json("catalog.json");
    catalog["servers"]["localhost"]["tools"].as_array_mut().unwrap().reverse();
    team.write("catalog.json", catalog);
    let (before, verify) =
        (mock.received().len(), format!("trust verify --attestation notes.att --key team.key.pub {reach}"));
    assert_eq!([&verify, VERIFY].map(|line| team.decision(line)), ["allowed"; 2]);
    team.run(&format!("trust check {} --index grades", mock.url())).exits(0);
    assert_eq!(team.decision(&verify.replace("/mcp", "/other")), "other-server");
    is_read_only.store(false, Ordering::SeqCst);
    assert_eq!(team.decision(&verify), "surface-changed");
    assert!(!mock.methods()[before..].contains(&"tools/call".into()));

    let before = mock.received().len();
    assert_eq!(team.decision(&format!("{verify} --require-egress-verified")), "egress-unverified");
    assert_eq!(mock.received().len(), before, "a server that is refused anyway is left alone");
}

#[test]
fn the_html_report_of_an_audit_shows_each_probe_as_text() {
    let (team, mock) = (Team::new(), Mock::with_tools(json!([tool("<b>search", "Finds notes.")])));
    let report = team.report(&format!("audit {} --timeout 2m --emit html=audit.html", mock.flags()));
    let (page, probes) = (team.read("audit.html"), report.0["audit"]["probes"].as_array().unwrap());
    assert!(page.contains("Grade B, score 100/100") && page.contains(r##"href="#audit""##), "{page}");
    for probe in probes {
        let [status, title] = ["status", "title"].map(|field| probe[field].as_str().unwrap());
        let is_its_row = |line: &str| line.contains(&format!(">{status}<")) && line.contains(&format!(">{title}<"));
        assert!(page.lines().any(is_its_row), "{probe}");
    }
    assert!(page.contains("&#60;b&#62;search") && !page.contains("<b>search"), "{page}");
}

#[test]
fn a_suggested_flag_is_safe_to_paste() {
    let mock = Mock::with_tools(json!([tool("it's;$(date)", "Finds notes.")]));
    let report = Team::new().report(&format!("audit {} --timeout 2m", mock.flags()));
    let suggested = report.0["audit"]["probes"].as_array().unwrap().iter().find_map(|probe| probe["run_with"].as_str());
    assert_eq!(suggested, Some(r#"--allow-tool='it'"'"'s;$(date)'"#));
}

#[test]
fn the_hidden_part_of_an_address_counts() {
    let (team, (mock, _)) = (Team::new(), server());
    let reach = |name: &str| format!("--url {}?team={name} --ca-cert ca.pem --timeout 2m", mock.url());
    team.run(&format!("audit {} --report audit.json", reach("turquoise"))).exits(0);
    team.attest("").says("called no tool");
    assert!(!team.statement("notes.att").to_string().contains("turquoise"));
    let verify = |name, flags| {
        team.decision(&format!("trust verify --attestation notes.att --key team.key.pub {} {flags}", reach(name)))
    };
    assert_eq!(verify("turquoise", ""), "unexercised");
    assert_eq!(["turquoise", "crimson"].map(|name| verify(name, "--allow-unexercised")), ["allowed", "other-server"]);

    team.write("policy.yaml", "version: 1\ntrust: {index: grades, signers: [team.key.pub], allow_unexercised: true}");
    for (name, code) in [("turquoise", 0), ("crimson", 1)] {
        team.write("mcp.json", config(json!({ "url": format!("{}?team={name}", mock.url()) })));
        team.run("scan mcp.json --policy policy.yaml").exits(code);
    }
}

#[test]
fn a_server_that_cannot_be_listed_is_not_allowed() {
    let (team, mock) = (Team::attested(), Mock::new(|_| crate::mock::Reply::status(500)));
    let run = team.run(&format!("trust verify --attestation notes.att --key team.key.pub {}", mock.flags()));
    assert_eq!(run.exits(2).stdout, "");
}
