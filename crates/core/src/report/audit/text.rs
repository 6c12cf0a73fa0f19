//! An audit in the terminal: a line for each probe, then the grade.

use std::io::{self, Write};

use anstyle::Style;

use super::{CAVEAT, Graded, Status};
use crate::finding::Grade;
use crate::finding::Severity;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WIDTH, of_severity, paint, wrap};

const REMARK_COLUMN: usize = 37;

pub fn write(audits: &[Graded], out: &mut impl Write) -> io::Result<()> {
    for graded in audits {
        writeln!(out, "{}", paint(STRONG, format!("Audit of {}", graded.server_id)))?;
        for (label, value) in graded.facts() {
            writeln!(out, "  {}", paint(FAINT, format!("{label:<12} {value}")))?;
        }
        writeln!(out)?;
        for probe in &graded.probes {
            let status = paint(style_of(probe.status), format!("{:<7}", probe.status.name()));
            let remark = wrap(&probe.remark(), WIDTH - REMARK_COLUMN).join(&format!("\n{:REMARK_COLUMN$}", ""));
            writeln!(out, "  {status}  {}  {:<18}  {remark}", probe.group(), probe.id)?;
        }
        let style = match graded.grade {
            Grade::A => GOOD,
            Grade::B | Grade::C => of_severity(Severity::Medium),
            Grade::D | Grade::F => BAD,
        };
        let headline = paint(style, format!("{}.", graded.headline()));
        writeln!(out, "\n  {}\n", wrap(&format!("{headline} {}", graded.rationale), WIDTH - 2).join("\n  "))?;
    }
    if audits.is_empty() { Ok(()) } else { writeln!(out, "{}\n", paint(FAINT, CAVEAT)) }
}

fn style_of(status: Status) -> Style {
    match status {
        Status::Pass => GOOD,
        Status::Fail => BAD,
        Status::Partial | Status::Skipped => of_severity(Severity::Medium),
    }
}
