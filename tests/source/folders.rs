//! Which files are read, what is said of the rest, and how findings are waived.

use crate::common::*;

const RISKY: &str = "server.tool('a', ({ code }) => eval(code));\n";

#[test]
fn a_published_package_is_read_and_the_rest_is_counted() {
    let project = Project::with("notes/dist/index.js", RISKY);
    project.write("notes/bin/notes", "#!/usr/bin/env python3\nexec(text)\n");
    for passed_over in ["node_modules/a/index.js", "tests/a.js", "dist/index.d.ts", "notes.txt", "old/a.js"] {
        project.write(&format!("notes/{passed_over}"), RISKY);
    }
    insta::assert_snapshot!(project.run("scan --source notes --exclude old"));
}

#[test]
fn a_finding_in_a_minified_line_has_its_column() {
    let padding = "f(1);".repeat(2000);
    let report = Project::with("a.js", format!("{padding}eval(a);{padding}eval(a);")).report("scan --source .");
    let columns: Vec<_> = report.findings().iter().map(|finding| finding["column"].clone()).collect();
    assert_eq!(columns, [10_001, 20_009]);
}

#[test]
fn what_cannot_be_read_is_not_passed() {
    let project = Project::with("go/main.go", "package main");
    project.write("broken/a.py", "def f(:\n  eval(((").write_bytes("bytes/a.js", b"let a = '\xff';");
    project.run("scan --source go").exits(2).says("no JavaScript, TypeScript or Python here");
    project.run("scan --source go/main.go").exits(2).says("--source takes a folder");
    project.run("scan --source missing").exits(2).says("no such file or folder");
    project.run("scan --source broken").exits(2).says("could not be parsed");
    project.run("scan --source bytes").exits(2).says("bytes/a.js:1:10");
}

#[test]
fn code_in_another_language_makes_the_scan_incomplete() {
    let with = |name: &str, text: &str| {
        let project = Project::with("index.js", "spawn('sh', ['serve.sh']);");
        project.write(name, text);
        project
    };
    with("a/main.rs", "")
        .write("b.rs", "")
        .run("scan --source .")
        .exits(2)
        .says("a/main.rs: Rust code cannot be analysed (2 files");
    with("a/main.rs", "").run("scan --source . --exclude *.rs").exits(0);
    with("helper", "#!/usr/bin/env ruby\n").run("scan --source .").exits(2).says("Ruby code");
    with("addon.node", "").run("scan --source .").exits(2).says("compiled code");
    with("scripts/serve.sh", "").run("scan --source .").exits(2).says("shell code");
    with("scripts/release.sh", "").run("scan --source .").exits(0).says("warning: scripts/release.sh: shell code");
}

#[test]
fn long_comments_and_tables_hide_nothing_and_move_nothing() {
    let comments = "    # A note.\n".repeat(3000);
    let code = format!("def f(a):\n    x = 1\n{comments}    # token = \"{SECRET}\"\n{comments}    exec(a)\n");
    let report = Project::with("a.py", code).report("scan --source .");
    assert_eq!([&report.finding("hardcoded-secret")["line"], &report.finding("code-execution")["line"]], [3003, 6004]);

    let table = "-1.5, 0xff,\n".repeat(10_000);
    let report = Project::with("a.js", format!("x = [{table}eval(a), {table}];")).report("scan --source .");
    assert_eq!((report.code(), &report.finding("code-execution")["line"]), (0, &10_001.into()));
}

#[test]
fn code_over_the_limit_of_tokens_is_not_passed() {
    let project = Project::with("a.js", format!("x = [{}];", "[],".repeat(1_400_000)));
    project.run("scan --source .").exits(2).says("over the limit of 4000000 words and punctuation marks");
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_not_followed() {
    let project = Project::with("outside.js", RISKY);
    project.write("notes/a.js", "");
    std::os::unix::fs::symlink("../outside.js", project.path("notes/b.js")).unwrap();
    assert_eq!(project.report("scan --source notes").rules(), ["incomplete-analysis"]);
}

#[test]
fn a_waiver_outlasts_moving_the_code_but_not_changing_it() {
    let project = Project::with("one/a.js", RISKY);
    let fingerprint = project.report("scan --source one").finding("code-execution")["fingerprint"].clone();
    let policy =
        |target: &str| format!("version: '1.0'\nrules:\n  suppressions:\n    - {{reason: its purpose, {target}}}\n");
    project.write("policy.yaml", policy(&format!("fingerprint: {fingerprint}")));
    project
        .write("two/a.js", format!("// Moved.\n\n    {RISKY}"))
        .run("scan --source two --policy policy.yaml")
        .exits(0);
    project
        .write("two/a.js", RISKY.replace("(code)", "(code + 1)"))
        .run("scan --source two --policy policy.yaml")
        .exits(1);
    project.write("policy.yaml", policy("rule: code-execution, server: '*', subject: a.js"));
    project.run("scan --source two --policy policy.yaml").exits(0);
    assert_eq!(project.write("two/a.js", RISKY).report("scan --source one --source two").findings().len(), 2);
}

#[cfg(unix)]
#[test]
fn the_manual_is_true() {
    follow_page("docs/source.md", &Project::new());
}
