//! The terminal report: the worst findings in full, a tally of the rest, then a summary.

mod diagnostic;
mod summary;

use std::io::{self, Write};

use super::style::{STRONG, of_severity, paint};
use super::{Layout, Report};
use crate::finding::Finding;
use crate::text::counted;

const MAX_FINDINGS: usize = 25;

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    if let Some(drift) = report.drift.as_ref().filter(|drift| layout.approval.is_some() && !drift.entries.is_empty()) {
        super::drift::write_text(drift, out)?;
        writeln!(out)?;
    }
    // Unusable input has no excerpt to show: it is an error message, and a line in the summary.
    let findings: Vec<Finding> = report.active().iter().filter(|finding| finding.artifact.is_some()).cloned().collect();
    let (shown, omitted) = layout.capped(&findings, MAX_FINDINGS);
    for finding in shown {
        diagnostic::write(finding, out)?;
    }
    write_tally(omitted, out)?;
    let Some(done) = &layout.approval else { return summary::write(report, layout, out) };
    if report.drift.is_none() {
        summary::write_overview(report, layout, out)?;
    }
    if report.failing() > 0 {
        writeln!(
            out,
            "A baseline silences nothing: scans will still fail on {} until fixed or suppressed.",
            report.reason()
        )?;
    }
    writeln!(out, "{done}")
}

fn write_tally(omitted: &[Finding], out: &mut impl Write) -> io::Result<()> {
    if omitted.is_empty() {
        return Ok(());
    }
    let mut tally = std::collections::BTreeMap::<_, usize>::new();
    for finding in omitted {
        *tally.entry((std::cmp::Reverse(finding.severity), &finding.rule.id, &finding.rule.name)).or_default() += 1;
    }
    writeln!(out, "{} (--max-findings 0 shows all)", paint(STRONG, counted(omitted.len(), "more finding")))?;
    for ((severity, id, name), count) in tally {
        writeln!(
            out,
            "  {count:>6}  {}  {id:<11} {name}",
            paint(of_severity(severity.0), format!("{:<8}", severity.0))
        )?;
    }
    writeln!(out)
}
