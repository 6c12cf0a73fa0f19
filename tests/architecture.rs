//! The module order, and the promise that a scan is inert.

mod common;

use std::fs;
use std::path::Path;

use common::*;
use regex::Regex;

fn modules() -> Vec<String> {
    let lib = fs::read_to_string(format!("{REPOSITORY}/src/lib.rs")).unwrap();
    Regex::new(r"mod (\w+);").unwrap().captures_iter(&lib).map(|found| found[1].to_owned()).collect()
}

#[test]
fn a_module_imports_only_those_above_it() {
    let (order, import) = (modules(), Regex::new(r"crate::(\w+|\{)").unwrap());
    let source = Path::new(REPOSITORY).join("src");
    let mut imports = 0;
    for file in files_under(&source).iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs")) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let Some(rank) = order.iter().position(|module| module == top) else {
            assert!(["lib", "main"].contains(&top), "{top} is not listed in lib.rs");
            continue;
        };
        for found in import.captures_iter(&fs::read_to_string(file).unwrap()) {
            assert!(order[..=rank].contains(&found[1].to_owned()), "{} imports {}", file.display(), &found[1]);
            imports += 1;
        }
    }
    assert!(imports > 50, "the pattern no longer finds imports");
}

#[test]
fn the_documented_order_is_the_real_one() {
    let page = fs::read_to_string(format!("{REPOSITORY}/docs/architecture.md")).unwrap();
    let rows: Vec<String> =
        Regex::new(r"(?m)^\| `([a-z]+)` \|").unwrap().captures_iter(&page).map(|row| row[1].to_owned()).collect();
    assert_eq!(rows, modules());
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
