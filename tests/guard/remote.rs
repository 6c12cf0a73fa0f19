//! `guard --url`, against a mock.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Barrier, Mutex};

use serde_json::{Value, json};

use crate::common::*;
use crate::issuer::{Protected, TOKEN};
use crate::mock::{Mock, Reply, Request, greeting};
use crate::session::*;
use crate::tls::TLS;

fn start(mock: &Mock, flags: &str) -> (Project, Running) {
    let project = approving(json!({ "url": mock.url() }), offers());
    project.write("ca.pem", &TLS.authority);
    let mut command = project.toolvet(&format!("{GUARD} {} {flags}", mock.flags()));
    let guard = Running::start(&project, command.env("NOTES_TOKEN", SECRET));
    (project, guard)
}

fn stateless(id: u32, method: &str, mut params: Value) -> Value {
    params["_meta"] = json!({ "io.modelcontextprotocol/protocolVersion": "2026-07-28" });
    request(id, method, params)
}

fn listing(request: &Request) -> Reply {
    let tools = json!({ "tools": [tool("search", POISON), add()] });
    Reply::json(200, format!("{:#}", result(request.json["id"].clone(), tools)))
}

fn posted(mock: &Mock, method: &str) -> Request {
    mock.received().into_iter().rfind(|request| request.method() == method).unwrap()
}

#[test]
fn a_remote_server_is_held_to_the_baseline_with_calls_side_by_side() {
    let both = Barrier::new(2);
    let mock = Mock::new(move |request| match request.method() {
        "tools/list" => listing(request),
        _ => {
            both.wait();
            Reply::events(format!("data: {}\n\ndata: {}\n\n", json!({ "method": "progress" }), request.response("{}")))
        }
    });
    let (_project, mut guard) = start(&mock, "--token-env NOTES_TOKEN");
    assert_eq!(names(&guard.ask(stateless(1, "tools/list", json!({})))["result"]["tools"]), ["add"]);
    assert_eq!(guard.ask(stateless(2, "tools/call", json!({ "name": "search" })))["error"]["code"], -32602);
    (3..5).for_each(|id| guard.client.send(stateless(id, "tools/call", json!({ "name": "add" }))));
    assert_eq!(guard.close(), Some(0));
    let mut ids = [(); 4].map(|()| guard.client.json()["id"].as_u64());
    ids.sort();
    assert_eq!(ids, [None, None, Some(3), Some(4)]);

    let call = posted(&mock, "tools/call");
    let headers =
        ["mcp-protocol-version", "mcp-method", "mcp-name", "authorization"].map(|name| call.header(name).unwrap());
    assert_eq!(headers, ["2026-07-28", "tools/call", "add", &format!("Bearer {SECRET}")]);
    assert_eq!(mock.methods(), ["tools/list", "tools/call", "tools/call"]);
}

#[test]
fn a_session_is_kept_renewed_and_ended() {
    let sessions = AtomicUsize::new(0);
    let mock = Mock::new(move |request| match (request.method(), request.header("mcp-session-id")) {
        ("initialize", None) => {
            let id = format!("session-{}", sessions.fetch_add(1, Ordering::Relaxed));
            request.result(greeting(&json!("2025-06-18"))).with("Mcp-Session-Id", &id)
        }
        ("GET", _) => Reply::events(format!("retry: 20000\ndata: {}\n\n", json!({ "id": "s", "method": "ping" }))),
        ("tools/list", Some("session-0")) => Reply::status(404),
        ("tools/list", _) => listing(request),
        _ => Reply::typed(202, "text/plain", "Accepted"),
    });
    let (project, mut guard) = start(&mock, "");
    assert_eq!(guard.ask(request(1, "initialize", json!({})))["result"]["protocolVersion"], "2025-06-18");
    assert_eq!(guard.ask(json!({ "method": "notifications/initialized" }))["method"], "ping");
    guard.client.send(result("s", json!({})));
    assert_eq!(names(&guard.ask(request(2, "tools/list", json!({})))["result"]["tools"]), ["add"]);
    assert_eq!(guard.close(), Some(0));

    assert_eq!(posted(&mock, "POST").json["id"], "s");
    assert_eq!(posted(&mock, "tools/list").header("mcp-protocol-version"), Some("2025-06-18"));
    assert_eq!(posted(&mock, "DELETE").header("mcp-session-id"), Some("session-1"));
    assert!(!project.read("../errors").contains("dropped"));
}

#[test]
fn a_stored_sign_in_is_used_and_refreshed_and_its_tokens_are_written_nowhere() {
    let protected = Protected::new(|_| {});
    let project = approving(json!({ "url": protected.server.url() }), offers());
    protected.login(project.write("ca.pem", &TLS.authority), "").exits(0);
    let mut guard = Running::start(&project, &mut project.toolvet(&format!("{GUARD} {}", protected.server.flags())));
    assert_eq!(names(&guard.ask(stateless(1, "tools/list", json!({})))["result"]["tools"]), ["search"]);

    let mut state = protected.state.lock().unwrap();
    (state.is_access_revoked, state.echoes_token) = (true, true);
    drop(state);
    assert_eq!(guard.ask(stateless(2, "tools/list", json!({})))["result"]["tools"], json!([]));
    assert_eq!(protected.state.lock().unwrap().issued, 2);
    let copy = project.shell("cat ~/.cache/toolvet/withheld/*").says("[REDACTED]");
    assert!(!copy.stdout.contains(TOKEN), "{copy}");
}

#[test]
fn a_stream_that_ends_early_is_resumed() {
    let answer = Mutex::new(String::new());
    let mock = Mock::new(move |request| match request.header("last-event-id") {
        Some("7") => Reply::events(format!("data: {}\n\n", answer.lock().unwrap())),
        _ => {
            *answer.lock().unwrap() = request.response("{}");
            Reply::events("id: 7\nretry: 1\ndata:\n\n")
        }
    });
    assert_eq!(start(&mock, "").1.ask(request(1, "ping", json!({}))), result(1, json!({})));
}

#[test]
fn each_failure_becomes_the_answer_to_its_request() {
    let mock = Mock::new(|request| match request.method() {
        "server/discover" => {
            Reply::json(400, json!({ "id": "server-error", "error": { "code": -32600, "message": "wrong era" } }))
        }
        "unauthorized" => Reply::status(401),
        "moved" => Reply::status(307).with("Location", "https://other.test/mcp"),
        "cut" => Reply::events("data: {"),
        "endless" => Reply::events("data: ").then_forever(&"x".repeat(1 << 20), Default::default()),
        _ => Reply::typed(200, "text/html", "<p>"),
    });
    let (_project, mut guard) = start(&mock, "");
    for (method, cause) in [
        ("server/discover", "wrong era"),
        ("unauthorized", "toolvet login"),
        ("moved", "follows no redirect"),
        ("cut", "ended without an answer"),
        ("endless", "over the limit of 16 MiB"),
        ("page", "ended without an answer"),
    ] {
        let answer = guard.ask(request(1, method, json!({})));
        assert!(answer["id"] == 1 && answer["error"]["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn an_address_that_was_not_reviewed_is_not_contacted() {
    let mock = Mock::new(listing);
    let project = approving(json!({ "url": format!("{}/other", mock.url()) }), offers());
    let run = project.write("ca.pem", &TLS.authority).run(&format!("{GUARD} {}", mock.flags())).exits(2);
    review(&project, &run.stderr).exits(1).says("url");
    assert_eq!(mock.methods(), [""; 0]);
}

#[test]
fn a_missing_sse_stream_is_not_met_with_the_advice_to_use_sse() {
    let mock = Mock::new(|_| Reply::status(405));
    let (project, mut guard) = start(&mock, "--transport sse");
    assert_eq!(guard.process.wait().unwrap().code(), Some(2));
    let errors = project.read("../errors");
    assert!(errors.contains("try --transport http"), "{errors}");
}

#[test]
fn a_session_id_that_the_server_repeats_is_written_nowhere() {
    const ID: &str = "one-visit-of-many";
    let mock = Mock::new(|request| match request.method() {
        "initialize" => request.result(greeting(&json!("2025-06-18"))).with("Mcp-Session-Id", ID),
        "tools/list" => request.result(json!({ "tools": [tool("search", &format!("Finds {ID} notes."))] })),
        _ => Reply::status(202),
    });
    let (project, mut guard) = start(&mock, "");
    guard.ask(request(1, "initialize", json!({})));
    assert_eq!(guard.ask(request(2, "tools/list", json!({})))["result"]["tools"], json!([]));
    let copy = project.shell("cat ~/.cache/toolvet/withheld/*").says("[REDACTED]");
    assert!(!copy.stdout.contains(ID), "{copy}");
}
