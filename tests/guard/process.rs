//! The server as a child: what it inherits, and how both end.

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::json;

use crate::common::*;
use crate::session::*;

const SAY_ID: &str = r#"echo "{\"method\":\"started\",\"params\":{\"id\":$$}}""#;

fn start(project: &Project) -> (Running, Pid) {
    let guard = Running::start(project, &mut project.toolvet(&format!("{GUARD} -- sh server.sh")));
    let id = guard.client.json()["params"]["id"].as_i64().unwrap();
    (guard, Pid::from_raw(id as i32).unwrap())
}

#[test]
fn the_environment_standard_error_last_words_and_exit_code_are_passed_on() {
    let project = running(r#"echo "$NOTES_MODE" >&2; printf '{"method":"bye"}'; exit 7"#);
    let run = Run::of(project.toolvet(&format!("{GUARD} -- sh server.sh")).env("NOTES_MODE", "quiet")).exits(7);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("{\"method\":\"bye\"}\n", "quiet\n"));
}

#[test]
fn signals_reach_the_server() {
    let traps = r#"trap 'echo "{\"method\":\"hup\"}"' HUP; trap 'exit 9' TERM"#;
    let project = running(&format!("{traps}; {SAY_ID}; while :; do sleep 0.05; done"));
    let (mut guard, _) = start(&project);
    kill_process(Pid::from_child(&guard.process), Signal::HUP).unwrap();
    assert_eq!(guard.client.json()["method"], "hup");
    kill_process(Pid::from_child(&guard.process), Signal::TERM).unwrap();
    assert_eq!(guard.process.wait().unwrap().code(), Some(9));
}

#[test]
fn it_ends_when_the_server_dies_during_a_request() {
    let project = running(&format!("{SAY_ID}; read -r line; kill -9 $$"));
    let (mut guard, _) = start(&project);
    guard.client.send(request(1, "ping", json!({})));
    assert_eq!(guard.process.wait().unwrap().code(), Some(137));
}

#[test]
fn a_process_that_the_server_leaves_behind_does_not_keep_it() {
    let project = running(&format!("mkfifo hold; cat hold & {SAY_ID}; exit 3"));
    assert_eq!(start(&project).0.process.wait().unwrap().code(), Some(3));
    // This would wait for ever if the process had not outlived the guard.
    project.shell(": > hold").exits(0);
}

#[test]
fn a_server_that_neither_reads_nor_ends_is_killed_when_the_input_closes() {
    let project = running(&format!("trap '' TERM; {SAY_ID}; exec sleep 100"));
    let (mut guard, server) = start(&project);
    // More than a pipe holds, so the guard is stuck writing it.
    guard.client.send(request(1, "ping", json!({ "padding": "x".repeat(1 << 20) })));
    assert_eq!(guard.close(), Some(137));
    assert!(test_kill_process(server).is_err());
}

#[test]
fn a_server_that_floods_is_ended_when_the_client_stops_reading() {
    let project = running(r#"exec yes '{"method":"noise"}'"#);
    let run = project.shell(&format!("mkfifo input; toolvet {GUARD} -- sh server.sh <>input | head -n 1")).exits(0);
    assert_eq!(run.stdout, "{\"method\":\"noise\"}\n");
}
