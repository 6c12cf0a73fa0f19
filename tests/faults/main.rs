//! A machine that misbehaves: each fault must end in a clear error, with the old files whole.

#![cfg(target_os = "linux")]
#[path = "../common/mod.rs"]
mod common;

mod full_disk;
mod kills;
mod links;
mod locks;
mod permissions;
mod pipes;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use common::*;

const BASELINE: &str = "toolvet-baseline.json";
const FORMATS: [&str; 11] =
    ["text", "json", "sarif", "github", "markdown", "junit", "gitlab", "html", "csv", "pdf", "cyclonedx"];

/// Commands that write, in `workplace()`, each with the file that it writes first.
const WRITERS: [(&str, &str); 8] = [
    ("scan notes.json --report old.json", "old.json"),
    ("scan notes.json --emit csv=new.csv", "new.csv"),
    ("baseline create notes.json --output new.json", "new.json"),
    ("baseline update notes.json", BASELINE),
    ("policy init", "toolvet-policy.yaml"),
    ("trust keygen --output new.key", "new.key"),
    ("trust attest --report audit.json --key team.key --output notes.att", "notes.att"),
    ("trust revoke --attestation notes.att --key team.key --index grades", "grades/"),
];

/// Every flag that names a file to read, with `{}` for that file.
const READERS: [&str; 20] = [
    "scan {}",
    "scan --config {}",
    "fixtures scan --path {}",
    "scan notes.json --policy {}",
    "scan notes.json --baseline {}",
    "scan notes.json --advisories {}",
    "scan --source {}",
    "policy validate --policy {}",
    "policy migrate --policy builtin:default --from-report {}",
    "baseline create {} --output new.json",
    "baseline diff notes.json --baseline {}",
    "baseline update notes.json --baseline {}",
    "inspect --config {}",
    "trust attest --report {} --key team.key --index grades",
    "trust attest --report audit.json --key {} --index grades",
    "trust verify --attestation {} --key team.key.pub --fixtures saved.json",
    "trust verify --attestation notes.att --key {} --fixtures saved.json",
    "trust list --index {}",
    "trust list --index grades --ca-cert {}",
    "serve --policy {}",
];

/// An earlier report, a baseline that its catalog has drifted from, and an index with one grade.
fn workplace() -> Project {
    let project = Project::with("notes.json", catalog([tool("search", "Finds notes.")]));
    project.run("baseline create notes.json").exits(0);
    project.write("notes.json", catalog([tool("search", "Finds all notes.")])).write("old.json", "an earlier report");
    project.write("audit.json", include_str!("../trust/stored/audit.json"));
    project.write("saved.json", include_str!("../trust/stored/catalog.json"));
    project.run("trust keygen --output team.key").exits(0);
    project.run("trust attest --report audit.json --key team.key --output notes.att --index grades").exits(0);
    project
}

/// Every regular file with its bytes, hidden ones included.
fn contents(project: &Project) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = files_under(&project.path("")).into_iter().filter(|file| file.is_file());
    files.map(|file| (file.clone(), fs::read(file).unwrap())).collect()
}

#[track_caller]
fn assert_untouched(project: &Project, before: &BTreeMap<PathBuf, Vec<u8>>, line: &str) {
    let after = contents(project);
    let changed: Vec<_> = before.keys().chain(after.keys()).filter(|it| before.get(*it) != after.get(*it)).collect();
    assert!(changed.is_empty(), "`{line}` changed {changed:?}");
}

/// toolvet behind `wrapper`, a program with its arguments. A hang ends in exit code 124.
fn behind(project: &Project, wrapper: &[&str], line: &str) -> Command {
    let mut command = project.command("timeout");
    command.arg("120").args(wrapper).arg(BINARY).args(line.split_whitespace());
    command
}

fn guarded(project: &Project, line: &str) -> Run {
    Run::of(&mut behind(project, &[], line))
}
