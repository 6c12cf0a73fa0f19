//! The summary for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::pages::{headline, when};
use crate::observe::Summary;
use toolvet_core::finding::Severity;

const MAX_FINDINGS: usize = 10;
const BOLD: Style = Style::new().bold();
const DIFFERS: Style = AnsiColor::Yellow.on_default().bold();

pub fn write_text(summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let version = summary.server.version.iter().chain(&summary.server.commit).next();
    writeln!(out, "{BOLD}{}{BOLD:#}{}\n", summary.server.id, version.map(|it| format!(" {it}")).unwrap_or_default())?;
    for (step, number) in summary.steps.iter().zip(1..) {
        writeln!(out, "  {number} {:<26} {}", step.title, step.result)?;
    }
    for difference in &summary.differences {
        writeln!(out, "\n{DIFFERS}{}{DIFFERS:#}: {}", difference.kind, when(summary, difference))?;
        writeln!(out, "  observed  {}\n  declared  {}", difference.observed, difference.declared)?;
    }
    let serious: Vec<_> = summary.findings.iter().filter(|finding| finding.severity >= Severity::High).collect();
    if !serious.is_empty() {
        writeln!(out, "\n{BOLD}Static findings at high or above{BOLD:#}")?;
    }
    for finding in serious.iter().take(MAX_FINDINGS) {
        writeln!(out, "  - {}[{}]: {}, in {}", finding.severity, finding.id, finding.title, finding.place)?;
    }
    if serious.len() > MAX_FINDINGS {
        writeln!(out, "  - and {} more, in summary.json", serious.len() - MAX_FINDINGS)?;
    }
    writeln!(out, "\n{BOLD}Not measured{BOLD:#}")?;
    summary.not_measured.iter().try_for_each(|gap| writeln!(out, "  - {gap}"))?;
    writeln!(out, "\n{BOLD}{}{BOLD:#}", headline(summary))
}
