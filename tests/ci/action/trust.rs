//! A pull request cannot approve itself.

use std::fs;

use serde_json::json;

use super::requests::*;
use super::runner::*;
use crate::common::*;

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
    job.run(json!({ "policy": POLICY, "trusted-ref": "missing" })).exits(2).shows("couldn't find remote ref missing");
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

#[test]
#[ignore = "needs bash, curl and git"]
fn a_requests_attributes_cannot_hide_its_change() {
    let job = request(|project| _ = project.write(POLICY, LAX).write(".gitattributes", "* -diff export-ignore\n"));
    job.run(gated()).exits(1).shows("+  fail_on: none");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn ten_findings_do_not_displace_the_verdict() {
    let poisoned = catalog((0..14).map(|number| tool(&format!("note_{number}"), POISON)));
    let mut job = request(|project| _ = project.write(POLICY, LAX).write("notes.json", &poisoned));
    job.upload_outcome = "failure";
    let unapproved = job.run(json!({ "policy": POLICY })).exits(1);
    let errors = unapproved.annotations("error");
    assert!(errors[0].contains("This pull request changes") && errors.len() == 8, "{errors:#?}");
    assert!(unapproved.annotations("warning").concat().contains("Code scanning did not take"));
    unapproved.run.says("Not annotated: 7 more findings");

    let incomplete = job.run(json!({ "source": "notes.json\nmissing.json" })).exits(2);
    assert!(incomplete.annotations("error")[0].contains("The scan is incomplete"));
}

fn advisory(id: &str, package: &str) -> String {
    json!({ "id": id, "affected": [{ "package": { "ecosystem": "npm", "name": package }, "versions": ["1.0.0"] }] })
        .to_string()
}

#[test]
#[ignore = "needs bash, curl and git"]
fn advisories_apply_and_a_request_cannot_remove_one() {
    let project = Project::with("osv/one.json", advisory("MAL-2030-1", "notes-mcp"));
    project.write("osv/two.json", advisory("MAL-2030-2", "other"));
    let change = |project: &Project| {
        project.write(".mcp.json", config(json!({ "command": "npx", "args": ["notes-mcp@1.0.0"] })));
        fs::remove_file(project.path("osv/one.json")).unwrap();
    };
    let job = request_into(project, change, |_| {});
    job.run(json!({})).exits(0);
    job.run(json!({ "advisories": "osv/" })).exits(1).shows("MAL-2030-1").shows("changes the advisories");

    // What an earlier step has downloaded is not the request's doing.
    job.project.write("downloaded/three.json", advisory("MAL-2030-3", "notes-mcp"));
    let finished = job.run(json!({ "advisories": "downloaded" })).exits(1).shows("MAL-2030-3");
    assert!(!finished.summary.contains("not approved"));
    job.run(json!({ "advisories": "missing.zip" })).exits(2).shows("missing.zip");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn downloaded_advisories_apply_beside_tracked_ones() {
    let project = Project::with("osv/one.json", advisory("MAL-2030-1", "other"));
    let change = |project: &Project| {
        project.write(".mcp.json", config(json!({ "command": "npx", "args": ["notes-mcp@1.0.0"] })));
    };
    let job = request_into(project, change, |_| {});
    job.run(json!({ "advisories": "osv" })).exits(0);
    job.project.write("osv/npm/two.json", advisory("MAL-2030-2", "notes-mcp"));
    job.run(json!({ "advisories": "osv" })).exits(1).shows("MAL-2030-2");
}
