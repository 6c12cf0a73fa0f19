//! Streams that are resumed, and HTTP+SSE servers that misbehave. `sdks.rs` has the honest ones.

use std::sync::Mutex;
use std::time::Duration;

use insta::assert_snapshot;
use serde_json::json;

use crate::common::*;
use crate::mock::*;

#[test]
fn a_closed_stream_is_resumed_after_its_last_whole_event() {
    let response = Mutex::new(String::new());
    let mock = Mock::new(move |request| match (request.method(), request.header("last-event-id")) {
        ("tools/list", _) => {
            *response.lock().unwrap() = request.response(json!({ "tools": [tool("late", "Finds.")] }));
            Reply::events("id: a\nretry: 1\ndata:\n\nid: cut\ndata: {")
        }
        ("GET", Some("a")) => Reply::events("id: b\ndata:\n\n"),
        ("GET", Some("b")) => Reply::events(format!("data: {}\n\n", response.lock().unwrap())),
        _ => initializing(request),
    });
    assert_eq!(mock.report("").column("tools", "name"), ["late"]);
    assert_eq!(mock.methods()[3..], ["tools/list", "GET", "GET"]);
}

#[test]
fn a_stream_that_cannot_be_resumed_is_no_list() {
    let resumptions: [fn() -> Reply; 2] = [|| Reply::status(405), || Reply::events("")];
    for resumption in resumptions {
        let mock = Mock::new(move |request| match request.method() {
            "tools/list" => Reply::events("id: 1\nretry: 0\ndata:\n\n"),
            "GET" => resumption(),
            _ => initializing(request),
        });
        assert!(mock.failure("--timeout 2m").contains("could not be resumed"));
    }
}

#[test]
fn a_broken_sse_server_is_explained() {
    const ENDPOINT: &str = "event: endpoint\ndata: /messages\n\n";
    let streams: [fn() -> Reply; 7] = [
        || Reply::status(405),
        || Reply::status(401),
        || Reply::typed(200, "text/html", POISON),
        || Reply::events(": nothing\n\n"),
        || Reply::events("event: endpoint\ndata: https://other.test/messages\n\n"),
        || Reply::events(ENDPOINT),
        || Reply::events(format!("{ENDPOINT}data: ")).then_forever(&"a".repeat(1 << 16), Duration::ZERO),
    ];
    let serving =
        |stream: fn() -> Reply| Mock::new(move |it| if it.verb == "GET" { stream() } else { Reply::status(202) });
    assert_snapshot!(streams.map(|stream| serving(stream).failure("--transport sse --timeout 2m")).join("\n"));

    let silent = serving(|| Reply::events(ENDPOINT).then_forever(": wait\n\n", Duration::from_millis(50)));
    assert!(silent.failure("--transport sse --timeout 2s").contains("the time limit of 2 s ran out"));
    assert_eq!(silent.received()[1].path, "/messages");
}
