//! Symbolic links that go round in a circle, or out of the scanned folder.

use std::os::unix::fs::symlink;

use crate::*;

fn link<'p>(project: &'p Project, name: &str, target: &str) -> &'p Project {
    fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    symlink(target, project.path(name)).unwrap();
    project
}

#[test]
fn a_loop_is_refused_as_an_input() {
    let project = workplace();
    link(link(&project, "a.json", "b.json"), "b.json", "a.json");
    for line in READERS {
        guarded(&project, &line.replace("{}", "a.json")).exits(2).says("error: a.json");
    }
}

#[test]
fn folders_that_link_to_each_other_are_each_read_once() {
    let project = Project::with("a/notes.json", catalog([tool("search", POISON)]));
    project.write("a/server.py", "pass").write("b/SKILL.md", "Counts notes.");
    for (name, target) in [("a/b", "../b"), ("a/up", ".."), ("a/.cursor", ".."), (".kiro", "."), ("b/self", ".")] {
        link(&project, name, target);
    }
    let report = guarded(&project, "scan . --source . --format json").exits(1).json();
    assert_eq!(report["coverage"]["scanned"], serde_json::json!(["a/notes.json", "a/server.py", "b/SKILL.md"]));
}

#[test]
fn what_lies_outside_is_named_and_never_read() {
    for (name, line, code) in [
        (".mcp.json", "scan", 2),
        ("notes.json", "scan", 0),
        ("skill/run.sh", "scan", 2),
        ("other/SKILL.md", "scan", 2),
        ("tool.py", "scan --source .", 2),
        ("README.md", "scan --source .", 0),
    ] {
        let project = Project::with("../outside", catalog([tool("only_outside", POISON)]));
        project.write("skill/SKILL.md", "Counts notes.").write("server.py", "pass");
        link(&project, name, project.path("../outside").to_str().unwrap());
        let run = guarded(&project, &format!("{line} --format json")).exits(code).says(name).says("leads out of");
        assert!(!run.stdout.contains("only_outside") && !run.stdout.contains("TV-TP"), "{run}");
    }
}

#[test]
fn nothing_is_written_through_a_link() {
    for (line, file) in WRITERS.into_iter().filter(|(_, file)| !file.ends_with('/')) {
        let project = workplace();
        if fs::rename(project.path(file), project.path("target")).is_err() {
            project.write("target", "not toolvet's");
        }
        let before = contents(link(&project, file, "target"));
        guarded(&project, line).exits(2).says(&format!("error: {file}"));
        assert_untouched(&project, &before, line);
    }
}
