//! The list of findings, and its filters.

use std::collections::BTreeSet;

use super::rows::Rows;
use crate::finding::{Finding, Severity};
use crate::report::{Layout, Report, wording};

const MAX_FINDINGS: usize = 20_000;
/// A browser lays out this many at first, so that a long report opens as quickly as a short one.
pub(super) const PAGE_LEN: usize = 100;

pub(super) fn rows<'r>(findings: &'r [Finding], layout: &Layout) -> Rows<'r, Finding> {
    let (shown, omitted) = layout.capped(findings, MAX_FINDINGS);
    Rows { shown, left_out: omitted.len() }
}

pub(super) fn server(finding: &Finding) -> &str {
    finding.server.as_ref().map_or("", |server| server.as_str())
}

pub(super) fn status(report: &Report, finding: &Finding) -> &'static str {
    match finding.excuse() {
        Some(excuse) => excuse,
        None if wording::fails(report, finding) => "failing",
        None => "below threshold",
    }
}

/// Each filter's label, and the values to choose from.
pub(super) fn filters(findings: &[Finding]) -> [(&'static str, Vec<&str>); 4] {
    let distinct = |of: fn(&Finding) -> &str| {
        Vec::from_iter(findings.iter().map(of).filter(|value| !value.is_empty()).collect::<BTreeSet<_>>())
    };
    let severities =
        Severity::WORST_FIRST.into_iter().filter(|severity| findings.iter().any(|found| found.severity == *severity));
    let known = findings.iter().any(|finding| finding.is_known).then_some("known");
    [
        ("Severity", severities.map(Severity::name).collect()),
        ("Status", ["failing", "below threshold", "suppressed"].into_iter().chain(known).collect()),
        ("Server", distinct(server)),
        ("Category", distinct(|finding| finding.rule.family().category)),
    ]
}
