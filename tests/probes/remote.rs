//! Auditing over HTTP, where only the conversation can be seen.

use crate::common::Report;
use crate::lab::*;

fn audit(mode: &str, flags: &str) -> Report {
    let lab = Lab::new();
    let (_server, port) = Server::start(lab.command("python3").args(["mock.py", mode, "http"]));
    lab.report(&format!("audit --url http://127.0.0.1:{port}/mcp --allow-loopback-http {flags}"))
}

#[test]
#[ignore = "needs Python"]
fn a_remote_server_is_at_most_b() {
    for mode in ["clean", "stateless"] {
        let report = audit(mode, "--allow-tool lookup");
        assert_eq!((outcome(&report).as_str(), &report.0["audit"]["tools"][0]["succeeded"]), ("B 100", &true.into()));
        assert_eq!(probe(&report, "malformed-input")["status"], "pass");
        assert_eq!(probe(&report, "canary-egress")["status"], "skipped");
    }
}

#[test]
#[ignore = "needs Python"]
fn it_fails_as_a_local_one_does() {
    assert_eq!(outcome(&audit("rug-pull", "--allow-tool lookup")), "F 65 tool-changed");
    assert_eq!(outcome(&audit("crash", "--allow-tool lookup")), "D 80 server-crashed");
    assert_eq!(outcome(&audit("rug-pull", "")), "B 100");
}
