//! The end of the terminal report: servers, coverage and the verdict.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::finding::Severity;
use crate::report::listing::{self, Listing};
use crate::report::style::{BAD, GOOD, STRONG, of_severity, paint, wrap};
use crate::report::{Layout, Report, ServerSummary, SourceType, Verdict, audit, drift, next_steps, wording};
use crate::secret::Safe;
use crate::text::counted;

const MAX_SERVERS: usize = 20;
const MAX_NAMES: usize = 5;

pub(super) fn write_overview(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    write_servers(&report.servers, layout, out)?;
    listing::all(report, layout).iter().try_for_each(|listing| write_listing(listing, layout, out))?;
    write_coverage(report, layout, out)
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    write_overview(report, layout, out)?;
    audit::write_text(&report.audits, out)?;
    write_next_steps(report, layout, out)?;

    // Unusable input is counted in the reason, and is shown as an error and not as a finding.
    let count = |severity| report.active().iter().filter(|it| it.artifact.is_some() && it.severity == severity).count();
    let present = Severity::WORST_FIRST.into_iter().map(|it| (it, count(it))).filter(|(_, count)| *count > 0);
    let mut counts: Vec<String> =
        present.map(|(severity, count)| paint(of_severity(severity), format!("{count} {severity}"))).collect();
    let excused = report.excused().into_iter().filter(|(count, _)| *count > 0);
    counts.extend(excused.map(|(count, excuse)| format!("{count} {excuse}")));
    let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
    let verdict = paint(if report.verdict() == Verdict::Pass { GOOD } else { BAD }, wording::verdict(report));
    writeln!(out, "{verdict}: {}{counts}", report.reason())
}

/// A command is never wrapped, so that it can be copied.
fn write_next_steps(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let steps = next_steps::of(report);
    if steps.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}", paint(STRONG, "Next"))?;
    for (purpose, command) in steps {
        let fits = purpose.len() + command.width() + "  - to : ".len() <= layout.width();
        writeln!(out, "  - to {purpose}:{}{command}", if fits { " " } else { "\n    " })?;
    }
    writeln!(out)
}

fn write_servers(servers: &[ServerSummary], layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    if servers.is_empty() {
        return Ok(());
    }
    let shown = &servers[..servers.len().min(if layout.lists_all { usize::MAX } else { MAX_SERVERS })];
    let column = shown.iter().map(|server| server.id.as_str().width()).filter(|width| *width <= 32).max().unwrap_or(0);
    writeln!(out, "{}", paint(STRONG, "Servers"))?;
    let mut counts = FxHashMap::<&Safe, usize>::default();
    servers.iter().for_each(|server| *counts.entry(&server.id).or_default() += 1);
    for server in shown {
        let is_namesake = counts[&server.id] > 1;
        let padding = " ".repeat(column.saturating_sub(server.id.as_str().width()));
        let lines = wrap(&describe(server, is_namesake), layout.width() - column - 6);
        writeln!(
            out,
            "  - {}{padding}  {}",
            paint(STRONG, &server.id),
            lines.join(&format!("\n{}", " ".repeat(column + 6)))
        )?;
    }
    if servers.len() > shown.len() {
        writeln!(out, "  and {} more", servers.len() - shown.len())?;
    }
    writeln!(out)
}

fn write_listing(listing: &Listing, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let column = listing.rows.iter().map(|(label, _)| label.width()).filter(|width| *width <= 24).max().unwrap_or(0);
    writeln!(out, "{}", paint(STRONG, listing.title))?;
    for (label, text) in &listing.rows {
        let padding = " ".repeat(column.saturating_sub(label.width()));
        let lines = wrap(text, layout.width() - column - 6).join(&format!("\n{}", " ".repeat(column + 6)));
        writeln!(out, "  - {}{padding}  {lines}", paint(STRONG, label))?;
    }
    listing
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(out, "  {}", wrap(remark, layout.width() - 2).join("\n  ")))?;
    writeln!(out)
}

fn describe(server: &ServerSummary, with_place: bool) -> String {
    let runs: Vec<String> = wording::origins(server).take(MAX_NAMES).collect();
    let offers = [
        (server.tool_count, "tool"),
        (server.prompt_count, "prompt"),
        (server.resource_count, "resource"),
        (server.resource_template_count, "resource template"),
    ];
    let offers: Vec<String> =
        offers.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect();
    let capabilities: Vec<&str> = server.capabilities.iter().map(String::as_str).collect();
    let is_local = server.transport.as_ref().is_some_and(|transport| matches!(transport.as_str(), "stdio" | "local"));
    let parts = [
        if runs.is_empty() && is_local { "local command".into() } else { runs.join(", ") },
        if offers.is_empty() && server.has_catalog { "offers nothing".into() } else { offers.join(", ") },
        if capabilities.is_empty() { String::new() } else { format!("capabilities: {}", capabilities.join(", ")) },
        if server.disabled { "disabled".into() } else { String::new() },
        if with_place { format!("in {}", wording::place(server)) } else { String::new() },
    ];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { "settings only".into() } else { parts.join("; ") }
}

fn write_coverage(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let coverage = &report.coverage;
    let mut lines = Vec::new();
    if !coverage.scanned.is_empty() {
        let is_empty = report.servers.is_empty()
            && report.skills.is_empty()
            && report.agent_files.is_empty()
            && report.source_type != SourceType::Source;
        let remark = if is_empty && coverage.problems.is_empty() { "; no servers are configured" } else { "" };
        lines.push(match report.source_type {
            SourceType::Live => format!("inspected {}", report.source_path),
            _ => format!("scanned {}: {}{remark}", counted(coverage.scanned.len(), "file"), names(&coverage.scanned)),
        });
    }
    let mut broken: Vec<&Safe> = coverage.problems.iter().map(|problem| &problem.file).collect();
    broken.dedup();
    if !broken.is_empty() {
        lines.push(format!("not scanned in full: {}", names(broken)));
    }
    lines.extend(
        wording::skipped(report).into_iter().map(|(reason, paths)| format!("skipped ({reason}): {}", names(paths))),
    );
    let unlisted: Vec<&Safe> =
        report.servers.iter().filter(|server| !server.has_catalog).map(|server| &server.id).collect();
    if !unlisted.is_empty() {
        lines.push(format!("tools not seen for {}: `toolvet sync` saves the catalog that lists them", names(unlisted)));
    }
    lines.extend(wording::advisories(report).map(|advisories| format!("packages checked against {advisories}")));
    lines.extend(report.policy.path.as_ref().map(|path| format!("policy: {path} (version {})", report.policy.version)));
    lines.extend(report.drift.as_ref().map(|found| {
        format!("baseline: {}", drift::headline(found).replacen("No", "no", usize::from(found.entries.is_empty())))
    }));
    if !lines.is_empty() {
        writeln!(out, "{}", paint(STRONG, "Coverage"))?;
        lines.iter().try_for_each(|line| writeln!(out, "  - {}", wrap(line, layout.width() - 4).join("\n    ")))?;
        writeln!(out)?;
    }
    Ok(())
}

fn names<'s>(all: impl IntoIterator<Item = &'s Safe>) -> String {
    let mut all = all.into_iter();
    let first = all.by_ref().take(MAX_NAMES).map(Safe::as_str).collect::<Vec<_>>().join(", ");
    match all.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
