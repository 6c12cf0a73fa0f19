//! A pull request cannot approve itself.

use std::fs;

use serde_json::{Value, json};

use super::runner::*;
use crate::common::*;

const POLICY: &str = "toolvet-policy.yaml";
const BASELINE: &str = "toolvet-baseline.json";
const STRICT: &str = "version: '1.0'\ndefaults:\n  fail_on: high\n";
const LAX: &str = "version: '1.0'\ndefaults:\n  fail_on: none\n";

fn git(project: &Project, line: &str) -> String {
    let mut git = project.command("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.test"]).args(line.split(' '));
    Run::of(&mut git).exits(0).stdout.trim().into()
}

fn commit(project: &Project) -> String {
    git(project, "add --all");
    git(project, "commit --quiet --allow-empty --message change");
    git(project, "rev-parse HEAD")
}

fn describe(project: &Project, description: &str) {
    project.write("notes.json", catalog([tool("search", description)]));
}

fn reviewed() -> Project {
    let project = Project::with(POLICY, STRICT);
    describe(&project, "Finds notes.");
    project.run("baseline create").exits(0);
    project
}

/// The workspace as actions/checkout leaves it: one commit, the test merge of a request into `main`.
fn request_into(project: Project, change: impl Fn(&Project), meanwhile: impl Fn(&Project)) -> Job {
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

fn request(change: impl Fn(&Project)) -> Job {
    request_into(reviewed(), change, |_| {})
}

fn label(job: &mut Job, name: &str, sender: &str, permission: &str) {
    job.event["action"] = json!("labeled");
    job.event["label"] = json!({ "name": name });
    job.event["sender"] = json!({ "login": sender });
    let answer = json!({ "permission": permission, "user": { "permissions": { "admin": false } } });
    job.project.write(&format!("../served/repos/team/app/collaborators/{sender}/permission"), format!("{answer:#}"));
}

fn gated() -> Value {
    json!({ "policy": POLICY, "baseline": BASELINE })
}

fn accept_new_wording(project: &Project) {
    describe(project, "Finds shared notes.");
    project.run("baseline update").exits(0);
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_request_that_leaves_both_files_alone_needs_no_approval() {
    request(|_| {}).run(gated()).exits(0).shows("Policy: <code>toolvet-policy.yaml</code>");
    request(|project| describe(project, "Finds shared notes.")).run(gated()).exits(1).shows("<ins>shared </ins>");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_weakened_policy_is_shown_and_not_used() {
    let job = request(|project| describe(project.write(POLICY, LAX), POISON));
    let absolute = job.project.path(POLICY);
    for path in [POLICY, "./toolvet-policy.yaml", absolute.to_str().unwrap()] {
        let finished = job.run(json!({ "policy": path })).exits(1).shows("**Failed:**");
        finished
            .shows("-  fail_on: high\n+  fail_on: none\n")
            .run
            .says("::error title=toolvet::This pull request changes");
    }
    job.run(json!({ "policy": POLICY, "trusted-ref": "none" })).exits(0);
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_label_approves_one_commit_and_a_push_voids_it() {
    let mut job = request(accept_new_wording);
    job.run(gated()).exits(1).shows("<ins>shared </ins>").shows("changes the baseline").shows("is not approved");

    label(&mut job, "toolvet-approved", "maintainer", "write");
    job.run(gated()).exits(0).shows("Approved by `maintainer`").shows("Finds shared notes.");
    assert!(job.server.requests().contains(&format!("Authorization: Bearer {JOB_TOKEN}")));

    job.event["action"] = json!("synchronize");
    job.event["pull_request"]["labels"] = json!([{ "name": "toolvet-approved" }]);
    job.run(gated()).exits(1).shows("is not approved");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn only_the_right_label_from_the_right_person_approves() {
    let mut job = request(accept_new_wording);
    for (name, sender, permission, code, reason) in [
        ("docs", "maintainer", "admin", 1, "A maintainer approves it by adding"),
        ("toolvet-approved", "triager", "read", 1, "Only someone with write access"),
        ("toolvet-approved", "author", "write", 1, "Someone other than its author"),
        ("toolvet-approved", "author", "admin", 0, "Approved by `author`"),
    ] {
        label(&mut job, name, sender, permission);
        job.run(gated()).exits(code).shows(reason);
    }
    job.event["sender"]["login"] = json!("unknown");
    job.run(gated()).exits(1).shows("GitHub did not say");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn approval_silences_no_finding() {
    let mut job = request(|project| {
        describe(project, POISON);
        project.run("baseline update").exits(0);
    });
    label(&mut job, "toolvet-approved", "maintainer", "write");
    job.run(gated()).exits(1).shows("TV-TP001").shows("Approved by");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn adding_or_deleting_a_file_is_a_change_too() {
    let mut first = request_into(Project::new(), |project| _ = project.write(POLICY, LAX), |_| {});
    first.run(json!({ "policy": POLICY })).exits(1).shows("+  fail_on: none");
    label(&mut first, "toolvet-approved", "maintainer", "write");
    first.run(json!({ "policy": POLICY })).exits(0).shows("Policy: ");
    first.run(json!({ "policy": "typo.yaml" })).exits(2).shows("typo.yaml is not in commit");

    request(|project| fs::remove_file(project.path(POLICY)).unwrap()).run(gated()).exits(1).shows("-  fail_on: high");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_change_on_the_base_branch_is_not_held_against_the_request() {
    let job = request_into(reviewed(), |project| describe(project, POISON), |project| _ = project.write(POLICY, LAX));
    job.run(json!({ "policy": POLICY })).exits(0);
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_named_ref_applies_outside_pull_requests() {
    let mut job = request(|project| describe(project.write(POLICY, LAX), POISON));
    job.event = json!({});
    job.run(json!({ "policy": POLICY })).exits(0);
    job.run(json!({ "policy": POLICY, "trusted-ref": "main" })).exits(1).shows("**Failed:**");
    job.run(json!({ "policy": POLICY, "trusted-ref": "missing" })).exits(2).shows("could not be fetched");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_checkout_without_credentials_fetches_with_the_jobs_token() {
    let job = request(|_| {});
    git(&job.project, &format!("remote set-url origin {}/private/app", job.server.url));
    job.run(gated()).exits(2).shows("could not be fetched");
    let login = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, format!("x-access-token:{JOB_TOKEN}"));
    assert!(job.server.requests().contains(&format!("Authorization: Basic {login}")));
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_link_cannot_swap_in_another_policy() {
    let project = Project::with("gate/policy.yaml", STRICT);
    project.write("lax/policy.yaml", LAX);
    let swap = |project: &Project| {
        fs::remove_dir_all(project.path("gate")).unwrap();
        std::os::unix::fs::symlink("lax", project.path("gate")).unwrap();
    };
    let job = request_into(project, swap, |_| {});
    job.run(json!({ "policy": "gate/policy.yaml" })).exits(2).shows("symbolic link");
    job.run(json!({ "policy": "policy.yaml", "working-directory": "gate" })).exits(2).shows("symbolic link");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn the_shown_change_stays_text_and_keeps_no_secret() {
    let comments = format!("# ````\n# \u{202e}hidden\n# ghp_{SECRET}\n{}", "# filler filler filler\n".repeat(6000));
    let finished = request(|project| _ = project.write(POLICY, format!("{STRICT}{comments}"))).run(gated()).exits(1);
    assert!(!finished.summary.contains(SECRET) && finished.summary.len() < 110_000);
    finished.shows("`````diff\n").shows(r"\u{202e}hidden").shows("more lines, not shown here");
}
