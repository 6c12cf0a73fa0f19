//! Images, from a registry on loopback into the sandbox, with no engine.

use serde_json::{Value, json};

use crate::common::*;
use crate::lab::*;

fn saved(lab: &Lab, target: &str) -> Value {
    lab.run(&format!("capture --save notes.json {target}")).exits(0);
    let catalog: Value = serde_json::from_str(&lab.read("notes.json")).unwrap();
    assert_fits("catalog", &catalog);
    catalog["servers"]["notes"].clone()
}

#[test]
#[ignore = "needs the programs of scripts/setup/images"]
fn an_entry_is_captured_without_its_mounts_privileges_or_network() {
    let lab = Lab::new();
    let (registry, name, digest) = with_image(&lab);
    let lab = lab.unprivileged();
    lab.write("private/diary.txt", "visible");
    let options =
        format!("run -i --rm --privileged --network host -v {}:/data:ro -e NAMED", lab.path("private").display());
    let arguments: Vec<String> = format!("{options} {name}:1.0.0 serve -v").split(' ').map(Into::into).collect();
    lab.write(
        "mcp.json",
        config(json!({ "command": "docker", "args": arguments, "env": { "NAMED": "a", "CLIENTS": "b" } })),
    );
    let catalog = saved(&lab, "--config mcp.json");
    assert_eq!(
        catalog["instructions"],
        "in /app with [serve -v] [own] [a] []; app: package.json server; data: sample.txt; bin: ; touch: /app/new: Read-only file system"
    );
    assert_eq!(
        catalog["resolved_package"],
        json!({ "name": format!("oci/{name}"), "version": "1.0.0", "integrity": digest })
    );

    // A digest needs the registry only once.
    drop(registry);
    assert!(saved(&lab, &format!("oci/{name}@{digest}"))["instructions"].as_str().unwrap().contains("[stdio]"));
    lab.run(&format!("capture oci/{name}:1.0.0")).exits(2).says("skopeo failed");
}

#[test]
#[ignore = "needs the programs of scripts/setup/images"]
fn an_image_is_synced_approved_and_pinned_to_its_digest() {
    let lab = Lab::new();
    let (_registry, name, digest) = with_image(&lab);
    let without_tls = "--src-tls-verify=false --dest-tls-verify=false";
    lab.shell(&format!("skopeo copy --quiet --all {without_tls} docker://{name}:1.0.0 docker://{name}:latest"));
    let arguments = ["run", "-i", "--rm", &name];
    lab.write(".mcp.json", config(json!({ "command": "docker", "args": arguments })));
    lab.run("sync").exits(0).says("catalogs/notes.json");
    Project::run(&lab, "fix").exits(0).says("Fixed 1 finding in 2 files");
    assert!(lab.read(".mcp.json").contains(&format!("{name}@{digest}")));
    lab.run("sync --check").exits(0);
    Project::run(&lab, "init").exits(0).says("This scan passes");
    assert!(!lab.read("toolvet-policy.yaml").contains("containers"));
}

#[test]
#[ignore = "needs the programs of scripts/setup/images"]
fn an_image_is_audited_attested_and_observed() {
    let lab = Lab::new();
    let (_registry, name, _) = with_image(&lab);
    let image = format!("oci/{name}:1.0.0");
    let leak = lab.report(&format!("audit --all-tools {image} -- leak"));
    assert_eq!(outcome(&leak), "F 45 canary-in-egress unallowed-egress");
    lab.run(&format!("audit --all-tools --report audit.json {image}")).exits(0).says("Grade A");
    lab.run(&format!("observe --all-tools --idle 0 --evidence out {image}")).exits(0).says("1 called, 1 succeeded");

    let trust = |line: &str| Project::run(&lab, &format!("trust {line}")).exits(0);
    trust("keygen --output team.key");
    trust("attest --report audit.json --key team.key --index grades");
    trust(&format!("check {image} --index grades")).says(&format!("{image} has grade A"));
    trust(&format!("verify {image} --index grades --key team.key.pub --timeout 2m"));
}

#[test]
#[ignore = "needs the programs of scripts/setup/images"]
fn a_layer_that_is_not_what_its_digest_says_is_refused() {
    let lab = Lab::new();
    let (_registry, name, _) = with_image(&lab);
    // The client checks what it downloads, so this one spoils the copy afterwards.
    let real = lab.shell("command -v skopeo");
    let spoil = "for a; do case $a in dir:*) echo >> \"${a#dir:}/$(ls -S \"${a#dir:}\" | head -n 1)\";; esac; done";
    lab.write("bin/skopeo", format!("#!/bin/sh\n{real} \"$@\"\n{spoil}\n")).shell("chmod +x bin/skopeo");
    let path = format!("{}:{}", lab.path("bin").display(), std::env::var("PATH").unwrap());
    Run::of(lab.toolvet(&format!("capture oci/{name}:1.0.0")).env("PATH", path))
        .exits(2)
        .says("does not have that digest");
    assert_eq!(lab.shell("ls ../home/.cache/toolvet/packages/v1"), "");
}

#[test]
fn what_keeps_an_image_from_running_is_named() {
    let lab = Lab::new();
    for (flags, message) in [
        ("oci/registry.test/notes", "Install the package skopeo"),
        ("oci/registry.test/notes --no-sandbox", "an image runs only in the sandbox"),
        ("oci/registry.test/notes --mount .", "--fixtures-dir"),
        ("oci/../notes", "expected an image"),
        ("--command docker~run~registry.test/${NAME} --env NAME=a", "expected an image"),
        ("--command docker~exec~notes~serve", "no plain `run` of one image"),
    ] {
        Run::of(lab.toolvet(&format!("capture {flags}")).env("PATH", "/nonexistent")).exits(2).says(message);
    }
}
