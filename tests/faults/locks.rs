//! Several commands that change one file at once.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::*;

fn start(project: &Project, line: &str) -> Child {
    behind(project, &[], line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn at_once(project: &Project, lines: impl Iterator<Item = String>) -> Vec<Run> {
    let started: Vec<Child> = lines.map(|line| start(project, &line)).collect();
    started.into_iter().map(|child| child.wait_with_output().unwrap().into()).collect()
}

/// The tools `note_0`, `note_1` and so on, each reworded since the baseline.
fn drifted(count: usize) -> Project {
    let worded = |description| catalog((0..count).map(|n| tool(&format!("note_{n}"), description)));
    let project = Project::with("notes.json", worded("Finds notes."));
    project.run("baseline create").exits(0);
    project.write("notes.json", worded("Finds all notes."));
    project
}

/// As a running update does.
fn hold_lock(project: &Project) -> File {
    let folder = File::open(project.path("")).unwrap();
    folder.lock().unwrap();
    folder
}

#[test]
fn an_update_waits_and_then_builds_on_the_one_before() {
    let project = drifted(2);
    project.write("../first.json", project.read(BASELINE));
    project.run("baseline update --baseline ../first.json --only note_0").exits(0);

    let lock = hold_lock(&project);
    let mut second = start(&project, "baseline update --only note_1");
    let mut notes = BufReader::new(second.stderr.take().unwrap()).lines();
    assert_eq!(notes.next().unwrap().unwrap(), "note: waiting for another update to end");
    fs::rename(project.path("../first.json"), project.path(BASELINE)).unwrap();
    lock.unlock().unwrap();

    Run::from(second.wait_with_output().unwrap()).exits(0).says("Updated");
    project.run("baseline diff").exits(0);
}

#[test]
fn of_several_updates_at_once_none_is_lost() {
    let project = drifted(4);
    for run in at_once(&project, (0..4).map(|n| format!("baseline update --only note_{n}"))) {
        run.exits(0);
    }
    project.run("baseline diff").exits(0);
    assert_eq!(contents(&project).len(), 2);
}

#[test]
#[ignore = "waits ten seconds"]
fn an_update_gives_up_on_a_lock_that_stays() {
    let project = drifted(1);
    let (before, _lock) = (contents(&project), hold_lock(&project));
    guarded(&project, "baseline update").exits(2).says("another update is still running");
    assert_untouched(&project, &before, "baseline update");
    guarded(&project, "baseline diff").exits(1);
}

#[test]
fn of_several_creations_at_once_one_wins() {
    let project = Project::new();
    for n in 0..4 {
        project.write(&format!("{n}.json"), catalog([tool(&format!("note_{n}"), "Finds notes.")]));
    }
    let runs = at_once(&project, (0..4).map(|n| format!("baseline create {n}.json")));
    for (n, run) in runs.into_iter().enumerate() {
        let has_won = project.read(BASELINE).contains(&format!("note_{n}"));
        if has_won {
            run.exits(0).says("Wrote")
        } else {
            run.exits(2).says("exists already")
        };
    }
    assert_eq!(contents(&project).len(), 5);
}

#[test]
fn an_index_lists_every_grade_that_was_added_at_once() {
    let project = workplace();
    let attest = |days| format!("trust attest --report audit.json --key team.key --index grades --expires {days}d");
    for run in at_once(&project, (1..5).map(attest)) {
        run.exits(0);
    }
    assert_eq!(project.read("grades/index.txt").lines().filter(|name| name.ends_with(".json")).count(), 5);
}
