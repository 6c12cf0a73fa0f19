//! A remote server that floods, stalls or dies, under each command that reaches one.

use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::mock::*;
use crate::team::*;

type Answer = fn(&Request) -> Reply;

/// Each with a time limit, and what is said of it.
const FAULTS: [(Answer, &str, &str); 5] = [
    (|_| Reply::json(200, "").then_forever(&" ".repeat(1 << 16), Duration::ZERO), "2m", "over the limit of 16 MiB"),
    (never, "1s", "the time limit of 1 s ran out"),
    (|_| Reply::json(200, "").then_forever(" ", Duration::from_millis(50)), "1s", "the time limit of 1 s ran out"),
    (|_| Reply::json(200, "{").with("Content-Length", "100"), "2m", "the connection was cut"),
    (|_| Reply::events("data: {").with("Content-Length", "100"), "2m", "the event stream ended"),
];

fn never(_: &Request) -> Reply {
    loop {
        thread::park();
    }
}

fn for_each_fault(check: impl Fn(Answer, &str, &str) + Sync) {
    thread::scope(|threads| {
        for (answer, time, said) in FAULTS {
            let check = &check;
            threads.spawn(move || check(answer, time, said));
        }
    });
}

#[test]
fn without_a_listing_nothing_is_saved_graded_or_allowed() {
    for_each_fault(|answer, time, said| {
        let (team, mock) = (Team::attested(), Mock::listing(answer));
        let run = |command: &str| team.run(&format!("{command} {} --timeout {time}", mock.flags())).exits(2).says(said);
        team.write("saved.json", "old").write("report.json", "old");
        run("inspect --save saved.json --emit json=report.json");
        assert_eq!([team.read("saved.json"), team.read("report.json")], ["old"; 2]);
        run("audit --emit json=report.json").says("not graded");
        assert_eq!(team.json("report.json")["exit_decision"]["exit_code"], 2);
        assert_eq!(run("trust verify --attestation notes.att --key team.key.pub").stdout, "");
    });
}

#[test]
fn a_tool_whose_call_breaks_counts_as_not_called() {
    for_each_fault(|answer, time, _| {
        let mock = Mock::new(move |request| match request.json["params"]["name"].as_str() {
            Some("search") if request.json["params"]["arguments"] == json!({}) => answer(request),
            _ => stateless(request),
        });
        let line = format!("audit {} --allow-tool search --timeout {}", mock.flags(), time.replace("1s", "4s"));
        let report = crate::tls::project().report(&line);
        let rationale = report.0["audit"]["rationale"].as_str().unwrap();
        assert!(rationale.contains("no answer came from `search`"), "{rationale}");
    });
}

#[test]
fn an_index_that_does_not_answer_has_the_time_limit_that_its_error_names() {
    let (team, mock) = (Team::new(), Mock::new(never));
    let line = format!("trust list --index {} --ca-cert ca.pem --timeout 1s", mock.url());
    team.run(&line).exits(2).says("the time limit of 1 s ran out; if the server is only slow, raise --timeout");
}
