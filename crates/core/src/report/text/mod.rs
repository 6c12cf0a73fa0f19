//! The terminal report: the worst findings in full, a tally of the rest, then a summary.

mod diagnostic;
mod summary;

use std::io::{self, Write};

use super::style::{STRONG, of_severity, paint};
use super::{Layout, Report, stories};
use crate::finding::Finding;
use crate::text::counted;

const MAX_FINDINGS: usize = 25;

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    if let Some(drift) = report
        .drift
        .as_ref()
        .filter(|drift| layout.approval.is_some() && !layout.is_drift_reviewed && !drift.entries.is_empty())
    {
        super::drift::write_text(drift, layout.width(), out)?;
        writeln!(out)?;
    }
    // Unusable input has no excerpt to show: it is an error message, and a line in the summary.
    let findings: Vec<Finding> = report
        .active()
        .iter()
        .filter(|finding| finding.artifact.is_some() && !report.tells(finding))
        .cloned()
        .collect();
    let (shown, omitted) = layout.capped(&findings, MAX_FINDINGS);
    for finding in shown {
        diagnostic::write(finding, layout, out)?;
    }
    write_tally(omitted, out)?;
    let Some(done) = &layout.approval else {
        write_stories(report, layout, out)?;
        return summary::write(report, layout, out);
    };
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

fn write_stories(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let all = report.drift.as_ref().map(|drift| drift.stories()).unwrap_or_default();
    let most = layout.limit(MAX_FINDINGS);
    for story in all.iter().take(most) {
        let prefix = stories::worst_finding(story, report)
            .map(|worst| paint(of_severity(worst.severity), format!("{}[{}]", worst.severity, worst.rule.id)) + ": ");
        writeln!(out, "{}", stories::text(story, &prefix.unwrap_or_default(), layout.width(), most))?;
    }
    if all.len() > most {
        writeln!(out, "And the drift of {} more; `toolvet baseline diff` shows all\n", all.len() - most)?;
    }
    Ok(())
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
