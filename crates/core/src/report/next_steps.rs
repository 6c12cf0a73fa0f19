//! The commands that deal with a report's findings, each shown once.

use super::Report;
use crate::text::counted;

/// Each with what it is for.
pub(super) fn of(report: &Report) -> Vec<(String, String)> {
    let Some(commands) = &report.commands else { return Vec::new() };
    let fixes = || report.active().iter().filter_map(|finding| finding.fix.as_ref());
    let (all, safe) = (fixes().count(), fixes().filter(|fix| fix.is_safe).count());
    let has_drift = report.active().iter().any(|finding| report.tells(finding) && report.is_failed_by(finding));
    let can_waive = report.active().iter().any(|finding| !finding.rule.is_mandatory() && !report.tells(finding));
    let steps = [
        (has_drift, "review the drift".into(), commands.update_baseline.to_string()),
        (safe > 0, format!("fix {}", counted(safe, "finding")), commands.fix.to_string()),
        (
            all > safe,
            format!("fix {}, which changes behaviour", counted(all - safe, "finding")),
            format!("{} --unsafe", commands.fix),
        ),
        (can_waive, "accept a finding".into(), commands.waive.to_string()),
    ];
    steps.into_iter().filter(|(applies, ..)| *applies).map(|(_, purpose, command)| (purpose, command)).collect()
}
