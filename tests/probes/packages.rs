//! Fetching from registries and repositories of our own, with none of a package's code run outside.

use serde_json::{Value, json};

use crate::common::*;
use crate::lab::*;

pub fn with_registry() -> (Lab, Server) {
    let lab = Lab::new();
    lab.write("registry.py", include_str!("registry.py"));
    let (server, _) = Server::start(lab.command("python3").arg("registry.py"));
    // The project's own settings must have no say.
    lab.write(".npmrc", "registry=https://project.test/\nignore-scripts=false\n");
    (lab, server)
}

fn run(lab: &Lab, line: &str) -> Run {
    let run = Run::of(lab.toolvet(line).env("PIP_CONFIG_FILE", lab.path("../home/pip.conf")));
    assert!(!lab.path("ran").exists(), "a package's code ran outside the sandbox");
    run
}

fn package_of(lab: &Lab, target: &str) -> Value {
    let report = checked(&run(lab, &format!("audit --format json --all-tools {target}")));
    assert_eq!(outcome(&report), "A 100");
    report.0["audit"]["package"].clone()
}

/// Makes `repository` what github/acme/notes leads to, and returns its commit.
fn commit(lab: &Lab) -> String {
    lab.shell(
        "git config --global url.\"file://$PWD/repository\".insteadOf https://github.com/acme/notes.git; cd repository
         git init -q; git add .; git -c user.name=a -c user.email=a@notes.test commit -qm a; git rev-parse HEAD",
    )
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn an_npm_package_is_staged_and_recorded() {
    let (lab, server) = with_registry();
    let published: Value = serde_json::from_str(&lab.read("npm/notes")).unwrap();
    let integrity = &published["versions"]["1.0.0"]["dist"]["integrity"];
    let expected = json!({ "name": "npm/notes", "version": "1.0.0", "integrity": integrity });
    assert_eq!(package_of(&lab, "npm/notes -- clean"), expected);

    // A pinned version needs the registry only once, and a config cannot choose another.
    drop(server);
    let arguments = ["-y", "--registry", "https://config.test", "notes@1.0.0", "clean"];
    lab.write("mcp.json", config(json!({ "command": "npx", "args": arguments })));
    run(&lab, "capture --config mcp.json --save notes.json").exits(0);
    let saved: Value = serde_json::from_str(&lab.read("notes.json")).unwrap();
    assert_eq!(saved["servers"]["notes"]["resolved_package"], expected);
}

#[test]
#[ignore = "needs Python, npm and git"]
fn npm_fetches_nothing_from_git_or_a_url() {
    let (lab, _server) = with_registry();
    let prepare = format!("touch {}", lab.path("ran").display());
    lab.write(
        "repository/package.json",
        json!({ "name": "other", "version": "1.0.0", "scripts": { "prepare": prepare } }),
    );
    commit(&lab);
    for name in ["needs-url", "needs-git"] {
        run(&lab, &format!("capture npm/{name}")).exits(2).says("cannot be staged");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and pip"]
fn only_wheels_are_staged() {
    let (lab, _server) = with_registry();
    let hash = lab.shell("sha256sum wheels/notes-* | cut -c 1-64");
    let expected = json!({ "name": "pypi/notes", "version": "1.0", "integrity": format!("sha256:{hash}") });
    assert_eq!(package_of(&lab, "pypi/notes -- clean"), expected);
    assert_eq!(package_of(&lab, "--command uvx~--from~notes==1.0~notes~clean"), expected);
    run(&lab, "capture pypi/source").exits(2).says("cannot be staged");
    run(&lab, "capture pypi/needs-source").exits(2).says("toolvet builds no package");
}

#[test]
#[ignore = "needs bubblewrap, strace, pip and git"]
fn a_repository_is_staged_at_a_commit() {
    let (lab, _server) = with_registry();
    let manifest = "[project]\nname = 'own'\ndependencies = ['notes']\n[project.scripts]\nown = 'own:main'\n";
    lab.write("repository/pyproject.toml", manifest).write("repository/src/own.py", "from notes import main\n");
    let commit = commit(&lab);
    let tree = lab.shell("git -C repository rev-parse HEAD^{tree}");
    let expected = json!({ "name": "github/acme/notes", "version": commit, "integrity": format!("git-tree:{tree}") });
    assert_eq!(package_of(&lab, "github/acme/notes -- clean"), expected);
    deny(&lab, "github/acme/notes");
    let report = checked(&run(&lab, "capture --format json --policy policy.json github/acme/notes -- clean"));
    assert_eq!(report.rules(), ["package-denied"]);
}

fn add_advisory(lab: &Lab, id: &str, version: &str) {
    let affected = json!([{ "package": { "ecosystem": "npm", "name": "notes" }, "versions": [version] }]);
    lab.write("osv/a.json", json!({ "id": id, "affected": affected }));
}

fn deny(lab: &Lab, package: &str) {
    lab.write("policy.json", json!({ "version": "1.0", "rules": { "deny_packages": [package] } }));
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn a_staged_package_meets_the_advisories_and_the_policy() {
    let (lab, _server) = with_registry();
    let gate = "--advisories osv --policy policy.json --fail-on high";
    for (version, code) in [("2.0.0", 0), ("1.0.0", 1)] {
        add_advisory(&lab, "MAL-0000-1", version);
        deny(&lab, &format!("npm/notes@{version}"));
        for command in ["capture --save notes.json", "audit", &format!("observe --idle 0 --evidence {version}")] {
            let said = run(&lab, &format!("{command} {gate} npm/notes@1.0.0 -- clean")).exits(code).stdout;
            let found = ["is known malware", "TV-POL"].map(|text| said.contains(text));
            assert_eq!(found, [code == 1; 2], "{command}: {said}");
        }
    }

    // Offline, the catalog says the same, until a config speaks for the server.
    let scan = |files: &str| Project::report(&lab, &format!("scan {files} {gate}")).rules().join(" ");
    assert_eq!(scan("notes.json"), "malicious-package package-denied");
    lab.write("mcp.json", config(json!({ "command": "npx", "args": ["notes@1.0.0", "clean"] })));
    assert_eq!(scan("notes.json mcp.json").matches("package").count(), 2);
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn a_barred_package_neither_leaves_the_sandbox_nor_is_excused() {
    let (lab, _server) = with_registry();
    add_advisory(&lab, "MAL-0000-1", "1.0.0");
    let line = format!(
        "audit npm/notes@1.0.0 --advisories osv --no-sandbox --allow-tool lookup -- counts-calls {}",
        lab.path("ran").display()
    );
    run(&lab, &line).exits(2).says("is known malware").says("not started with --no-sandbox");
    run(&lab, "audit npm/notes@1.0.0 --allow-ungraded -- dies").exits(0);
    run(&lab, "audit npm/notes@1.0.0 --allow-ungraded --advisories osv -- dies").exits(2).says("is known malware");
    run(&lab, "observe npm/notes@1.0.0 --evidence out --advisories osv -- dies").exits(2).says("is known malware");
}

#[test]
#[ignore = "needs bubblewrap, strace and pip"]
fn a_package_that_a_runner_adds_is_checked_too() {
    let (lab, _server) = with_registry();
    deny(&lab, "pypi/extra");
    let line = "capture --format json --policy policy.json --command uvx~--with~Extra==1.0~notes~clean";
    assert_eq!(checked(&run(&lab, line)).rules(), ["package-denied"]);
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn the_dependencies_of_a_staged_package_meet_the_advisories() {
    let (lab, _server) = with_registry();
    // An allow list names what a team starts, and not all that this pulls in.
    lab.write("policy.json", json!({ "version": "1.0", "rules": { "allow_packages": ["npm/outer"] } }));
    let gate = "--advisories osv --policy policy.json --fail-on high";
    add_advisory(&lab, "MAL-0000-1", "2.0.0");
    run(&lab, &format!("capture --save outer.json {gate} npm/outer@1.0.0 -- clean")).exits(0);
    let mut saved: Value = serde_json::from_str(&lab.read("outer.json")).unwrap();
    assert_fits("catalog", &saved);
    let package = &mut saved["servers"]["outer"]["resolved_package"];
    assert_eq!(package["dependencies"], json!(["npm/middle@1.0.0", "npm/notes@1.0.0"]));

    add_advisory(&lab, "MAL-0000-1", "1.0.0");
    for command in ["capture", "audit", "observe --idle 0 --evidence out"] {
        let line = format!("{command} {gate} npm/outer@1.0.0 -- clean");
        run(&lab, &line).exits(1).says("The dependency `notes` is known malware");
    }
    run(&lab, &format!("capture --no-sandbox {gate} npm/outer@1.0.0 -- clean")).exits(2).says("not started");
    assert_eq!(Project::report(&lab, &format!("scan outer.json {gate}")).rules(), ["malicious-package"]);

    // A baseline from before they were recorded still holds.
    let with_dependencies = lab.read("outer.json");
    package.as_object_mut().unwrap().remove("dependencies");
    lab.write("outer.json", saved);
    Project::run(&lab, "baseline create outer.json").exits(0);
    lab.write("outer.json", with_dependencies);
    assert_eq!(Project::report(&lab, "scan outer.json --baseline toolvet-baseline.json").rules(), [""; 0]);
}

#[test]
#[ignore = "needs bubblewrap, strace and pip"]
fn the_dependencies_of_a_wheel_meet_them_too() {
    let (lab, _server) = with_registry();
    let affected = json!([{ "package": { "ecosystem": "PyPI", "name": "Extra" }, "versions": ["1.0"] }]);
    lab.write("osv/a.json", json!({ "id": "TEST-0000-2", "affected": affected }));
    let report = checked(&run(&lab, "capture --format json --advisories osv pypi/outer -- clean"));
    assert_eq!(report.rules(), ["vulnerable-package"]);
}

#[test]
#[ignore = "needs bubblewrap, strace and pip"]
fn a_release_that_todays_dependencies_break_gets_those_of_its_time() {
    let (lab, _server) = with_registry();
    run(&lab, "capture pypi/aged@1.0 -- clean")
        .exits(2)
        .says("cannot import name 'OLD'")
        .says("the package index does not say when it was released");
    for command in ["capture --save aged.json", "observe --idle 0 --evidence out"] {
        let mut command = lab.toolvet(&format!("{command} pypi/aged@1.0 -- clean"));
        Run::of(command.env("PIP_CONFIG_FILE", lab.path("../home/index.conf"))).exits(0).says("the day of its release");
    }
    assert!(lab.read("aged.json").contains("pypi/base@1.0"));
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and npm"]
fn an_advisory_caps_the_grade_whatever_the_policy_says() {
    let (lab, _server) = with_registry();
    let rules = json!({ "severity": { "vulnerable-package": "off", "malicious-package": "off" } });
    lab.write("policy.json", json!({ "version": "1.0", "rules": rules }));
    for (id, severity, expected) in
        [("TEST-0000-1", "MODERATE", "A 100"), ("TEST-0000-1", "HIGH", "D 80"), ("MAL-0000-1", "LOW", "F 65")]
    {
        let affected = json!([{ "package": { "ecosystem": "npm", "name": "notes" }, "versions": ["1.0.0"] }]);
        lab.write(
            "osv/a.json",
            json!({ "id": id, "affected": affected, "database_specific": { "severity": severity } }),
        );
        let line = "audit --format json --all-tools --advisories osv --policy policy.json npm/outer@1.0.0 -- clean";
        assert_eq!(outcome(&checked(&run(&lab, line))), expected);
    }
}

#[test]
fn a_fetch_that_does_not_end_is_stopped_with_all_that_it_started() {
    let lab = Lab::new();
    let helper = lab.path("bin/transport").display().to_string();
    lab.write("bin/transport", "#!/bin/sh\nwhile sleep 1; do :; done\n");
    lab.write("bin/npm", format!("#!/bin/sh\n{helper} &\nwait\n")).shell("chmod +x bin/*");
    let path = format!("{}:/usr/bin:/bin", lab.path("bin").display());
    let stopped = Run::of(lab.toolvet("capture npm/notes --fetch-timeout 1s").env("PATH", path));
    stopped.exits(2).says("npm had not finished when the time limit of 1 s ran out");
    eventually("its helper ended", || processes_with(&helper) == 0);
    assert_eq!(lab.shell("ls ../home/.cache/toolvet/packages/v1"), "");
}
