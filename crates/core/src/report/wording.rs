//! What several formats say in the same words. Nothing here is escaped.

use std::collections::BTreeMap;

use super::{Report, ServerSummary, Verdict, drift};
use crate::finding::{AdvisoryCoverage, Finding, Severity};
use crate::secret::Safe;
use crate::text::counted;

pub(super) fn verdict(report: &Report) -> &'static str {
    match report.verdict() {
        Verdict::Pass => "Passed",
        Verdict::Fail => "Failed",
        Verdict::Incomplete => "Incomplete",
    }
}

/// As in "2 findings at or above high (2 high, 1 low, 3 suppressed)".
pub(super) fn reason_with_tally(report: &Report) -> String {
    let by_severity = Severity::WORST_FIRST.map(|severity| (report.count(severity), severity.name()));
    let present = by_severity.into_iter().chain(report.excused()).filter(|(count, _)| *count > 0);
    match present.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => report.reason(),
        tally => format!("{} ({tally})", report.reason()),
    }
}

/// The message, the artifact and the evidence, on one line.
pub(super) fn sentence(finding: &Finding) -> String {
    let mut text = format!("{}.", finding.message);
    text.extend(finding.about().map(|about| format!(" In {about}.")));
    text.extend(finding.evidence.as_ref().map(|evidence| format!(" Evidence: {}", evidence.excerpt.text())));
    text
}

/// The lines that follow the sentence. Each starts with a label, so none can start a CI command.
pub(super) fn remarks(finding: &Finding) -> impl Iterator<Item = String> {
    advice(finding).chain([format!("Fingerprint: {}", finding.fingerprint)])
}

/// The same without the fingerprint.
pub(super) fn advice(finding: &Finding) -> impl Iterator<Item = String> {
    let notes = finding.notes.iter().map(|note| format!("Note: {note}"));
    notes.chain([format!("Fix: {}", finding.rule.fix)]).chain(available_fix(finding).map(|it| format!("Fixable: {it}")))
}

/// As in "Remove the invisible characters, with `toolvet fix`".
pub(super) fn available_fix(finding: &Finding) -> Option<String> {
    let fix = finding.fix.as_ref()?;
    Some(format!("{}, with `toolvet fix{}`", fix.description, if fix.is_safe { "" } else { " --unsafe" }))
}

/// As in "catalog.json:7:11".
pub(super) fn location(finding: &Finding) -> String {
    let start = finding.region.as_ref().map(|region| format!(":{}:{}", region.start.line, region.start.column));
    format!("{}{}", finding.file, start.unwrap_or_default())
}

/// Its packages and addresses.
pub(super) fn origins(server: &ServerSummary) -> impl Iterator<Item = String> {
    let packages = server.packages.iter().map(|package| {
        let version = package.version.as_ref().map(|version| format!("@{version}")).unwrap_or_default();
        format!("{} {}{version}", package.registry.name(), package.name)
    });
    packages.chain(server.urls.iter().map(Safe::to_string))
}

/// As in ".mcp.json (mcpServers)".
pub(super) fn place(server: &ServerSummary) -> String {
    format!("{} ({})", server.file, server.scope).replace(" ()", "")
}

/// Whether this finding is a reason for the exit code.
pub(super) fn fails(report: &Report, finding: &Finding) -> bool {
    finding.suppression.is_none() && (finding.rule.is_mandatory() || report.is_failed_by(finding))
}

/// What was and was not looked at: headings, each with its entries. Gaps come first.
pub(super) fn coverage(report: &Report) -> Vec<(String, Vec<String>)> {
    fn texts(all: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
        all.into_iter().map(|entry| entry.to_string()).collect()
    }
    let coverage = &report.coverage;
    let unlisted = report.servers.iter().filter(|server| !server.has_catalog).map(|server| &server.id);
    let mut groups = vec![
        ("Not scanned in full".into(), texts(&coverage.problems)),
        ("Tools not seen, as no catalog was scanned".into(), texts(unlisted)),
        ("Warnings".into(), texts(&coverage.warnings)),
        (format!("Scanned {}", counted(coverage.scanned.len(), "input")), texts(&coverage.scanned)),
    ];
    groups.extend(skipped(report).into_iter().map(|(reason, paths)| (format!("Skipped ({reason})"), texts(paths))));
    groups.push(("Packages checked against".into(), texts(advisories(report))));
    groups.push(("Policy".into(), texts(&report.policy.path)));
    groups.push(("Baseline".into(), texts(report.drift.as_ref().map(drift::headline))));
    groups.retain(|(_, entries)| !entries.is_empty());
    groups
}

/// The skipped paths, by reason.
pub(super) fn skipped(report: &Report) -> BTreeMap<&str, Vec<&Safe>> {
    let mut skipped = BTreeMap::<_, Vec<_>>::new();
    report.coverage.skipped.iter().for_each(|entry| skipped.entry(entry.reason).or_default().push(&entry.path));
    skipped
}

/// What packages were checked against, if there are any.
pub(super) fn advisories(report: &Report) -> Option<String> {
    let AdvisoryCoverage { bundled_date, count } = report.coverage.advisories;
    let has_packages = report.servers.iter().any(|server| !server.packages.is_empty());
    has_packages.then(|| format!("{count} advisories; the bundled ones date from {bundled_date}"))
}
