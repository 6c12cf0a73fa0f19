//! Reports as their real readers see them: GitHub's Markdown parser, a JUnit parser and a browser.

use std::collections::BTreeSet;

use regex::Regex;

use crate::common::*;
use crate::samples::*;

#[test]
#[ignore = "needs cmark-gfm"]
fn scanned_text_makes_no_markdown_element() {
    let project = hostile();
    project.run(&format!("{GATED} --emit markdown=summary.md")).exits(1);
    let mut render = project.command("cmark-gfm");
    render.args("--unsafe -e table -e autolink -e strikethrough summary.md".split(' '));
    let page = Run::of(&mut render).exits(0).says("&lt;img src=x onerror=alert(1)&gt;").stdout;

    let ours = "h1 h2 h3 p strong table thead tbody tr th td code b i br details summary ins del ul li sub";
    let tags: BTreeSet<&str> =
        Regex::new(r"<\w[^>]*").unwrap().find_iter(&page).map(|tag| &tag.as_str()[1..]).collect();
    assert_eq!(tags, ours.split(' ').collect());
    // A stray pipe would cut a row short.
    let report = project.report(GATED);
    let findings = report.findings().len() - report.column("drift", "fingerprint").len();
    assert_eq!(page.matches("</details></td>").count(), findings);
}

#[test]
#[ignore = "needs junitparser"]
fn a_junit_parser_counts_what_the_json_report_counts() {
    let project = hostile();
    let report = project.report(&format!("{GATED} --emit junit=junit.xml"));
    let read = Run::of(python(&project, "read_junit.py").arg("junit.xml")).exits(0).json();
    assert_eq!(read["failures"], report.0["exit_decision"]["findings_at_or_above"]);
    assert_eq!(read["skipped"], 1);
    assert!(read["names"].to_string().contains("<img src=x onerror=alert(1)>"), "{read}");
}

fn browse(project: &Project, line: &str, check: &str) {
    project.run(&format!("{line} --emit html=report.html")).exits(1);
    let mut browser = python(project, "browse.py");
    browser.args([check, "report.html"]).args(std::env::var_os("TOOLVET_SCREENSHOTS"));
    Run::of(&mut browser).exits(0);
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_works_by_keyboard_in_both_themes_and_on_paper() {
    browse(&review(), GATED, "review");
}

#[test]
#[ignore = "needs Chromium"]
fn markup_in_every_field_stays_text_in_the_page() {
    browse(&hostile(), GATED, "hostile");
}

#[test]
#[ignore = "needs Chromium"]
fn ten_thousand_findings_are_laid_out_a_page_at_a_time() {
    browse(&many_findings(10_000), "scan", "large");
}
