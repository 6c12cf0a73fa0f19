//! Merge queues, whose event has a base but no labels.

use serde_json::{Value, json};

use super::requests::*;
use super::runner::*;
use crate::common::*;

const EVENTS: &str = "../served/repos/team/app/issues/7/events";

/// Pull request 7 in the queue, which knows what `maintainer`, `triager` and `author` may do.
fn queued(change: impl Fn(&Project)) -> Job {
    let mut job = request(change);
    for (name, permission) in [("maintainer", "write"), ("triager", "read"), ("author", "write")] {
        label(&mut job, "", name, permission);
    }
    let (base, head) = (git(&job.project, "-C ../origin rev-parse main"), git(&job.project, "rev-parse HEAD"));
    let branch = format!("refs/heads/gh-readonly-queue/main/pr-7-{base}");
    let group = json!({ "base_sha": base, "head_sha": head, "head_ref": branch });
    job.event = json!({ "action": "checks_requested", "merge_group": group });
    job.project.write("../served/repos/team/app/pulls/7", json!({ "user": { "login": "author" } }));
    job
}

fn event(kind: &str, label: &str, actor: &str) -> Value {
    json!({ "event": kind, "label": { "name": label }, "actor": { "login": actor } })
}

#[test]
#[ignore = "needs bash, curl and git"]
fn an_ordinary_request_passes_and_nothing_is_uploaded() {
    let job = queued(|_| {});
    assert_eq!(job.run(gated()).exits(0).upload, None);
    assert!(!job.server.requests().contains("/repos/team/app/"));
}

#[test]
#[ignore = "needs bash, curl, git and jq"]
fn a_change_needs_the_label_on_its_pull_request() {
    let job = queued(accept_new_wording);
    let added = |actor| event("labeled", "toolvet-approved", actor);
    let removed = event("unlabeled", "toolvet-approved", "maintainer");
    for (events, code, reason) in [
        (json!([event("labeled", "docs", "maintainer")]), 1, "to pull request 7"),
        (json!([added("maintainer"), removed]), 1, "to pull request 7"),
        (json!([added("maintainer"), removed, added("author")]), 1, "Someone other than its author"),
        (json!([added("triager")]), 1, "Only someone with write access"),
        (json!([added("maintainer"), { "event": "added_to_merge_queue" }]), 0, "Approved by `maintainer`"),
    ] {
        job.project.write(EVENTS, events);
        job.run(gated()).exits(code).shows(reason);
    }
    // The branch that is trusted does not have the approved baseline yet.
    job.run(json!({ "baseline": BASELINE, "trusted-ref": "main" })).exits(0);

    job.project.write(&format!("{EVENTS}?per_page=100&page=1"), json!(vec![added("maintainer"); 100]));
    job.project.write(EVENTS, json!([removed]));
    job.run(gated()).exits(1).shows("to pull request 7");

    job.forbid("pulls/7", "Resource not accessible by integration");
    job.run(gated()).exits(1).shows("HTTP 403: Resource not accessible").shows("`pull-requests: read`");
}
