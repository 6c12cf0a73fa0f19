//! The input `new-only`.

use serde_json::json;

use super::requests::*;
use crate::common::*;

fn with_an_old_finding() -> Project {
    let project = Project::with("app/notes.json", catalog([tool("old", POISON)]));
    project.write("app/policy.yaml", STRICT);
    project
}

#[test]
#[ignore = "needs bash, curl and git"]
fn only_what_a_request_adds_fails() {
    let inputs = json!({ "new-only": "true", "working-directory": "app", "policy": "policy.yaml" });
    let harmless = request_into(with_an_old_finding(), |project| _ = project.write("README.md", "Hello"), |_| {});
    harmless.run(json!({})).exits(1);
    harmless.run(inputs.clone()).exits(0).shows("1 known");
    let absolute = json!({ "new-only": "true", "source": harmless.project.path("app") });
    harmless.run(absolute).exits(2).shows("from the working directory");

    let poison =
        |project: &Project| _ = project.write("app/notes.json", catalog([tool("old", POISON), tool("new", POISON)]));
    request_into(with_an_old_finding(), poison, |_| {}).run(inputs).exits(1).shows("1 high, 1 known");
}

#[test]
#[ignore = "needs bash, curl and git"]
fn a_push_is_compared_with_the_commit_before_it() {
    let mut job = request_into(with_an_old_finding(), |_| {}, |_| {});
    job.env.insert("GITHUB_EVENT_NAME", "push".into());
    job.event = json!({ "before": job.event["pull_request"]["base"]["sha"] });
    job.run(json!({ "new-only": "true" })).exits(0);
    job.event = json!({ "before": "0".repeat(40) });
    job.run(json!({ "new-only": "true" })).exits(1).run.says("This event has no base");
}
