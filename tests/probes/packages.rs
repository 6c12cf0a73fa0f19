//! Fetching from registries and repositories of our own, with none of a package's code run outside.

use serde_json::{Value, json};

use crate::common::*;
use crate::lab::*;

fn with_registry() -> (Lab, Server) {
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
}
