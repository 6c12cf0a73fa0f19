//! A list that could not be completed is exit 2, with the step and the cause.

use std::time::Duration;

use insta::assert_snapshot;
use serde_json::json;

use crate::common::*;
use crate::mock::*;

type Answer = fn(&Request) -> Reply;

fn page(request: &Request) -> u64 {
    request.json["params"]["cursor"].as_str().map_or(1, |cursor| cursor.parse().unwrap())
}

#[test]
fn a_broken_list_is_never_an_empty_one() {
    let cases: [(&str, Answer); 18] = [
        ("accepted", |_| Reply::status(202)),
        ("no list", |request| request.result("{}")),
        ("null list", |request| request.result(json!({ "tools": null }))),
        ("map for a list", |request| request.result(json!({ "tools": {} }))),
        ("bare names", |request| request.result(json!({ "tools": ["search"] }))),
        ("unknown method", |request| request.error(404, json!({ "code": -32601, "message": POISON }))),
        ("input required", |request| request.result(json!({ "tools": [], "resultType": "input_required" }))),
        ("two results", |request| request.result(r#"{"tools":[]},"result":{"tools":[]}"#)),
        ("other id", |_| Reply::json(200, json!({ "id": 77, "result": { "tools": [] } }))),
        ("not JSON", |_| Reply::json(200, POISON)),
        ("too deep", |request| request.result("[".repeat(100_000))),
        ("cut body", |_| Reply::json(200, "{").with("Content-Length", "100")),
        ("cut event", |request| Reply::events(format!("data: {}\n", request.response(r#"{"tools":[]}"#)))),
        ("resumable stream", |_| Reply::events("id: 1\nretry: 10\ndata:\n\n")),
        ("not gzip", |request| request.result(r#"{"tools":[]}"#).with("Content-Encoding", "gzip")),
        ("other encoding", |request| request.result(r#"{"tools":[]}"#).with("Content-Encoding", "br")),
        ("numeric cursor", |request| request.result(json!({ "tools": [], "nextCursor": 2 }))),
        ("later page fails", |request| match page(request) {
            1 => request.result(json!({ "tools": [], "nextCursor": "2" })),
            _ => Reply::typed(503, "text/plain", POISON),
        }),
    ];
    let lines = cases.map(|(name, answer)| {
        let mock = Mock::listing(answer);
        let failure = mock.failure("");
        assert!(mock.methods()[1..].iter().all(|method| method == "tools/list"), "{name}: {:?}", mock.methods());
        format!("{name}, after {} requests\n  {failure}", mock.methods().len())
    });
    assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_list_may_have_a_hundred_pages_and_no_more() {
    let with_pages = |last: u64| {
        Mock::listing(move |request| {
            let next = (page(request) < last).then(|| (page(request) + 1).to_string());
            request.result(json!({ "tools": [], "nextCursor": next }))
        })
    };
    with_pages(100).inspect("--timeout 2m").exits(0);
    let endless = with_pages(u64::MAX);
    assert!(endless.failure("--timeout 2m").contains("over the limit of 100 pages"));
    assert_eq!(endless.methods().len(), 101);
}

#[test]
fn a_repeated_cursor_ends_the_list_once_nothing_is_new() {
    let stuck = Mock::listing(|request| {
        let name = if page(request) == 1 { "first" } else { "last" };
        request.result(json!({ "tools": [tool(name, "Finds.")], "nextCursor": "2" }))
    });
    let report = stuck.report("");
    assert_eq!((report.column("tools", "name"), report.code()), (vec!["first", "last"], 0));

    let count = std::sync::atomic::AtomicU32::new(0);
    let endless = Mock::listing(move |request| {
        let name = format!("t{}", count.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        request.result(json!({ "tools": [tool(&name, "Finds.")], "nextCursor": "2" }))
    });
    assert!(endless.failure("--timeout 2m").contains("over the limit of 100 pages"));
}

#[test]
fn gzip_is_read_and_counts_at_its_inflated_size() {
    let honest = Mock::new(|request| stateless(request).gzipped());
    assert_eq!(honest.report("").column("tools", "name"), ["search"]);
    assert_eq!(honest.received()[0].header("accept-encoding"), Some("gzip"));
    let bomb = Mock::listing(|_| Reply::json(200, " ".repeat(17 << 20)).gzipped());
    assert!(bomb.failure("--timeout 2m").contains("over the limit of 16 MiB"));
}

#[test]
fn a_flood_ends_at_the_limit_of_one_response() {
    let floods: [Answer; 3] = [
        |_| Reply::json(200, "[").then_forever(&" ".repeat(1 << 16), Duration::ZERO),
        |_| Reply::events("data: ").then_forever(&"a".repeat(1 << 16), Duration::ZERO),
        |_| Reply::events("").then_forever(&format!(":{}\n\n", "a".repeat(1 << 16)), Duration::ZERO),
    ];
    for flood in floods {
        assert!(Mock::listing(flood).failure("--timeout 2m").contains("over the limit of 16 MiB"));
    }
}

#[test]
fn large_pages_end_at_the_limit_of_all_responses() {
    let mock = Mock::listing(|request| {
        let response = request.response(json!({ "tools": [], "nextCursor": (page(request) + 1).to_string() }));
        Reply::events(format!(":{}\ndata: {response}\n\n", "a".repeat(15 << 20)))
    });
    let failure = mock.failure("--timeout 2m");
    assert!(failure.contains("page 5") && failure.contains("64 MiB in all"), "{failure}");
}

#[test]
fn the_time_limit_covers_the_whole_inspection() {
    let stalls: [Answer; 4] = [
        |_| loop {
            std::thread::park();
        },
        |_| Reply::json(200, "").then_forever(" ", Duration::from_millis(50)),
        |_| Reply::events("").then_forever(": wait\n\n", Duration::from_millis(50)),
        |request| {
            std::thread::sleep(Duration::from_millis(300));
            request.result(json!({ "tools": [], "nextCursor": (page(request) + 1).to_string() }))
        },
    ];
    std::thread::scope(|threads| {
        for stall in stalls {
            threads.spawn(move || {
                let failure = Mock::listing(stall).failure("--timeout 1s");
                assert!(failure.contains("the time limit of 1 s ran out"), "{failure}");
            });
        }
    });
}

#[test]
fn a_server_cannot_keep_toolvet_answering() {
    let mock = Mock::new(|request| match request.method() {
        "tools/list" => Reply::events("data: {\"id\":1,\"method\":\"ping\"}\n\n".repeat(500)),
        _ => initializing(request),
    });
    assert!(mock.failure("--timeout 2m").contains("over 100 requests of its own"));
}
