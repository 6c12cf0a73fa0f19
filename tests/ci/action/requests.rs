//! Pull requests, as actions/checkout and the event present them.

use std::fs;

use serde_json::{Value, json};

use super::runner::*;
use crate::common::*;

pub const POLICY: &str = "toolvet-policy.yaml";
pub const BASELINE: &str = "toolvet-baseline.json";
pub const STRICT: &str = "version: '1.0'\ndefaults:\n  fail_on: high\n";
pub const LAX: &str = "version: '1.0'\ndefaults:\n  fail_on: none\n";

pub fn git(project: &Project, line: &str) -> String {
    let mut git = project.command("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.test"]).args(line.split(' '));
    Run::of(&mut git).exits(0).stdout.trim().into()
}

pub fn commit(project: &Project) -> String {
    git(project, "add --all");
    git(project, "commit --quiet --allow-empty --message change");
    git(project, "rev-parse HEAD")
}

pub fn describe(project: &Project, description: &str) {
    project.write("notes.json", catalog([tool("search", description)]));
}

pub fn reviewed() -> Project {
    let project = Project::with(POLICY, STRICT);
    describe(&project, "Finds notes.");
    project.run("baseline create").exits(0);
    project
}

/// The workspace as actions/checkout leaves it: one commit, the test merge of a request into `main`.
pub fn request_into(project: Project, change: impl Fn(&Project), meanwhile: impl Fn(&Project)) -> Job {
    git(&project, "init --quiet --initial-branch main");
    let base = commit(&project);
    git(&project, "switch --quiet --create request");
    change(&project);
    let head = commit(&project);
    git(&project, "switch --quiet main");
    meanwhile(&project);
    commit(&project);
    git(&project, "switch --quiet --create merge");
    git(&project, "merge --quiet --no-ff --no-edit request");

    fs::rename(project.path(""), project.path("").with_file_name("origin")).unwrap();
    fs::create_dir(project.path("")).unwrap();
    git(&project, &format!("clone --quiet --depth=1 file://{} .", project.path("../origin").display()));
    let mut job = Job::new(project);
    let request = json!({ "base": { "sha": base }, "head": { "sha": head }, "user": { "login": "author" } });
    job.event = json!({ "action": "opened", "pull_request": request, "sender": { "login": "author" } });
    job
}

pub fn request(change: impl Fn(&Project)) -> Job {
    request_into(reviewed(), change, |_| {})
}

pub fn label(job: &mut Job, name: &str, sender: &str, permission: &str) {
    job.event["action"] = json!("labeled");
    job.event["label"] = json!({ "name": name });
    job.event["sender"] = json!({ "login": sender });
    let answer = json!({ "permission": permission, "user": { "permissions": { "admin": false } } });
    job.project.write(&format!("../served/repos/team/app/collaborators/{sender}/permission"), format!("{answer:#}"));
}

pub fn gated() -> Value {
    json!({ "policy": POLICY, "baseline": BASELINE })
}

pub fn accept_new_wording(project: &Project) {
    describe(project, "Finds shared notes.");
    project.run("baseline update").exits(0);
}
