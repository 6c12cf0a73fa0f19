//! A process that is killed, or loses its disk, at a chosen system call.

use std::os::unix::process::ExitStatusExt;

use crate::*;

fn tampered(project: &Project, injection: &str, line: &str) -> Command {
    behind(project, &["strace", "-f", "-qq", "-o", "/dev/null", "-e", &format!("inject={injection}")], line)
}

#[track_caller]
fn assert_killed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.signal() == Some(9) || output.status.code() == Some(128 + 9), "{output:?}");
}

#[test]
#[ignore = "needs strace"]
fn a_kill_before_a_file_is_whole_leaves_no_trace() {
    let project = workplace();
    let before = contents(&project);
    for (line, _) in WRITERS {
        for call in ["write", "fsync"] {
            assert_killed(&mut tampered(&project, &format!("{call}:signal=KILL"), line));
            assert_untouched(&project, &before, line);
        }
    }
    // Neither the lock nor anything else stands in the way afterwards.
    for (line, _) in WRITERS {
        assert!(!guarded(&project, line).exits(0).stderr.contains("waiting"));
    }
}

#[test]
#[ignore = "needs strace"]
fn a_kill_between_two_parts_of_a_report_keeps_the_old_one() {
    let project = Project::with("notes.json", catalog((0..200).map(|n| tool(&format!("note_{n}"), POISON))));
    let before = contents(project.write("out", "an earlier report"));
    let line = "scan --quiet --report out";
    assert_killed(&mut tampered(&project, "write:signal=KILL:when=2", line));
    assert_untouched(&project, &before, line);
}

#[test]
#[ignore = "needs strace"]
fn a_failure_after_the_last_byte_is_reported_and_cleaned_up() {
    let project = workplace();
    let before = contents(&project);
    for (line, file) in WRITERS {
        for calls in ["fsync", "?rename,?renameat,renameat2"] {
            let run = Run::of(&mut tampered(&project, &format!("{calls}:error=EIO"), line));
            run.exits(2).says(file).says("cannot be written: input/output error");
            assert_untouched(&project, &before, line);
        }
    }
}

/// The way of every system but Linux, too.
#[test]
#[ignore = "needs bubblewrap"]
fn without_proc_a_draft_has_a_name_and_is_still_removed() {
    let project = workplace();
    let before = contents(&project);
    let without_proc = |blocks: &str, line| {
        let script = format!("ulimit -f {blocks}; exec \"$@\"");
        let wrapper = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/proc", "sh", "-c", &script, "sh"];
        Run::of(&mut behind(&project, &wrapper, line))
    };
    for (line, _) in WRITERS {
        without_proc("0", line).exits(2).says("cannot be written");
        assert_untouched(&project, &before, line);
    }
    without_proc("unlimited", "baseline update notes.json").exits(0);
    project.run("baseline diff notes.json").exits(0);
    assert!(contents(&project).keys().eq(before.keys()));
}
