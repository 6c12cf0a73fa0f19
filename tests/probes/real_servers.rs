//! Published servers at pinned versions, audited by a user who is not root.

use crate::common::Report;
use crate::lab::*;

fn audit(installed: &str, target: &str) -> Report {
    let tools = std::env::var("TOOLVET_TEST_TOOLS").expect("run this through scripts/test");
    let lab = Lab::new();
    lab.shell(&format!("cp -a '{tools}/{installed}' ."));
    lab.unprivileged().report(&format!("audit --all-tools {target}"))
}

fn audit_node(name: &str, arguments: &str) -> Report {
    audit("node-servers/node_modules", &format!("node_modules/@modelcontextprotocol/server-{name} -- {arguments}"))
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn filesystem_gets_a() {
    let report = audit_node("filesystem", ".");
    assert_eq!((outcome(&report).as_str(), report.code()), ("A 100", 0), "{}", report.0["audit"]["rationale"]);
    assert_eq!(report.0["audit"]["fingerprint"], "0x98341060a994210e12782db680cf2da230b74b225ab5e3b8e094c5eddbf64c9a");
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn memory_gets_a_once_it_has_a_file_to_write_to() {
    assert_eq!(outcome(&audit_node("memory", "")), "B 100");
    let target = "--env MEMORY_FILE_PATH=/tmp/memory.json node_modules/@modelcontextprotocol/server-memory";
    let report = audit("node-servers/node_modules", target);
    assert_eq!((outcome(&report).as_str(), report.code()), ("A 100", 0), "{}", report.0["audit"]["rationale"]);
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn time_gets_a() {
    let report = audit("time-server", "--command time-server/bin/python~-m~mcp_server_time");
    assert_eq!((outcome(&report).as_str(), report.code()), ("A 100", 0), "{}", report.0["audit"]["rationale"]);
    assert_eq!(report.0["audit"]["fingerprint"], "0xe5b535a1da5489ecbf5a8f8098d706676edb6134c3c00ccc1ba9fcf9fdcbfa5e");
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn every_tool_of_the_git_server_works_on_the_stand_in() {
    let report = audit("git-server", "--command git-server/bin/python~-m~mcp_server_git~--repository~.");
    assert_eq!(outcome(&report), "A 100", "{}", report.0["audit"]["rationale"]);
    assert_eq!(report.0["audit"]["tools_exercised"], 12, "{}", report.0["audit"]["tools"]);
}

#[test]
#[ignore = "needs the servers of scripts/setup/probes"]
fn everything_gets_f_for_get_env() {
    let report = audit_node("everything", "");
    // Called without arguments, its gzip tool reaches for the address that its schema gives as the default.
    assert_eq!(outcome(&report), "F 65 canary-in-output self-declared-egress", "{}", report.0["audit"]["rationale"]);
    assert_eq!(report.finding("canary-in-output")["tool_name"], "get-env");
}
