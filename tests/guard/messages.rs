//! What is relayed byte for byte, and what is not relayed at all.

use serde_json::{Value, json};

use crate::common::*;
use crate::session::*;

#[test]
fn other_messages_are_relayed_byte_for_byte_in_any_order() {
    let mut session = Session::new("");
    session.list([search()]);
    let from_client = [
        r#"{ "id":"a", "jsonrpc":"2.0","method":"tools/call","params":{"name":"s\u0065arch","arguments":{"n":1.0e400}}}"#,
        "{\"jsonrpc\":\"2.0\",\"id\":9007199254740993,\"method\":\"vendor/é\"}\r",
        r#"{"jsonrpc":"2.0","id":"a","result":{"roots":[]}}"#,
        r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"a"}}"#,
        r#"[{"jsonrpc":"2.0","id":2,"method":"tools/list"}, {"jsonrpc":"2.0","id":3,"method":"ping"}]"#,
    ];
    let from_server = [
        r#"{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":1,"progress":0.50}}"#,
        r#"{"jsonrpc":"2.0","id":"a","method":"roots/list"}"#,
        r#"{"result":{},"error":null,"id":9007199254740993,"jsonrpc":"2.0"}"#,
        r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"no"}}"#,
        r#"{"jsonrpc":"2.0","id":"a","error":{"code":0,"message":"cancelled"}}"#,
        r#"[{"id":3,"result":{}}, {"id":2,"result":{"tools":[ {"inputSchema":{"type":"object"},"name":"add","description":"Adds a note."} ]}}]"#,
    ];
    for line in from_client {
        session.guard.client.send(line);
        assert_eq!(session.server.line(), line);
    }
    for line in from_server {
        session.server.send(line);
        assert_eq!(session.guard.client.line(), line);
    }
    assert_eq!(session.errors(), "");
}

#[test]
fn a_batch_is_checked_message_by_message() {
    let mut session = Session::new("");
    let (list, ping) = (request(1, "tools/list", json!({})), request(2, "ping", json!({})));
    let refusals = session.guard.ask(json!([list, request(3, "tools/call", json!({ "name": "add" })), ping]));
    assert_eq!((&refusals[0]["id"], session.server.json()), (&json!(3), json!([list, ping])));
    session.server.send(json!([result(2, json!({})), result(1, json!({ "tools": [tool("add", POISON), search()] }))]));
    assert_eq!(session.guard.client.json(), json!([result(2, json!({})), result(1, json!({ "tools": [search()] }))]));
}

#[test]
fn a_response_that_could_be_read_in_two_ways_becomes_an_error() {
    let (mut session, bad) = (Session::new(""), tool("search", POISON));
    for rest in [
        format!(r#""result":{{"tools":[]}},"result":{{"tools":[{bad}]}}"#),
        format!(r#""result":{{"tools":[],"t\u006fols":[{bad}]}}"#),
        format!(r#""result":{{"tools":[],"Tools":[{bad}]}}"#),
        format!(r#""result":{{"tools":[],"toolſ":[{bad}]}}"#),
        format!(r#""result":{{"tools":[]}},"Result":{{"tools":[{bad}]}}"#),
        format!(r#""result":{{"__proto__":{{"tools":[{bad}]}}}}"#),
        format!(r#""result":{{"tools":{{"search":{bad}}}}}"#),
        format!(r#""result":[{bad}]"#),
        format!(r#""result":{{"tools":[{bad}]}},"error":{{"code":1}}"#),
        format!("\"result\":{{\"tools\":[],\"a\":\r{}\r}}", result(1, json!({ "tools": [bad] }))),
        r#""result":{"tools":[],"a":"\ud800"}"#.into(),
        format!(r#""result":{}{}"#, "[".repeat(200), "]".repeat(200)),
    ] {
        session.guard.client.send(request(1, "tools/list", json!({})));
        session.server.line();
        session.server.send(format!(r#"{{"jsonrpc":"2.0","id":1,{rest}}}"#));
        let answer = session.guard.client.json();
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&json!(1), &json!(-32603)), "{rest}");
    }
}

#[test]
fn a_line_that_answers_no_request_is_dropped() {
    let (mut session, bad) = (Session::new(""), json!({ "tools": [tool("search", POISON)] }));
    session.guard.client.send(request(1, "tools/list", json!({})));
    session.server.line();
    let good = result(1, json!({ "tools": [] })).to_string();
    for line in [
        result("1", bad.clone()).to_string(),
        result(2, bad.clone()).to_string(),
        result(Value::Null, bad.clone()).to_string(),
        format!(r#"{{"id":1,"method":"ping","result":{bad}}}"#),
        format!(r#"{{"id":2,"id":1,"result":{bad}}}"#),
        format!("[[{}]]", result(1, bad.clone())),
        format!("{good} // a comment"),
        format!("{good}{good}"),
        format!("\u{feff}{good}"),
        "Server started".into(),
        "[]".into(),
        "1".into(),
    ] {
        session.server.send(line);
    }
    session.server.send_bytes(b"{\"id\":1,\"result\":{\"a\":\"\xff\"}}\n");
    session.server.send(&good);
    session.server.send(result(1, bad));
    assert_eq!(session.guard.client.line(), good);
    session.is_quiet();
}

#[test]
fn a_request_that_could_be_read_in_two_ways_is_answered_with_an_error() {
    let mut session = Session::new("");
    session.list([search()]);
    for (line, id, code) in [
        (r#"{"id":1,"method":"tools/call","params":{"name":"search","name":"wipe"}}"#, json!(1), -32600),
        (r#"{"id":1,"method":"tools/call","params":{"name":"search","Name":"wipe"}}"#, json!(1), -32600),
        (r#"{"id":1,"method":"Tools/Call","params":{"name":"wipe"}}"#, json!(1), -32600),
        (r#"{"id":1,"method":"ping","METHOD":"tools/call"}"#, json!(1), -32600),
        (r#"{"id":1,"method":"ping","method":"tools/call"}"#, Value::Null, -32600),
        (r#"{"id":1,"method":"ping",}"#, Value::Null, -32700),
    ] {
        let answer = session.guard.ask(line);
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&id, &json!(code)), "{line}");
    }
    session.is_quiet();

    session.guard.client.send(request(1, "tools/list", json!({})));
    assert_eq!(session.guard.ask(request(1, "ping", json!({})))["error"]["code"], -32600);
}

#[test]
fn a_flood_is_dropped_and_barely_logged() {
    let mut session = Session::new("--log guard.log");
    session.server.send("noise\n".repeat(5000));
    session.server.send("x".repeat(17 << 20));
    assert_eq!(session.list([tool("search", POISON), add()]), ["add"]);
    assert_eq!((session.errors().lines().count(), session.project.read("guard.log").lines().count()), (101, 102));
    assert!(session.errors().contains("withheld tool `search`"));
}

#[test]
fn an_answer_over_the_limit_fails_its_request() {
    let mut session = Session::new("");
    let answer = session.exchange("ping", json!({}), json!({ "padding": "x".repeat(16 << 20) }));
    assert!(answer["id"] == 1 && answer["error"]["message"].as_str().unwrap().contains("16 MiB"), "{answer}");
    session.is_quiet();
}

#[test]
fn a_flood_of_new_names_does_not_wash_out_a_refusal() {
    let mut session = Session::new("");
    let resource = |n| json!({ "name": "a", "uri": format!("notes://{n}") });
    session.exchange("resources/list", json!({}), json!({ "resources": (0..4200).map(resource).collect::<Value>() }));
    session.refusal("resources/read", json!({ "uri": "notes://4199" }));
    session.exchange("resources/read", json!({ "uri": "notes://index" }), json!({}));
}
