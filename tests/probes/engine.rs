//! The Docker and Podman back end, against a stand-in client. No engine runs here.

use serde_json::{Value, json};

use crate::common::*;
use crate::lab::*;
use crate::packages::with_registry;

fn run(lab: &Lab, line: &str) -> Run {
    Run::of(&mut with_clients(lab, line))
}

fn with_clients(lab: &Lab, line: &str) -> std::process::Command {
    for client in ["docker", "podman"] {
        lab.write(&format!("bin/{client}"), format!("#!/usr/bin/env python3\n{}", include_str!("client.py")));
    }
    lab.write("bin/calls.jsonl", "").shell("chmod +x bin/docker bin/podman");
    let path = format!("{}:{}", lab.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = lab.toolvet(line);
    command.env("PATH", path).env("PIP_CONFIG_FILE", lab.path("../home/pip.conf"));
    command
}

/// What the client was asked, without what differs from run to run.
fn calls(lab: &Lab) -> String {
    let line = |line: &str| serde_json::from_str::<Vec<String>>(line).unwrap().join(" ");
    let mut text = lab.read("bin/calls.jsonl").lines().map(line).collect::<Vec<_>>().join("\n");
    for (pattern, stand_in) in [
        (r"=/\S*/toolvet-\w+/", "=SCRATCH/"),
        (r"=/\S*/packages/v1/[\w-]+", "=CACHE"),
        (r"toolvet-[0-9a-f]{16}", "NAME"),
        (r"--user=\d+:\d+", "--user=CALLER"),
    ] {
        text = regex::Regex::new(pattern).unwrap().replace_all(&text, stand_in).into();
    }
    text
}

#[test]
#[ignore = "needs Python"]
fn an_image_runs_with_no_network_and_none_of_the_configs_options() {
    let lab = Lab::new();
    let line = "run -i --privileged --network host -v /:/data -e NOTES_API_KEY registry.test/notes:1.0.0 needs-key";
    let entry =
        json!({ "command": "docker", "args": Vec::from_iter(line.split(' ')), "env": { "NOTES_API_KEY": "${KEY}" } });
    lab.write("mcp.json", config(entry));
    run(&lab, &format!("capture --engine docker --config mcp.json --env KEY={SECRET} --save notes.json")).exits(0);
    insta::assert_snapshot!(calls(&lab));
    assert!(lab.read("bin/variables").contains(SECRET) && !calls(&lab).contains(SECRET));
    let saved: Value = serde_json::from_str(&lab.read("notes.json")).unwrap();
    assert_eq!(saved["servers"]["notes"]["resolved_package"]["integrity"], format!("sha256:{}", "2".repeat(64)));
}

#[test]
#[ignore = "needs Python, pip, npm and git"]
fn a_package_is_fetched_in_one_container_and_listed_in_another() {
    let (lab, _server) = with_registry();
    run(&lab, "capture --engine docker npm/notes -- clean").exits(0).says("1 tool");
    insta::assert_snapshot!(calls(&lab));
    run(&lab, "capture --engine podman pypi/notes -- needs-repository --repository .").exits(0).says("1 tool");
    assert!(calls(&lab).contains("--network none") && !lab.path("ran").exists());
}

#[test]
#[ignore = "needs Python"]
fn what_needs_a_trace_is_skipped_and_caps_the_grade() {
    let lab = Lab::new();
    let audit = |mode: &str| {
        checked(&run(
            &lab,
            &format!("audit --format json --engine podman --all-tools oci/registry.test/notes -- {mode}"),
        ))
    };
    let report = audit("clean");
    assert_eq!((outcome(&report).as_str(), &report.0["audit"]["isolation"]), ("B 100", &json!("container")));
    for id in ["read-only-writes", "egress", "canary-egress", "root-escape"] {
        assert_eq!(probe(&report, id)["status"], "skipped", "{id}");
    }
    assert_eq!(outcome(&audit("leak-plain")), "F 65 canary-in-output");
    run(&lab, "capture --engine docker mock.py").exits(2).says("only images and npm and PyPI packages");
    run(&lab, "observe --engine docker --evidence out oci/registry.test/notes").exits(2).says("needs the sandbox");
}

#[test]
#[ignore = "needs Python"]
fn a_signal_leaves_neither_the_variables_nor_the_container() {
    let lab = Lab::new();
    let line = format!("capture --engine docker --env KEY={SECRET} oci/registry.test/notes -- interrupts");
    assert_eq!(with_clients(&lab, &line).output().unwrap().status.code(), None);
    assert!(!std::path::Path::new(&lab.read("bin/scratch")).exists());
    assert!(calls(&lab).ends_with("rm --force NAME"));
}
