//! Files and folders that toolvet may not read or write.

use std::os::unix::fs::PermissionsExt;

use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

use crate::*;

/// Runs toolvet while `path` has this mode.
fn with_mode(project: &Project, path: &str, mode: u32, line: &str) -> Run {
    let (path, set_mode) =
        (project.path(path), |path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode)));
    // Root ignores modes. A program that this thread starts does not get the rights to do so.
    let run = || {
        if rustix::process::geteuid().is_root() {
            for right in [CapabilitySet::DAC_OVERRIDE, CapabilitySet::DAC_READ_SEARCH] {
                remove_capability_from_bounding_set(right).unwrap();
            }
        }
        guarded(project, line)
    };
    set_mode(&path, mode).unwrap();
    let run = std::thread::scope(|scope| scope.spawn(run).join().unwrap());
    set_mode(&path, 0o700).unwrap();
    run
}

#[test]
fn an_input_that_may_not_be_read_is_named() {
    let project = workplace();
    let before = contents(project.write("closed/inner.json", "{}"));
    for line in READERS {
        let run = with_mode(&project, "closed", 0o000, &line.replace("{}", "closed/inner.json"));
        run.exits(2).says("error: closed").says("permission denied");
        assert_untouched(&project, &before, line);
    }
}

#[test]
fn a_search_reports_what_it_could_not_read_and_scans_the_rest() {
    let project = Project::with("open.json", catalog([tool("search", POISON)]));
    project.write("inner/notes.json", "{}").write("skill/SKILL.md", "Counts notes.").write("skill/bin/run", "true");
    project.write("code/a.py", "pass").write("code/lib/b.py", "pass").write("code/serve", "#!/usr/bin/env node\n");
    for (path, mode, named) in [
        ("inner/notes.json", 0o000, "inner/notes.json"),
        ("inner", 0o000, "inner"),
        // Its names can be listed, but its files cannot be opened.
        ("inner", 0o400, "inner/notes.json"),
        ("skill/SKILL.md", 0o000, "skill/SKILL.md"),
        ("skill/bin", 0o400, "skill/bin/run"),
        ("code/a.py", 0o000, "code/a.py"),
        ("code/lib", 0o400, "code/lib/b.py"),
        ("code/serve", 0o000, "code/serve"),
    ] {
        let run = with_mode(&project, path, mode, "scan . --source code --fail-on none").exits(2);
        run.says(&format!("error: {named}: cannot be read: permission denied")).says("TV-TP001");
    }
    with_mode(&project, "inner", 0o000, "scan --exclude inner").exits(1);
}

#[test]
fn a_closed_folder_of_a_client_is_reported_once() {
    let project = Project::with("../home/.claude/settings.json", "{}");
    let run = with_mode(&project, "../home/.claude", 0o000, "scan --user").exits(2);
    assert_eq!(run.stderr.matches(".claude: cannot be read: permission denied").count(), 1, "{run}");
    with_mode(&project, "../home/.claude", 0o000, "scan --user --exclude .claude").exits(0);
}

#[test]
fn what_could_not_be_read_is_not_dropped_from_a_baseline() {
    let project = workplace();
    let before = contents(&project);
    for line in ["baseline update", "baseline diff", "baseline create --output new.json"] {
        with_mode(&project, "notes.json", 0o000, line).exits(2).says("notes.json: cannot be read");
        assert_untouched(&project, &before, line);
    }
}

#[test]
fn a_folder_that_may_not_be_written_keeps_its_files() {
    let project = workplace();
    let before = contents(&project);
    for (line, file) in WRITERS {
        let folder = if file.ends_with('/') { file } else { "" };
        with_mode(&project, folder, 0o500, line).exits(2).says(file).says("cannot be written: permission denied");
        assert_untouched(&project, &before, line);
    }
}

#[test]
fn reports_and_keys_are_private_and_an_index_is_public() {
    let project = workplace();
    project.run("scan notes.json --report old.json").exits(0);
    let mode = |name| project.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["old.json", BASELINE, "team.key"].map(mode), [0o600; 3]);
    assert_eq!(["team.key.pub", "notes.att", "grades/index.txt"].map(mode), [0o644; 3]);
}
