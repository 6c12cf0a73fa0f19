//! An audit in each format.

use crate::common::*;
use crate::lab::*;

#[test]
#[ignore = "needs bubblewrap, strace and Python"]
fn skipped_probes_name_the_flag_that_runs_them() {
    insta::assert_snapshot!(Lab::new().run("audit mock.py -- clean"));
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and Poppler"]
fn every_format_has_the_grade_and_none_the_canary() {
    let lab = Lab::new();
    let line =
        "audit mock.py --all-tools --json a.json --csv a.csv --markdown a.md --pdf a.pdf --sarif a.sarif -- leak-plain";
    insta::assert_snapshot!("terminal", lab.run(line));
    insta::assert_snapshot!("csv", lab.read("a.csv"));
    insta::assert_snapshot!("markdown", lab.read("a.md"));
    let pdf = lab.shell("pdftotext -layout a.pdf -");
    for text in ["65/100", "critical findings", "C-03 data leak", "Credential leak in tool output", "not a guarantee"] {
        assert!(pdf.contains(text), "no {text:?} in\n{pdf}");
    }
    for report in [pdf, lab.read("a.json"), lab.read("a.sarif")] {
        assert!(
            report.contains("TV-AUD010") && report.contains("CANARY REDACTED") && !report.contains("ghp_"),
            "{report}"
        );
    }

    let files = || ["a.json", "a.pdf"].map(|name| std::fs::read(lab.path(name)).unwrap());
    let first = files();
    lab.run(line);
    assert!(first == files(), "a second run differs");
}

#[test]
#[ignore = "needs bubblewrap, strace, Python and script"]
fn a_terminal_shows_progress() {
    let lab = Lab::new();
    let shown = lab.shell(&format!("script -qec '{BINARY} audit mock.py --timeout 2m -- clean' /dev/null"));
    assert!(shown.contains("mock: probe 6 of 6"), "{shown}");
}

#[test]
fn no_cell_is_a_formula() {
    let project = Project::with("notes.json", catalog([tool("=cmd|calc;@sum", POISON), tool(" -1+1", POISON)]));
    let table = project.run("scan notes.json --format csv").exits(1).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    let cells = || rows.iter().flatten().flat_map(|cell| cell.split(';'));
    assert!(cells().any(|cell| cell == "'=cmd|calc"), "{table}");
    assert!(!cells().any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])), "{table}");
}

#[test]
#[ignore = "needs Poppler"]
fn a_pdf_loses_no_text() {
    let lab = Lab::new();
    let tools = (0..40).map(|number| tool(&format!("名{number}{}", "w".repeat(150)), POISON));
    lab.write("notes.json", catalog(tools));
    Project::run(&lab, "scan notes.json --emit pdf=a.pdf").exits(1);
    // Only what lies within the margins is read.
    let text = lab.shell("pdftotext -x 40 -y 40 -W 515 -H 780 a.pdf - | tr -d '\\n'");
    assert!((0..40).all(|number| text.contains(&format!("\\u{{540d}}{number}{}", "w".repeat(150)))), "{text}");
}
