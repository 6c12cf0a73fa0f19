//! GitLab's Code Quality report, which every tier shows in a merge request.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Layout, Report, wording};
use crate::finding::{Finding, Severity};

/// The format has no place to say that findings were left out, so by default none is.
pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let (shown, _) = layout.capped(report.active(), usize::MAX);
    out.write_all(b"[")?;
    for (index, finding) in shown.iter().enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, entry(report, layout, finding))?;
    }
    out.write_all(b"\n]\n")
}

fn entry(report: &Report, layout: &Layout, finding: &Finding) -> Value {
    let (path, place) = layout.place(report, finding);
    json!({
        "check_name": finding.rule.id,
        "description": wording::sentence(finding),
        "fingerprint": finding.fingerprint,
        "severity": match finding.severity {
            Severity::Critical => "blocker",
            Severity::High => "critical",
            Severity::Medium => "major",
            Severity::Low => "minor",
            Severity::Info => "info",
        },
        "location": { "path": path, "lines": { "begin": place.start.line, "end": place.end.line } },
    })
}
