//! Workflow commands, which GitHub Actions shows as annotations on a pull request.

use std::io::{self, Write};

use super::{Layout, Report, wording};
use crate::finding::{Finding, Severity};
use crate::text::counted;

/// GitHub drops the rest of a step's annotations without a word.
const MAX_OF_A_LEVEL: usize = 10;

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let (candidates, _) = layout.capped(report.active(), usize::MAX);
    let most = if layout.max_findings.is_some() { usize::MAX } else { MAX_OF_A_LEVEL };
    let mut left_out = report.active().len();
    for wanted in ["error", "warning", "notice"] {
        for finding in candidates.iter().filter(|finding| level(report, finding) == wanted).take(most) {
            writeln!(out, "::{wanted} {}::{}", properties(report, layout, finding), message(finding))?;
            left_out -= 1;
        }
    }
    if left_out > 0 {
        writeln!(out, "Not annotated: {}", counted(left_out, "more finding"))?;
    }
    writeln!(out, "{}: {}", wording::verdict(report), wording::reason_with_tally(report))
}

fn level(report: &Report, finding: &Finding) -> &'static str {
    match finding.severity {
        _ if wording::fails(report, finding) => "error",
        Severity::Low | Severity::Info => "notice",
        _ => "warning",
    }
}

fn properties(report: &Report, layout: &Layout, finding: &Finding) -> String {
    let (path, place) = layout.place(report, finding);
    let (start, end) = (place.start, place.end);
    // GitHub takes columns only within one line, and counts the last one in.
    let columns = if start.line == end.line && !place.is_empty() {
        format!(",col={},endColumn={}", start.column, end.column - 1)
    } else {
        String::new()
    };
    let title = format!("{} {} ({})", finding.rule.id, finding.rule.name, finding.severity);
    format!("file={},line={},endLine={}{columns},title={}", property(&path), start.line, end.line, property(&title))
}

fn message(finding: &Finding) -> String {
    let lines: Vec<String> = [wording::sentence(finding)].into_iter().chain(wording::remarks(finding)).collect();
    data(&lines.join("\n"))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
