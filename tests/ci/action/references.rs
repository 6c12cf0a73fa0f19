//! The keys and the index that a policy refers to are protected as the policy is.

use std::fs;

use serde_json::{Value, json};

use super::requests::*;
use crate::common::*;

const GRADED: &str = "version: '1.0'\ntrust: {index: ../grades/, signers: [keys/team.pub]}\n";
const NO_GRADE: &str = "grade-missing";

fn inputs() -> Value {
    json!({ "policy": "gate/policy.yaml" })
}

/// Signs the grade of `npm/notes` with a key that is kept outside the repository.
fn attest(project: &Project, key: &str) {
    project.write("../audit.json", include_str!("../../trust/stored/audit.json"));
    project
        .run(&format!("trust attest --report ../audit.json --key ../{key} --index grades --output ../notes.att"))
        .exits(0);
}

fn add_server(project: &Project) {
    project.write(".mcp.json", config(json!({ "command": "npx -y notes@1.0.0 /data" })));
}

/// With a policy that requires grades, and an index that has none yet.
fn team() -> Project {
    let project = Project::with("gate/policy.yaml", GRADED);
    for key in ["team", "own"] {
        project.run(&format!("trust keygen --output ../{key}")).exits(0);
    }
    project.write("gate/keys/team.pub", project.read("../team.pub")).write("grades/index.txt", "toolvet-index 1\n");
    project
}

fn graded() -> Project {
    let project = team();
    attest(&project, "team");
    add_server(&project);
    project
}

fn revoke(project: &Project) {
    project.run("trust revoke --attestation ../notes.att --key ../team --index grades").exits(0);
}

fn sign_own_grade(project: &Project) {
    add_server(project);
    attest(project, "own");
    project.write("gate/keys/team.pub", project.read("../own.pub"));
}

#[test]
fn a_policy_lists_what_it_refers_to() {
    let project = team();
    assert_eq!(
        project.run("policy files --policy gate/policy.yaml").exits(0).stdout,
        "gate/../grades\ngate/keys/team.pub\n"
    );
    assert_eq!(project.run("policy files --policy builtin:strict").exits(0).stdout, "");
    project.write("gate/policy.yaml", GRADED.replace("keys/team.pub", r#""a\nb""#));
    project.run("policy files --policy gate/policy.yaml").exits(2).says("control character");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_request_cannot_sign_its_own_grade() {
    let mut job = request_into(team(), sign_own_grade, |_| {});
    job.project.run("scan --policy gate/policy.yaml").exits(0);
    job.run(inputs()).exits(1).shows(NO_GRADE).shows("is not approved").shows("+++ b/gate/keys/team.pub");
    job.run(json!({ "policy": "policy.yaml", "working-directory": "gate", "source": ".." })).exits(1).shows(NO_GRADE);

    label(&mut job, "toolvet-approved", "maintainer", "write");
    job.run(inputs()).exits(0).shows("Approved by `maintainer`");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_request_cannot_delete_a_revocation() {
    let project = graded();
    revoke(&project);
    let forget = |project: &Project| _ = project.shell("rm grades/*.revocation.json").exits(0);
    request_into(project, forget, |_| {}).run(inputs()).exits(1).shows("was revoked").shows("deleted file");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn an_honest_edit_is_scanned_with_the_trusted_keys_and_only_waits_for_the_label() {
    request_into(graded(), |_| {}, |_| {}).run(inputs()).exits(0).shows("Policy: <code>gate/policy.yaml</code>");

    let edit = |project: &Project| {
        project.write("gate/policy.yaml", GRADED.replace("team.pub", "team.pub, keys/second.pub"));
        project.write("gate/keys/second.pub", project.read("../own.pub"));
    };
    let mut job = request_into(graded(), edit, |_| {});
    job.run(inputs()).exits(1).shows("**Passed:**").shows("+++ b/gate/keys/second.pub");
    label(&mut job, "toolvet-approved", "maintainer", "write");
    job.run(inputs()).exits(0);
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_named_ref_gives_the_index_too() {
    let mut job = request_into(graded(), |_| {}, revoke);
    git(&job.project, "fetch --quiet origin request");
    git(&job.project, "checkout --quiet FETCH_HEAD");
    job.event = json!({});
    job.run(inputs()).exits(0);
    job.run(json!({ "policy": "gate/policy.yaml", "trusted-ref": "main" })).exits(1).shows("was revoked");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn an_index_that_the_workflow_fetches_is_used_as_it_is() {
    let project = graded();
    fs::rename(project.path("grades"), project.path("../fetched")).unwrap();
    let job =
        request_into(project, |project| _ = project.write("gate/policy.yaml", format!("{GRADED}# edited\n")), |_| {});
    fs::rename(job.project.path("../fetched"), job.project.path("grades")).unwrap();
    let finished = job.run(inputs()).exits(1).shows("**Passed:**").shows("+# edited");
    assert!(!finished.summary.contains("b/grades"));
}

#[test]
#[ignore = "needs bash, curl and git"]
fn moving_a_submodule_that_holds_the_key_is_a_change() {
    let project = graded();
    let commit_keys = |project: &Project| {
        git(project, "-C gate/keys add --all");
        git(project, "-C gate/keys commit --quiet --message keys");
    };
    git(&project, "init --quiet gate/keys");
    commit_keys(&project);
    project.write(".gitmodules", "[submodule \"keys\"]\npath = gate/keys\nurl = ./keys\n");
    let mut job = request_into(project, |_| {}, |_| {});
    git(&job.project, "clone --quiet ../origin/gate/keys gate/keys");
    job.run(inputs()).exits(0);

    let base = git(&job.project, "rev-parse HEAD");
    job.project.write("gate/keys/team.pub", job.project.read("../own.pub"));
    commit_keys(&job.project);
    commit(job.project.write(".gitmodules", "[submodule \"keys\"]\npath = gate/keys\nurl = ./keys\nignore = all\n"));
    job.event["pull_request"]["base"]["sha"] = base.into();
    job.run(inputs()).exits(1).shows("+Subproject commit").shows("is not approved");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_policy_from_elsewhere_cannot_lead_to_the_requests_key() {
    let job = request_into(team(), sign_own_grade, |_| {});
    let [index, key] = ["grades", "gate/keys/team.pub"].map(|name| job.project.path(name));
    job.project.write("../policy.yaml", json!({ "version": "1.0", "trust": { "index": index, "signers": [key] } }));
    let policy = job.project.path("../policy.yaml").canonicalize().unwrap();
    job.run(json!({ "policy": policy })).exits(1).shows("is not approved");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_requests_policy_cannot_put_the_runners_files_into_the_summary() {
    let widen = |project: &Project| _ = project.write("gate/policy.yaml", GRADED.replace("../grades/", ".."));
    let job = request_into(team(), widen, |_| {});
    job.project.write("untracked.txt", "made by an earlier step");
    let finished = job.run(inputs()).exits(1);
    assert!(!finished.summary.contains("earlier step") && !finished.summary.contains("[core]"));
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_release_that_cannot_list_the_files_does_not_use_the_requests() {
    let job = request_into(team(), sign_own_grade, |_| {});
    job.script("../launcher", &format!("[ \"$2\" != files ] || exit 2; exec '{BINARY}' \"$@\""));
    job.pack(super::runner::TARGET);
    job.run(inputs()).exits(2).shows("there is no index here");
}
