//! A run that is cut short keeps its evidence, and no other run gets into its folder.

use std::fs;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::*;
use crate::lab::{Lab, eventually};
use crate::observed::*;

const TOKEN: &str = "Hn4Rw8Zc2Lq6Tv9Xk3Bd";

/// A run that does not outlive its test.
struct Running(Option<Child>);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(Some(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()))
    }

    fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(self.0.as_ref().unwrap()), signal).unwrap();
    }

    fn wait(mut self) -> Run {
        Run::from(self.0.take().unwrap().wait_with_output().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.as_mut().map(|child| child.kill().and_then(|()| child.wait()));
    }
}

fn wait_for(lab: &Lab, file: &str, text: &str) {
    let holds = || fs::read_to_string(lab.path(&format!("out/{file}"))).is_ok_and(|content| content.contains(text));
    eventually(&format!("{file} holds {text}"), holds);
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_kill_during_a_call_keeps_what_was_seen_so_far() {
    let lab = lab();
    let line = format!("observe notes --evidence out --all-tools --env NOTES_TOKEN={TOKEN} -- lookup stall tip");
    let run = Running::start(&mut lab.toolvet(&line));
    wait_for(&lab, "summary.json", "last-words");
    drop(run);

    let summary = summary(&lab);
    assert!(summary["failure"].as_str().unwrap().contains("stopped before the run ended"));
    assert_eq!(differences(&summary), ["lookup: write-under-read-only", "stall: undeclared-host"]);
    assert_eq!(column(&summary["skipped_tools"], "tool"), ["tip"]);
    assert_eq!(column(&summary["calls"], "outcome"), ["succeeded", "unanswered"]);
    assert_eq!(json(&lab, "tool-calls/lookup.json")["outcome"], "succeeded");
    assert!(lab.read("out/mcp-jsonrpc.jsonl").lines().last().unwrap().contains(r#""name":"stall""#));
    assert!(
        lab.read("out/server.log").contains("using [REDACTED]") && lab.read("out/strace.log").contains("/bin/true")
    );
    for file in files_under(&lab.path("out")) {
        assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains(TOKEN), "{}", file.display());
    }
    assert!(lab.path("out/INCOMPLETE").exists() && !lab.path("out/SHA256SUMS").exists());
    lab.run("observe notes --evidence out -- echo").exits(2).says("was stopped before it had finished");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_second_run_is_refused_and_a_hang_up_ends_the_first_in_good_order() {
    let lab = lab();
    let first = Running::start(&mut lab.toolvet("observe notes --evidence out --all-tools -- echo"));
    wait_for(&lab, "INCOMPLETE", "toolvet observe");
    lab.run("observe notes --evidence out --all-tools --idle 0 -- lookup").exits(2).says("another run is writing");
    wait_for(&lab, "summary.json", r#""phase": "idle""#);
    first.send(Signal::HUP);
    first.send(Signal::HUP);
    first.wait().exits(0).says("The idle time was cut short");

    assert_eq!(column(&summary(&lab)["calls"], "tool"), ["echo"]);
    lab.shell("cd out; sha256sum --check --quiet SHA256SUMS; test ! -e INCOMPLETE");
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn under_nohup_a_hang_up_changes_nothing() {
    let lab = lab();
    let line = "observe notes --evidence out --timeout 2m --idle 1s --all-tools -- echo";
    let run = Running::start(lab.command("nohup").arg(BINARY).args(line.split(' ')));
    wait_for(&lab, "INCOMPLETE", "toolvet observe");
    run.send(Signal::HUP);
    run.wait().exits(0).says("1 of 1 tool called");
    assert!(lab.read("out/idle.txt").starts_with("Idle for 1.0 s of 1.0 s"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn the_server_cannot_read_evidence_that_is_written_to_its_own_folder() {
    let lab = lab();
    lab.run("observe notes --evidence notes/out --idle 0 --all-tools -- peek").exits(0);
    assert!(lab.read("notes/out/tool-calls/peek.json").contains("it sees 0 files"));
}

#[test]
fn a_run_that_starts_nothing_leaves_no_folder() {
    let project = Project::with("README.md", "");
    project.run("observe --evidence out --command no-such-program").exits(2).says("is not on the PATH");
    assert!(!project.path("out").exists());
}
