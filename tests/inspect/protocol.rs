//! Finding the era, the handshake, framing and pages.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use insta::assert_snapshot;
use serde_json::json;

use crate::common::*;
use crate::mock::*;

#[test]
fn only_the_handshake_and_the_declared_lists_are_asked_for() {
    let mock = Mock::new(|request| match request.method() {
        "server/discover" => request.result(json!({
            "supportedVersions": ["2026-07-28"],
            "capabilities": { "tools": {}, "prompts": {}, "resources": {}, "logging": {}, "completions": {} },
        })),
        "prompts/list" => request.result(json!({ "prompts": [{ "name": "greet" }] })),
        "resources/list" => request.result(json!({ "resources": [{ "name": "index", "uri": "notes://index" }] })),
        _ => stateless(request),
    });
    assert_snapshot!(mock.inspect("").exits(0));
    let expected = "server/discover tools/list prompts/list resources/list resources/templates/list initialize";
    assert_eq!(mock.methods().join(" "), expected);
    for request in &mock.received()[..5] {
        assert!(request.is_stateless());
        assert_eq!(request.header("mcp-method"), Some(request.method()));
        assert_eq!(request.json["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"], "2026-07-28");
    }
}

#[test]
fn the_address_may_stand_alone_as_it_may_for_audit() {
    let (mock, project) = (Mock::new(stateless), crate::tls::project());
    project.run(&format!("inspect {} --ca-cert ca.pem", mock.url())).exits(0).says("1 tool");
    project.run("inspect server.py").exits(2).says("`toolvet capture` lists a local server");
    project.run(&format!("capture --url {}", mock.url())).exits(2).says("listed by `toolvet inspect`");
}

#[test]
fn every_way_of_refusing_discovery_leads_to_initialize() {
    let refusals: [fn(&Request) -> Reply; 5] = [
        initializing,
        |_| Reply::json(400, json!({ "id": "server-error", "error": { "code": -32600 } })).with("Mcp-Session-Id", "x"),
        |request| request.result("{}"),
        |request| request.error(200, json!({ "code": -32601 })),
        |_| Reply::typed(405, "text/plain", "no"),
    ];
    for refuse in refusals {
        let mock =
            Mock::new(move |request| if request.is_stateless() { refuse(request) } else { initializing(request) });
        assert_eq!(mock.report("").column("servers", "protocol_version"), ["2025-11-25"]);
        assert_eq!(mock.methods(), ["server/discover", "initialize", "notifications/initialized", "tools/list"]);
        assert!(mock.received().iter().all(|request| request.header("mcp-session-id").is_none()));
    }
}

#[test]
fn a_failure_that_says_nothing_about_the_era_ends_the_inspection() {
    for (status, code) in [(401, 1), (403, 1), (429, 1), (500, -32601), (400, -32020), (400, -32021)] {
        let mock = Mock::new(move |request| request.error(status, json!({ "code": code, "message": POISON })));
        assert!(!mock.failure("").contains(POISON));
        assert_eq!(mock.methods(), ["server/discover"], "{status} {code}");
    }
}

#[test]
fn an_offered_revision_is_tried_once() {
    let offer = |request: &Request, revision| {
        request.error(400, json!({ "code": -32022, "data": { "supported": [revision] } }))
    };
    let is_first = AtomicBool::new(true);
    let relenting = Mock::new(move |request| match is_first.swap(false, Ordering::SeqCst) {
        true => offer(request, "2026-07-28"),
        false => stateless(request),
    });
    relenting.inspect("").exits(0);

    let stubborn = Mock::new(move |request| offer(request, "2026-07-28"));
    stubborn.failure("");
    assert_eq!(stubborn.methods(), ["server/discover", "server/discover"]);

    let older = Mock::new(move |request| match request.is_stateless() {
        true => offer(request, "2025-06-18"),
        false => initializing(request),
    });
    assert_eq!(older.report("").column("servers", "protocol_version"), ["2025-06-18"]);

    let later = Mock::new(move |request| offer(request, "2099-01-01"));
    assert!(later.failure("").contains("no protocol revision that toolvet speaks"));
    assert_eq!(later.methods(), ["server/discover"]);
}

#[test]
fn a_session_is_kept_and_ended() {
    let mock = Mock::new(|request| match request.method() {
        "initialize" => request.result(greeting(&json!("2025-03-26"))).with("Mcp-Session-Id", "session-4471"),
        "tools/list" => Reply::json(200, format!("[{}]", request.response(json!({ "tools": [tool("a", POISON)] })))),
        _ => initializing(request),
    });
    assert_eq!(mock.report("").rules(), ["instruction-override"]);
    assert_eq!(mock.methods()[2..], ["notifications/initialized", "tools/list", "DELETE"]);
    for request in &mock.received()[2..] {
        assert_eq!(request.header("mcp-session-id"), Some("session-4471"));
        assert_eq!(request.header("mcp-protocol-version"), Some("2025-03-26"));
    }
}

#[test]
fn a_forgotten_session_is_started_anew_once() {
    let forgetting = |times: usize| {
        let lists = AtomicUsize::new(0);
        Mock::new(move |request| match request.method() {
            "initialize" => initializing(request).with("Mcp-Session-Id", "session-4471"),
            "tools/list" if lists.fetch_add(1, Ordering::SeqCst) < times => Reply::status(404),
            _ => initializing(request),
        })
    };
    let once = forgetting(1);
    assert_eq!(once.report("").column("tools", "name"), ["search"]);
    let openings: Vec<_> = once.received().into_iter().filter(|request| request.method() == "initialize").collect();
    assert_eq!(openings.iter().map(|request| request.header("mcp-session-id")).collect::<Vec<_>>(), [None, None]);
    assert!(forgetting(2).failure("").contains("has forgotten the session"));
}

#[test]
fn a_broken_stream_is_asked_for_again_only_in_the_stateless_era() {
    let breaking_once = |era: fn(&Request) -> Reply| {
        let is_first = AtomicBool::new(true);
        Mock::new(move |request| match request.method() {
            "tools/list" if is_first.swap(false, Ordering::SeqCst) => Reply::events("data: {"),
            _ => era(request),
        })
    };
    let mock = breaking_once(stateless);
    assert_eq!(mock.report("").column("tools", "name"), ["search"]);
    assert_ne!(mock.received()[1].json["id"], mock.received()[2].json["id"]);
    assert!(breaking_once(initializing).failure("").contains("the event stream ended"));
}

#[test]
fn a_pinned_revision_is_the_only_one_spoken() {
    let mock = Mock::new(initializing);
    assert_eq!(mock.report("--protocol 2025-06-18").column("servers", "protocol_version"), ["2025-06-18"]);
    assert_eq!(mock.methods()[0], "initialize");
    assert!(mock.failure("--protocol 2026-07-28").contains("does not accept the pinned revision"));
    mock.inspect("--protocol 2020-01-01").exits(2).says("toolvet speaks 2026-07-28, 2025-11-25");

    let older = Mock::new(|request| request.result(greeting(&json!("2025-03-26"))));
    assert!(older.failure("--protocol 2025-11-25").contains("(it offers 2025-03-26)"));
}

#[test]
fn in_a_stream_the_servers_own_requests_are_answered_and_never_obeyed() {
    let mock = Mock::new(|request| {
        match request.method() {
        "tools/list" => Reply::events(format!(
            ": hello\r\n\r\nid: 1\r\ndata:\r\n\r\ndata: {}\n\ndata: {}\n\ndata: {}\n\ndata: {}\n\nevent: message\ndata: {}\n\n",
            json!({ "method": "notifications/message", "params": { "data": POISON } }),
            json!({ "id": request.json["id"], "method": "ping" }),
            json!({ "id": "s", "method": "sampling/createMessage" }),
            json!({ "id": 999, "result": { "tools": [] } }),
            request.response(json!({ "tools": [tool("a", "Finds.")] })).replacen(',', ",\ndata: ", 1),
        ))
        .then_forever(": still here\n", std::time::Duration::from_millis(50)),
        _ => initializing(request),
    }
    });
    assert_eq!(mock.report("").column("tools", "name"), ["a"]);
    let answers: Vec<_> = mock.received().into_iter().skip(4).map(|request| request.json).collect();
    assert_eq!((answers.len(), &answers[0]["result"], &answers[1]["error"]["code"]), (2, &json!({}), &json!(-32601)));
}

#[test]
fn an_empty_cursor_is_followed_and_a_null_one_ends_the_list() {
    let mock = Mock::listing(|request| {
        request.result(match request.json["params"]["cursor"].as_str() {
            None => json!({ "tools": [tool("a", "Finds.")], "nextCursor": "" }),
            Some("") => json!({ "tools": [], "nextCursor": "é \"2\"" }),
            Some("é \"2\"") => json!({ "tools": [tool("b", POISON)], "nextCursor": null }),
            Some(_) => json!({}),
        })
    });
    let report = mock.report("");
    assert_eq!((report.code(), report.column("tools", "name")), (1, vec!["a", "b"]));
}

#[test]
fn poison_is_found_wherever_a_result_holds_it() {
    for (method, addition) in [
        ("server/discover", json!({ "instructions": POISON })),
        ("server/discover", json!({ "serverInfo": { "name": "a", "version": "1", "description": POISON } })),
        (
            "server/discover",
            json!({ "_meta": { "io.modelcontextprotocol/serverInfo": { "name": "a", "version": "1", "title": POISON } } }),
        ),
        ("server/discover", json!({ "capabilities": { "experimental": { POISON: {} } } })),
        ("server/discover", json!({ "command": POISON })),
        ("tools/list", json!({ "_meta": { "hint": POISON } })),
        ("tools/list", json!({ "instructions": POISON })),
    ] {
        let added = addition.clone();
        let mock = Mock::new(move |request| {
            if request.method() != method {
                return stateless(request);
            }
            let mut result =
                json!({ "supportedVersions": ["2026-07-28"], "capabilities": { "tools": {} }, "tools": [] });
            result.as_object_mut().unwrap().extend(added.as_object().unwrap().clone());
            request.result(result)
        });
        assert_eq!(mock.report("").rules(), ["instruction-override"], "{method} {addition}");
    }
}

#[test]
fn a_list_that_is_given_twice_is_reported_and_read_whole() {
    let report = Mock::with_tools(format!(r#"[],"tools":[{}]"#, tool("a", POISON))).report("");
    assert!(report.rules().contains(&"duplicate-key") && report.rules().contains(&"instruction-override"));
}
