//! The github, markdown, junit and gitlab formats, and what all formats share.

use insta::assert_snapshot;
use regex::Regex;

use crate::common::*;
use crate::samples::*;

const FORMATS: [&str; 5] = ["github", "markdown", "junit", "gitlab", "html"];

#[test]
fn a_review_in_each_format() {
    let project = review();
    let changing = Regex::new(&format!(r"{}|\d+ advisories[^<]*", regex::escape(env!("CARGO_PKG_VERSION")))).unwrap();
    for format in ["github", "markdown", "junit", "gitlab"] {
        let run = project.run(&format!("{GATED} --format {format}"));
        assert_snapshot!(format, changing.replace_all(&run.to_string(), "…"));
    }
}

#[test]
fn an_emitted_file_is_what_standard_output_shows() {
    let project = review();
    for format in FORMATS {
        let run = project.run(&format!("{GATED} --format {format} --emit {format}=../out")).exits(1);
        assert_eq!(project.read("../out"), run.stdout);
    }
}

#[test]
fn scanned_text_issues_no_command_and_leaks_no_secret() {
    let project = hostile();
    for format in FORMATS {
        let run = project.run(&format!("{GATED} --format {format}")).exits(1).says("TV-TP001");
        let is_ours = |line: &&str| format == "github" && line.contains(",title=TV-") && !line.contains("##[");
        let log = run.to_string();
        assert_eq!(commands(&log).into_iter().find(|line| !is_ours(line)), None, "{format}");
        assert!(!log.contains(SECRET), "{format}");
    }
}

#[test]
fn an_annotation_escapes_its_properties_and_its_message() {
    let project = Project::with("a,b%.json", catalog([tool("100%0A", POISON)]));
    project.run("scan --format github").says("::error file=a%2Cb%25.json,line=1,").says("`100%250A`");
}

#[test]
fn annotations_stop_where_github_does_and_say_what_is_left() {
    let project = many_findings(14);
    let run = project.run("scan --format github").says("Not annotated: 4 more findings");
    assert_eq!(commands(&run.stdout).len(), 10);
    assert_eq!(commands(&project.run("scan --format github --max-findings 0").stdout).len(), 14);
    let advisory = project.run("scan --format github --fail-on none").exits(0);
    assert!(commands(&advisory.stdout).iter().all(|line| line.starts_with("::warning ")), "{advisory}");
}

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let project = Project::with("services/notes.json", catalog([tool("search", POISON)]));
    project.write(".git/HEAD", "");
    for (format, path) in [("github", "file="), ("gitlab", "\"path\":\""), ("junit", "file=\"")] {
        let mut command = project.toolvet(&format!("scan --format {format}"));
        Run::of(command.current_dir(project.path("services"))).says(&format!("{path}services/notes.json"));
    }
}

#[test]
fn unreadable_input_is_an_error_in_every_format_whatever_the_threshold() {
    let project = Project::with(".mcp.json", "{\"mcpServers\": ");
    let signs = ["::error file=.mcp.json", "**Incomplete:**", "<error ", "blocker", "<h1>Incomplete"];
    for (format, sign) in FORMATS.into_iter().zip(signs) {
        project.run(&format!("scan --fail-on none --format {format}")).exits(2).says(sign);
    }
}

#[test]
fn an_empty_folder_says_that_nothing_was_scanned() {
    let project = Project::new();
    for format in ["github", "markdown", "junit", "html"] {
        project.run(&format!("scan --format {format}")).exits(0).says("nothing to scan");
    }
    assert_eq!(project.run("scan --format gitlab").json(), serde_json::json!([]));
}

#[test]
fn a_cap_never_turns_a_junit_suite_green() {
    let project = many_findings(1);
    project.write("other.json", serde_json::json!({ "tools": [tool("find", POISON)] }));
    project.run("scan --format junit --max-findings 1").says(r#"<failure message="1 more finding not listed">"#);
}

#[test]
fn a_huge_summary_stays_within_what_github_shows() {
    let write = |project: &Project, filler: &str| {
        // Each tool has a finding and a change of its own, since equal changes are told once.
        let numbered = |n| tool(&format!("note_{n}"), &format!("{POISON} {n}{}", filler.repeat(900)));
        project.write("notes.json", catalog((0..150).map(numbered)));
    };
    let project = Project::new();
    write(&project, "<");
    project.run("baseline create").exits(0);
    write(&project, "&");
    let line = "scan --baseline toolvet-baseline.json --format markdown";
    let capped = project.run(line).says("more findings").says("more differences").says("## Coverage");
    assert!(capped.stdout.len() < 720_000, "{}", capped.stdout.len());
    assert!(project.run(&format!("{line} --max-findings 0")).stdout.len() > 1 << 20);
}
