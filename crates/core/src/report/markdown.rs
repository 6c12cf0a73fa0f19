//! A job summary or a pull request comment: verdict, findings, drift, servers, coverage.

use std::io::{self, Write};

use super::escape::{code, markdown, markdown_with_code};
use super::{Layout, Report, VERSION, drift, listing, next_steps, stories, wording};
use crate::finding::Finding;
use crate::text::counted;

const MAX_FINDINGS: usize = 100;
const MAX_SERVERS: usize = 50;
const MAX_NAMES: usize = 10;
/// GitHub drops a whole summary that is over 1 MiB. These leave room for what the Action adds.
const FINDING_BYTES: usize = 300_000;
const DRIFT_BYTES: usize = 300_000;
const LIST_BYTES: usize = 50_000;
const SHOW_ALL: &str = "`--max-findings 0` shows all";

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# toolvet\n\n**{}:** {}.", wording::verdict(report), wording::reason_with_tally(report))?;
    layout.approval.iter().try_for_each(|done| writeln!(out, "\n{}.", markdown(done)))?;
    super::audit::write_markdown(&report.audits, out)?;
    if report.fails_on_drift_alone() {
        write_drift(report, layout, out)?;
        write_findings(report, layout, out)?;
    } else {
        write_findings(report, layout, out)?;
        write_drift(report, layout, out)?;
    }
    for (index, (purpose, command)) in next_steps::of(report).iter().enumerate() {
        let heading = if index == 0 { "\n## Next\n\n" } else { "" };
        writeln!(out, "{heading}- To {purpose}: {}", code(command))?;
    }
    write_servers(report, layout, out)?;
    write_listings(report, layout, out)?;
    write_coverage(report, layout, out)?;
    writeln!(out, "\n<sub>toolvet {VERSION}, {:.0}</sub>", report.scanned_at)
}

/// Writes the pieces up to the first that does not fit, and counts them.
fn write_within(mut bytes: usize, pieces: impl Iterator<Item = String>, out: &mut impl Write) -> io::Result<usize> {
    let mut written = 0;
    for piece in pieces {
        let Some(left) = bytes.checked_sub(piece.len()) else { break };
        out.write_all(piece.as_bytes())?;
        (bytes, written) = (left, written + 1);
    }
    Ok(written)
}

fn write_drift(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let Some(found) = &report.drift else { return Ok(()) };
    writeln!(out, "\n{}", drift::markdown_heading(found))?;
    let pieces: Vec<String> = found.stories().iter().flat_map(stories::markdown_pieces).collect();
    match pieces.len() - write_within(layout.limit(DRIFT_BYTES), pieces.into_iter(), out)? {
        0 => Ok(()),
        left_out => writeln!(out, "\nAnd {}; `toolvet baseline diff` shows all.", counted(left_out, "more difference")),
    }
}

fn write_findings(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let findings = report.untold();
    if findings.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n## Findings\n\n| Severity | Rule | Finding |\n|---|---|---|")?;
    let rows = layout.capped(&findings, MAX_FINDINGS).0.iter().map(|finding| row(report, finding));
    match findings.len() - write_within(layout.limit(FINDING_BYTES), rows, out)? {
        0 => Ok(()),
        left_out => writeln!(out, "\nAnd {}; {SHOW_ALL}.", counted(left_out, "more finding")),
    }
}

fn row(report: &Report, finding: &Finding) -> String {
    let severity = match finding.excuse() {
        Some(excuse) => format!("{}, {excuse}", finding.severity),
        None if wording::fails(report, finding) => format!("**{}**", finding.severity),
        None => finding.severity.to_string(),
    };
    let about = finding.about().map(|about| format!(", in {}", markdown_with_code(&about))).unwrap_or_default();
    let mut lines =
        vec![markdown_with_code(finding.message.as_str()), format!("{}{about}", code(&wording::location(finding)))];
    lines.extend(finding.evidence.as_ref().map(|evidence| {
        let [before, matched, after] = evidence.excerpt.parts().map(markdown);
        format!("Evidence: <code>{before}<b>{matched}</b>{after}</code>")
    }));
    let reason = finding.suppression.as_ref().filter(|_| !finding.is_known);
    lines.extend(reason.map(|reason| format!("Suppressed: {}", code(reason.as_str()))));
    let remarks: Vec<String> = wording::advice(finding).map(|remark| markdown_with_code(&remark)).collect();
    format!(
        "| {severity} | {}<br>{}<br><sub>{}</sub> | {}<details><summary>Details</summary>{}</details> |\n",
        code(&finding.rule.id),
        markdown(&finding.rule.name),
        finding.short_fingerprint(),
        lines.join("<br>"),
        remarks.join("<br>")
    )
}

fn write_servers(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    if report.servers.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n## Servers\n\n| Server | File | Tools | Capabilities |\n|---|---|---|---|")?;
    let rows = report.servers.iter().take(layout.limit(MAX_SERVERS)).map(|server| {
        let tools = if server.has_catalog { server.tool_count.to_string() } else { "not seen".into() };
        let capabilities = server.capabilities.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        format!("| {} | {} | {tools} | {capabilities} |\n", code(server.id.as_str()), code(server.file.as_str()))
    });
    match report.servers.len() - write_within(layout.limit(LIST_BYTES), rows, out)? {
        0 => Ok(()),
        left_out => writeln!(out, "\nAnd {}; {SHOW_ALL}.", counted(left_out, "more server")),
    }
}

fn write_listings(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let listings = listing::all(report, layout);
    for listing in &listings {
        writeln!(out, "\n## {}\n", listing.title)?;
        let rows = listing.rows.iter().map(|(label, text)| format!("- {}: {}\n", code(label), code(text)));
        match listing.rows.len() - write_within(layout.limit(LIST_BYTES) / listings.len(), rows, out)? {
            0 => {}
            left_out => writeln!(out, "\nAnd {left_out} more; {SHOW_ALL}.")?,
        }
        listing.remarks.iter().try_for_each(|remark| writeln!(out, "\n{remark}"))?;
    }
    Ok(())
}

fn write_coverage(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let groups = wording::coverage(report);
    if !groups.is_empty() {
        writeln!(out, "\n## Coverage\n")?;
    }
    for (heading, entries) in &groups {
        write!(out, "- {heading}:")?;
        let names = entries.iter().take(layout.limit(MAX_NAMES)).enumerate();
        let names = names.map(|(index, entry)| format!("{} {}", if index == 0 { "" } else { "," }, code(entry)));
        match entries.len() - write_within(layout.limit(LIST_BYTES) / groups.len(), names, out)? {
            0 => writeln!(out)?,
            left_out => writeln!(out, " and {left_out} more")?,
        }
    }
    Ok(())
}
