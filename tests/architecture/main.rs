//! The order of the modules, and the promise that a scan is inert.

#[path = "../common/mod.rs"]
mod common;
mod imports;

use std::fs;
use std::path::Path;

use common::*;
use imports::Crate;
use regex::Regex;

const SOURCES: [&str; 5] = ["rules/src", "crates/core/src", "crates/fs/src", "crates/live/src", "src"];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

fn first_groups(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let circular = SOURCES.map(|source| Crate::read(&Path::new(REPOSITORY).join(source)).circular_imports()).concat();
    assert!(circular.is_empty(), "\n{}", circular.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let with = |second| {
        let folder = "mod a;\nmod b;\nmod c;\npub use a::First;";
        let files =
            [("", "mod f;"), ("f", folder), ("f::a", "use super::{b::{self, B}, c};"), ("f::b", second), ("f::c", "")];
        Crate::of(&files).circular_imports()
    };
    assert_eq!(with("fn f(_: crate::f::First) {}"), ["f::a uses f::b", "f::b uses f::a"]);
    assert!(with("use super::c::C;").is_empty());
}

#[test]
fn a_module_imports_only_those_above_it_in_the_documented_order() {
    let page = read("docs/architecture.md");
    for (source, heading) in
        [("crates/core/src", "toolvet-core"), ("crates/live/src", "toolvet-live"), ("src", "toolvet")]
    {
        let section = page.split(&format!("\n### {heading}\n")).nth(1).unwrap().split("\n#").next().unwrap();
        let order = first_groups(r"(?m)^\| `([a-z_]+)` \|", section);
        assert_eq!(order, first_groups(r"(?m)^(?:pub )?mod (\w+);", &read(&format!("{source}/lib.rs"))));
        let imports = Crate::read(&Path::new(REPOSITORY).join(source)).sibling_imports();
        let between_modules: Vec<_> = imports.iter().filter(|(user, _)| user.len() == 1).collect();
        assert!(between_modules.len() > 3, "no imports were found in {source}");
        for (user, used) in between_modules {
            let rank = |module: &[String]| order.iter().position(|name| *name == module[0]).unwrap();
            assert!(rank(used) < rank(user), "{user:?} imports {used:?}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_scan_starts_no_process_and_opens_no_socket() {
    let project = Project::with_copy_of("examples");
    let entry = serde_json::json!({ "command": "touch", "args": ["started"], "headersHelper": "touch started", "url": "https://notes.example.test" });
    project.write(".mcp.json", config(entry));
    let mut traced = project.command("strace");
    traced.args([
        "-f",
        "-qq",
        "-o",
        "../trace",
        "-e",
        "trace=%process,%network",
        BINARY,
        "scan",
        "--user",
        "--sarif",
        "out.sarif",
    ]);
    Run::of(&mut traced).exits(1).says("notes.example.test");

    let trace = project.read("../trace");
    let calls = Regex::new(r"(?m)^\d+ +(\w+)\((.*)").unwrap();
    let is_harmless = |call: &regex::Captures| {
        call[1].starts_with("exit") || (call[1].starts_with("clone") && call[2].contains("CLONE_THREAD"))
    };
    let others: Vec<String> =
        calls.captures_iter(&trace).filter(|call| !is_harmless(call)).map(|call| call[1].to_owned()).collect();
    assert_eq!(others, ["execve"], "only toolvet itself may start:\n{trace}");
    assert!(!project.path("started").exists());
}
