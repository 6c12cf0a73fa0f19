//! What `init` says: what it wrote, what it approved, and what is left.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use anstyle::Style;

use super::policy::{NewPolicy, failing};
use crate::cli::gate::{DEFAULT_BASELINE, DEFAULT_POLICY};
use crate::cli::output::wrapped;
use toolvet_core::report::Report;
use toolvet_core::text::{counted, listed};

const MAX_FINDINGS: usize = 10;
const MAX_NAMES: usize = 10;

pub struct Summary<'s> {
    /// Each with whether it was written.
    pub files: Vec<(&'s Path, bool)>,
    pub new_policy: Option<&'s NewPolicy>,
    pub is_baseline_new: bool,
    pub remaining: &'s [String],
    /// Of the scan that is printed.
    pub report: &'s Report,
}

impl Summary<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        for (path, is_written) in &self.files {
            let name = toolvet_fs::with_slashes(path);
            if *is_written { writeln!(out, "Wrote {name}") } else { writeln!(out, "Kept {name}, which exists") }?;
        }
        let strong = Style::new().bold();
        for (heading, rows) in [("Approved", self.approved()), ("Left to do", self.left())] {
            if !rows.is_empty() {
                writeln!(out, "\n{strong}{heading}{strong:#}")?;
            }
            rows.iter().try_for_each(|row| writeln!(out, "{}", wrapped(row, "  - ", "    ")))?;
        }
        let outcome = match self.report.failing() {
            0 => "passes".into(),
            count => format!("fails on {}", counted(count, "finding")),
        };
        writeln!(out, "\nThis scan {outcome}:\n  toolvet scan --policy {DEFAULT_POLICY} --baseline {DEFAULT_BASELINE}")
    }

    fn approved(&self) -> Vec<String> {
        let (report, mut rows) = (self.report, Vec::new());
        let joined = |names: &BTreeSet<String>| names.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
        if let Some(NewPolicy { draft, excepted, .. }) = self.new_policy {
            let lists = [("servers", &draft.servers), ("packages", &draft.packages), ("hosts", &draft.hosts)];
            let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
            rows.extend(lists.map(|(label, names)| format!("{label}: {}", joined(names))));
            rows.extend(
                draft.capabilities.iter().map(|(id, names)| format!("capabilities of {id}: {}", joined(names))),
            );
            rows.extend(
                excepted.iter().map(|it| format!("as an exception, since no list can name it: {}", it.located())),
            );
        }
        if self.is_baseline_new {
            let settings = report.agent_files.iter().filter(|it| it.kind.is_setting() && !it.kind.is_daily_prose());
            let counts = [
                (report.servers.len(), "server"),
                (report.servers.iter().map(|server| server.tool_count).sum(), "tool"),
                (report.skills.len(), "skill"),
                (settings.count(), "agent setting"),
            ];
            let counts = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
            rows.push(match listed(counts, "and") {
                none if none.is_empty() => "nothing: no server, skill or agent setting was found".into(),
                counts => format!("recorded in the baseline: {counts}"),
            });
        }
        rows
    }

    fn left(&self) -> Vec<String> {
        let report = self.report;
        let mut rows: Vec<String> =
            failing(report).take(MAX_FINDINGS).map(|it| format!("Resolve {}: {}", it.located(), it.message)).collect();
        let more = report.failing() - rows.len();
        rows.extend((more > 0).then(|| format!("Resolve {}.", counted(more, "more finding"))));
        if report.failing() > 0 {
            rows.push("Until then, `scan --known`, or the Action's `new-only`, fails only on new findings.".into());
        }
        let unseen = report.servers.iter().filter(|server| !server.has_catalog && !server.disabled);
        let unseen: BTreeSet<_> = unseen.map(|server| &server.id).collect();
        rows.extend((!unseen.is_empty()).then(|| {
            let ids = if unseen.len() > MAX_NAMES { counted(unseen.len(), "server") } else { listed(unseen, "and") };
            format!("Nobody has seen the tools of {ids}. Run `toolvet sync`, then `toolvet baseline update`.")
        }));
        let below = report.active().len() - report.failing();
        let fixable = report.active().iter().filter(|it| it.fix.as_ref().is_some_and(|fix| fix.is_safe)).count();
        let fix = if fixable > 0 { format!(" `toolvet fix` resolves {fixable}.") } else { String::new() };
        rows.extend(
            (below > 0)
                .then(|| format!("Read what the scan shows but does not fail on: {}.{fix}", counted(below, "finding"))),
        );
        rows.extend_from_slice(self.remaining);
        rows
    }
}
