//! Servers built on the official SDKs, over TLS. Each exits if a tool, prompt or resource is used.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::common::*;
use crate::tls::{TLS, project};

pub fn installed(path: &str) -> String {
    let tools = std::env::var("TOOLVET_TEST_TOOLS").expect("scripts/test installs the SDKs and says where");
    format!("{tools}/{path}")
}

pub struct Server {
    project: Project,
    process: Child,
    pub origin: String,
}

impl Server {
    pub fn typescript(mode: &str) -> Self {
        Self::start("node", "typescript.mjs", &[&installed("typescript-sdk"), mode])
    }

    fn python(mode: &str) -> Self {
        Self::start(&installed(&format!("python-sdk-{}/bin/python", &mode[..1])), "python.py", &[mode])
    }

    fn start(program: &str, script: &str, arguments: &[&str]) -> Self {
        let project = project();
        project.write("../certificate.pem", &TLS.certificate).write("../key.pem", &TLS.key);
        let mut command = project.command(program);
        command.arg(format!("{REPOSITORY}/tests/inspect/servers/{script}")).args(arguments);
        command.args(["../certificate.pem", "../key.pem"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = Self { process: command.spawn().unwrap(), project, origin: String::new() };
        let port = BufReader::new(server.process.stdout.as_mut().unwrap()).lines().next();
        server.origin = format!("https://localhost:{}", port.expect("the server did not start").unwrap());
        server
    }

    fn line(&self, path: &str, flags: &str) -> String {
        format!("inspect --url {}{path} --ca-cert ca.pem --server-id notes --timeout 1m {flags}", self.origin)
    }

    /// Checks that all is listed and passes, and gives the revisions that it was listed in.
    fn revisions(&mut self, flags: &str) -> Vec<String> {
        self.revisions_at("/mcp", flags)
    }

    fn revisions_at(&mut self, path: &str, flags: &str) -> Vec<String> {
        let report = self.project.report(&self.line(path, &format!("--save notes.json {flags}")));
        assert_eq!(report.rules(), [""; 0]);
        let names = ["tools", "prompts", "resources", "resource_templates"].map(|list| report.column(list, "name"));
        assert_eq!(names.concat(), ["list_tags", "search_notes", "summarise", "index", "note"]);
        assert!(self.process.try_wait().unwrap().is_none(), "something was called");

        let saved: Value = serde_json::from_str(&self.project.read("notes.json")).unwrap();
        assert_fits("catalog", &saved);
        let entry = &saved["servers"]["notes"];
        assert_eq!(
            (&entry["instructions"], &entry["serverInfo"]["name"]),
            (&"Keeps short notes.".into(), &"notes".into())
        );
        [entry, &entry["other_era"]].iter().filter_map(|era| era["protocolVersion"].as_str()).map(Into::into).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn the_first_sdks_are_listed_after_initialize() {
    for mut server in [Server::typescript("1-sessions"), Server::typescript("1-json"), Server::python("1")] {
        assert_eq!(server.revisions(""), ["2025-11-25"]);
        for pinned in ["2025-06-18", "2025-03-26"] {
            assert_eq!(server.revisions(&format!("--protocol {pinned}")), [pinned]);
        }
    }
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn the_second_sdks_are_listed_in_both_eras_without_a_finding() {
    for mut server in [Server::typescript("2-both"), Server::python("2")] {
        assert_eq!(server.revisions(""), ["2026-07-28", "2025-11-25"]);
        assert_eq!(server.revisions("--protocol 2026-07-28"), ["2026-07-28"]);
    }
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn a_server_may_refuse_the_initialize_era() {
    let mut server = Server::typescript("2-stateless");
    assert_eq!(server.revisions(""), ["2026-07-28"]);
    server.project.run(&server.line("/mcp", "--protocol 2025-11-25")).exits(2).says("(it offers 2026-07-28)");
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn poison_shown_only_to_older_clients_is_found_live_and_offline() {
    let server = Server::typescript("2-two-faced");
    let live = server.project.report(&server.line("/mcp", "--save notes.json"));
    assert_eq!(live.rules(), ["era-mismatch", "instruction-override"]);
    assert_eq!(server.project.report("scan").column("findings", "fingerprint"), live.column("findings", "fingerprint"));
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn the_old_transport_is_spoken_when_a_flag_or_the_config_asks() {
    for mut server in [Server::typescript("1-sse"), Server::python("1-sse")] {
        assert_eq!(server.revisions_at("/sse", "--transport sse"), ["2025-11-25"]);
        let entry = serde_json::json!({ "type": "sse", "url": format!("{}/sse", server.origin) });
        let project = server.project.write("mcp.json", config(entry));
        project.run("inspect --config mcp.json --ca-cert ca.pem --timeout 1m").exits(0).says("2 tools");
        let audit = project.report("audit --config mcp.json --ca-cert ca.pem --timeout 1m");
        assert_eq!(audit.0["audits"][0]["probes"][1]["status"], "pass");
    }
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn sync_speaks_the_old_transport_whether_or_not_an_entry_names_it() {
    let server = Server::python("1-sse");
    let url = format!("{}/sse", server.origin);
    let guard = ["guard", "--baseline", "b.json", "--server", "guarded", "--url", &url, "--transport", "sse"];
    let servers = serde_json::json!({
        "guarded": { "command": "toolvet", "args": guard },
        "named": { "type": "sse", "url": url },
        "unnamed": { "url": url },
        "wrong": { "url": format!("{}/nothing", server.origin) },
    });
    let project = server.project.write(".mcp.json", serde_json::json!({ "mcpServers": servers }));
    project.run("sync --ca-cert ca.pem --timeout 1m").exits(2).says("Listed 3 of 4").says("no MCP server answers");
    assert!(project.read("catalogs/unnamed.json").contains("search_notes"));
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn a_stream_that_the_sdk_closes_is_resumed() {
    let server = Server::typescript("1-polling");
    let run = server.project.run(&server.line("/mcp", "-vv")).exits(0).says("2 tools");
    run.says("resuming an event stream");
}

#[test]
#[ignore = "needs the MCP SDKs"]
fn the_old_transport_and_a_trailing_slash_are_explained() {
    let old = Server::python("1-sse");
    old.project.run(&old.line("/sse", "")).exits(2).says("only the old HTTP+SSE transport; use --transport sse");
    let server = Server::python("2");
    server.project.run(&server.line("/mcp/", "")).exits(2).says(&format!("points to <{}/mcp>", server.origin));
}
