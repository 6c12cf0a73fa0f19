//! Named pipes that nobody writes to or reads from, and a reader that has left.

use std::os::unix::fs::FileTypeExt;

use rustix::fs::{CWD, Mode, mkfifoat};

use crate::*;

fn make_pipe<'p>(project: &'p Project, name: &str) -> &'p Project {
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    mkfifoat(CWD, project.path(name), Mode::RWXU).unwrap();
    project
}

#[test]
fn as_an_input_it_is_refused() {
    let project = workplace();
    let before = contents(make_pipe(&project, "pipe.json"));
    for line in READERS {
        for path in ["pipe.json", "pipe.json/below.json"] {
            guarded(&project, &line.replace("{}", path)).exits(2).says(&format!("error: {path}"));
        }
        assert_untouched(&project, &before, line);
    }
}

#[test]
fn as_an_output_it_is_refused_and_stays() {
    let project = workplace();
    for (line, file) in WRITERS.into_iter().filter(|(_, file)| !file.ends_with('/')) {
        let kept = fs::rename(project.path(file), project.path("kept")).is_ok();
        guarded(make_pipe(&project, file), line).exits(2).says(&format!("error: {file}"));
        assert!(project.path(file).metadata().unwrap().file_type().is_fifo(), "{line}");
        fs::remove_file(project.path(file)).unwrap();
        if kept {
            fs::rename(project.path("kept"), project.path(file)).unwrap();
        }
    }
}

#[test]
fn where_a_client_would_read_it_the_scan_is_incomplete() {
    for (pipe, line) in [
        (".cursor/mcp.json", "scan"),
        ("../home/.claude.json", "scan --user"),
        ("other/SKILL.md", "scan"),
        ("skill/run.sh", "scan"),
        ("code/tool.py", "scan --source code"),
        ("code/package.json", "scan --source code"),
        ("records/one.json", "scan skill --advisories records"),
    ] {
        let project = Project::with("skill/SKILL.md", "Counts notes.");
        make_pipe(project.write("code/server.py", "pass"), pipe);
        guarded(&project, line).exits(2).says(pipe.trim_start_matches("..")).says("not a regular file");
    }
}

#[test]
fn under_any_other_name_it_is_listed_as_skipped() {
    let project = Project::with("server.py", "pass");
    make_pipe(make_pipe(&project, "events.json"), "control");
    guarded(&project, "scan").exits(0).says("not a regular file").says("events.json");
    guarded(&project, "scan --source .").exits(0).says("control");
}

#[test]
fn a_shells_stand_in_for_a_file_is_pointed_to_standard_input() {
    let project = Project::new();
    let run = Run::of(&mut behind(&project, &["sh", "-c", "true | \"$@\" 3<&0", "sh"], "scan /dev/fd/3"));
    run.exits(2).says("pipe it to `toolvet scan -`");
}

#[test]
fn a_reader_that_has_left_does_not_change_the_verdict() {
    // Enough to overflow every buffer on the way.
    let project = Project::with("notes.json", catalog((0..400).map(|n| tool(&format!("note_{n}"), POISON))));
    for format in FORMATS {
        let (_, writer) = std::io::pipe().unwrap();
        let run = Run::of(behind(&project, &[], &format!("scan --format {format}")).stdout(writer));
        assert_eq!((run.code, run.stderr.as_str()), (1, ""), "{format}");
    }
}
