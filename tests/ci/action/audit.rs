//! `servers` and `min-grade`.

use serde_json::json;

use super::runner::*;
use crate::common::*;

fn job() -> Job {
    let project = Project::with("mock.py", include_str!("../../probes/mock.py"));
    project.write(".mcp.json", config(json!({ "command": "python3", "args": ["mock.py", "poisoned"] })));
    Job::new(project)
}

#[test]
#[ignore = "needs bash, curl, bubblewrap, strace and Python"]
fn the_named_servers_are_graded() {
    let job = job();
    let inputs = |all_tools| json!({ "servers": "python3 mock.py clean\n", "min-grade": "A", "all-tools": all_tools, "timeout": "2m" });
    job.run(inputs("false")).exits(1).shows("## Grade B").shows("below the minimum grade");
    job.run(inputs("true")).exits(0).shows("## Grade A, score 100/100");
}

#[test]
#[ignore = "needs bash and curl"]
fn a_discovered_server_is_never_audited() {
    let job = job();
    assert!(!job.run(json!({ "all-tools": "true" })).exits(0).summary.contains("Grade"));
    job.run(json!({ "min-grade": "B" })).exits(2).shows("needs `servers`");
    job.run(json!({ "servers": "mock.py", "source": "." })).exits(2).shows("use the Action twice");
}
