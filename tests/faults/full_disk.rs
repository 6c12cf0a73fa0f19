//! Writes that the system refuses.

use std::fs::File;

use crate::*;

fn within_blocks(project: &Project, blocks: usize, line: &str) -> Run {
    Run::of(&mut behind(project, &["sh", "-c", &format!("ulimit -f {blocks}; exec \"$@\""), "sh"], line))
}

#[test]
fn a_refused_write_changes_nothing() {
    let project = workplace();
    let before = contents(&project);
    for (line, file) in WRITERS {
        within_blocks(&project, 0, line).exits(2).says(file).says("cannot be written: it is over the system's limit");
        assert_untouched(&project, &before, line);
    }
}

#[test]
fn a_report_that_fits_in_part_does_not_replace_the_old_one() {
    let project = Project::with("notes.json", catalog((0..9).map(|n| tool(&format!("note_{n}"), POISON))));
    let before = contents(project.write("out", "an earlier report"));
    for format in FORMATS {
        within_blocks(&project, 1, &format!("scan --emit {format}=out")).exits(2).says("out: cannot be written");
        assert_untouched(&project, &before, format);
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_disk_that_is_really_full_keeps_its_files() {
    let project = workplace();
    fs::create_dir(project.path("../disk")).unwrap();
    let disk = project.path("../disk").canonicalize().unwrap();
    let script = r#"cp -a . ../disk; cd ../disk; cat /dev/zero >filler 2>/dev/null
        "$@"; code=$?; diff -r --exclude filler . ../work || exit 99; exit $code"#;
    let mount = ["bwrap", "--dev-bind", "/", "/", "--size", "262144", "--tmpfs", disk.to_str().unwrap()];
    for (line, file) in WRITERS {
        let wrapper = [&mount[..], &["sh", "-c", script, "sh"]].concat();
        Run::of(&mut behind(&project, &wrapper, line)).exits(2).says(file).says("cannot be written: the disk is full");
    }
}

#[test]
fn standard_output_that_is_full_is_never_a_pass() {
    let project = workplace();
    let reports = FORMATS.map(|format| format!("scan notes.json --format {format}"));
    let others = ["--help", "version", "rules list", "generate man", "generate completions zsh", "baseline diff"];
    for line in reports.iter().map(String::as_str).chain(others) {
        let run = Run::of(project.toolvet(line).stdout(File::create("/dev/full").unwrap()));
        run.exits(2).says("standard output cannot be written: the disk is full");
    }
}

#[test]
fn standard_error_that_is_full_keeps_the_exit_code() {
    let project = Project::new();
    for line in ["scan absent.json", "scan --absent"] {
        Run::of(project.toolvet(line).stderr(File::create("/dev/full").unwrap())).exits(2);
    }
}
