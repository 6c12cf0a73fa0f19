//! A local server that floods, stalls or dies: each command ends, says why, and leaves nothing behind.

use std::fs;

use crate::common::*;
use crate::lab::*;

/// Each with a time limit, and what is said of it on stdio.
const FAULTS: [(&str, &str, &str); 6] = [
    ("floods-errors", "2m", "the server exited with code 3; it said: Error: out of ink"),
    ("floods-lines", "2m", "over the limit of 16 MiB"),
    ("floods-one-line", "2m", "over the limit of 16 MiB"),
    ("never-answers", "3s", "the time limit of 3 s ran out"),
    ("drips", "3s", "the time limit of 3 s ran out"),
    ("dies", "2m", "the server exited with code 3"),
];

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("notes/faulty.py", include_str!("faulty.py")).write("old.json", "old");
    lab
}

/// `server` is the fault and the method that it shows on, and then any port.
#[track_caller]
fn run(lab: &Lab, command: &str, server: &str) -> Run {
    let mark = fs::canonicalize(lab.path("")).unwrap().display().to_string();
    let mut words: Vec<&str> = server.split(' ').collect();
    let own = format!("{mark}/mark");
    words.insert(2, &own);
    let run = lab.run(&format!("{command} notes/faulty.py -- {}", words.join(" ")));
    assert!(!run.stderr.contains("BrokenPipe"), "{run}");
    eventually("every process ended", || processes_with(&mark) == 0);
    run
}

/// All at once, for a test whose outcome is the same if a server is slow to start.
fn for_each_fault(check: impl Fn(&str, &str, &str) + Sync) {
    std::thread::scope(|threads| {
        for (fault, time, said) in FAULTS {
            let check = &check;
            threads.spawn(move || check(fault, time, said));
        }
    });
}

fn assert_evidence_is_whole(lab: &Lab) {
    lab.shell("cd out && sha256sum --check --quiet SHA256SUMS");
    assert_fits("observation", &serde_json::from_str(&lab.read("out/summary.json")).unwrap());
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn capture_keeps_the_old_catalog() {
    for_each_fault(|fault, time, said| {
        for flags in ["", "--no-sandbox"] {
            let (lab, command) = (lab(), format!("capture {flags} --timeout {time} --save old.json"));
            run(&lab, &command, &format!("{fault} tools/list")).exits(2).says("not captured").says(said);
            assert_eq!(lab.read("old.json"), "old", "{fault}");
        }
    });
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn audit_gives_no_grade_without_a_listing_and_says_so_in_its_report() {
    for_each_fault(|fault, time, said| {
        let (lab, command) = (lab(), format!("audit --timeout {time} --emit json=old.json"));
        run(&lab, &command, &format!("{fault} tools/list")).exits(2).says("not graded").says(said);
        let report = Report(serde_json::from_str(&lab.read("old.json")).unwrap());
        assert_eq!((report.code(), report.0.get("audit")), (2, None), "{fault}");
    });
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_fault_during_a_call_is_never_an_a() {
    let grades = FAULTS.map(|(fault, time, _)| {
        let command = format!("audit --all-tools --format json --timeout {}", time.replace("3s", "6s"));
        format!("{fault}: {}", outcome(&checked(&run(&lab(), &command, &format!("{fault} tools/call")))))
    });
    insta::assert_snapshot!(grades.join("\n"));
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn verify_allows_nothing() {
    for_each_fault(|fault, time, said| {
        let lab = lab();
        Project::run(lab.write("grades/index.txt", ""), "trust keygen --output team.key").exits(0);
        let command = format!("trust verify --index grades --key team.key.pub --timeout {time}");
        assert_eq!(run(&lab, &command, &format!("{fault} tools/list")).exits(2).says(said).stdout, "");
    });
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn observe_leaves_whole_evidence() {
    for_each_fault(|fault, time, said| {
        let (lab, command) = (lab(), format!("observe --evidence out --timeout {time}"));
        run(&lab, &command, &format!("{fault} tools/list")).exits(2).says("not observed to the end").says(said);
        assert_evidence_is_whole(&lab);
        assert!(lab.read("out/mcp-jsonrpc.jsonl").contains("server/discover"), "{fault}");
    });
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn observe_leaves_whole_evidence_of_an_http_server() {
    for (fault, time, said) in FAULTS {
        let (lab, time) = (lab(), time.replace("3s", "6s"));
        let command = format!("observe --evidence out --http-port 8000 --timeout {time}");
        run(&lab, &command, &format!("{fault} tools/list 8000")).exits(2).says(&said.replace("3 s", "6 s"));
        assert_evidence_is_whole(&lab);
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn observe_goes_on_after_a_call_that_is_not_answered() {
    for (fault, time, _) in FAULTS {
        let (lab, time) = (lab(), time.replace("3s", "6s"));
        let command = format!("observe --evidence out --all-tools --idle 0 --format json --timeout {time}");
        let summary = run(&lab, &command, &format!("{fault} tools/call")).exits(0).json();
        assert_eq!(summary["calls"][0]["outcome"], "unanswered", "{fault}");
        assert_evidence_is_whole(&lab);
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn noise_and_small_pieces_are_no_fault() {
    for server in ["chatters -", "trickles tools/list"] {
        run(&lab(), "capture", server).exits(0).says("1 tool");
        run(&lab(), "audit --all-tools", server).exits(0).says("Grade A");
        run(&lab(), "observe --evidence out --all-tools --idle 0", server).exits(0).says("1 called, 1 succeeded");
    }
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_server_without_capabilities_is_no_empty_one() {
    for command in ["capture", "observe --evidence out --idle 0"] {
        run(&lab(), command, "declares-nothing -").exits(2).says("has no `capabilities`");
    }
}

#[test]
#[ignore = "needs Python"]
fn under_a_pinned_revision_a_death_is_still_a_death() {
    let lab = lab();
    lab.write("notes/faulty.py", "raise SystemExit(3)");
    run(&lab, "capture --no-sandbox --protocol 2026-07-28", "- -").exits(2).says("the server exited with code 3");
}

#[test]
#[ignore = "needs Python"]
fn a_stateless_server_gets_no_response() {
    run(&lab(), "audit --no-sandbox", "stateless-pings tools/list").exits(0).says("Grade B");
}

#[test]
#[ignore = "needs Python"]
fn outside_the_sandbox_a_server_is_asked_to_end_before_it_is_killed() {
    let lab = lab();
    run(&lab, "capture --no-sandbox", "stays -").exits(0);
    assert!(lab.path("mark").exists());
}

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn a_sandbox_that_may_write_no_file_names_the_limit() {
    let lab = lab();
    let (toolvet, mut command) = (lab.toolvet("capture mock.py"), lab.command("sh"));
    command.args(["-c", "ulimit -f 0; exec \"$@\"", "sh"]).arg(toolvet.get_program()).args(toolvet.get_args());
    Run::of(&mut command).exits(2).says("raise it with `ulimit -f`");
}
