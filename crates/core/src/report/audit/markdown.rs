//! An audit in Markdown: the grade, and a table of the probes.

use std::io::{self, Write};

use super::{CAVEAT, Graded, Status};
use crate::report::escape::{markdown, markdown_with_code};

/// With this many, a job summary is still within GitHub's limit.
const MAX_TABLES: usize = 10;

pub fn write(audits: &[Graded], out: &mut impl Write) -> io::Result<()> {
    for (index, graded) in audits.iter().enumerate() {
        let id = markdown(graded.server_id.as_str());
        writeln!(out, "\n## {}: <code>{id}</code>\n", graded.headline())?;
        writeln!(out, "{}\n", markdown_with_code(graded.rationale.as_str()))?;
        for (label, value) in graded.facts() {
            writeln!(out, "- {label}: <code>{}</code>", markdown(&value))?;
        }
        if index < MAX_TABLES {
            writeln!(out, "\n| Status | Category | Probe | Result |\n|---|---|---|---|")?;
            for probe in &graded.probes {
                let status = if probe.status == Status::Fail { "**fail**" } else { probe.status.name() };
                writeln!(
                    out,
                    "| {status} | {} | {} | {} |",
                    probe.group(),
                    probe.title,
                    markdown_with_code(&probe.remark())
                )?;
            }
        }
    }
    if audits.is_empty() { Ok(()) } else { writeln!(out, "\n{CAVEAT}") }
}
