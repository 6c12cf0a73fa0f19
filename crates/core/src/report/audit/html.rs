//! An audit in the HTML report: the grade, what was measured, and a table of the probes.

use std::io::{self, Write};

use super::{CAVEAT, Graded, Probe, Status};
use crate::finding::Grade;
use crate::report::escape::{html, with_code};

pub fn write(audits: &[Graded], out: &mut impl Write) -> io::Result<()> {
    if audits.is_empty() {
        return Ok(());
    }
    writeln!(out, r#"<section id="audit"><h2>Audit</h2>"#)?;
    audits.iter().try_for_each(|graded| write_server(graded, out))?;
    writeln!(out, r#"<p class="faint">{CAVEAT}</p></section>"#)
}

fn write_server(graded: &Graded, out: &mut impl Write) -> io::Result<()> {
    let tone = match graded.grade {
        Grade::A => "passed",
        Grade::B | Grade::C => "medium",
        Grade::D | Grade::F => "failed",
    };
    writeln!(
        out,
        r#"<div class="verdict {tone}"><h3>Grade {}, score {}/100: <code>{}</code></h3><p>{}</p></div><dl>"#,
        graded.grade,
        graded.score,
        html(graded.server_id.as_str()),
        with_code(graded.rationale.as_str(), html),
    )?;
    for (label, value) in graded.facts() {
        writeln!(out, "<dt>{label}</dt><dd><code>{}</code></dd>", html(&value))?;
    }
    write!(out, r#"</dl><div class="scroll" tabindex="0" role="group" aria-label="Probes"><table><thead><tr>"#)?;
    ["Status", "Category", "Probe", "Result"]
        .iter()
        .try_for_each(|name| write!(out, r#"<th scope="col">{name}</th>"#))?;
    writeln!(out, "</tr></thead><tbody>")?;
    graded.probes.iter().try_for_each(|probe| write_probe(probe, out))?;
    writeln!(out, "</tbody></table></div>")
}

fn write_probe(probe: &Probe, out: &mut impl Write) -> io::Result<()> {
    let tone = match probe.status {
        Status::Pass => "passed",
        Status::Fail => "failed",
        Status::Partial | Status::Skipped => "medium",
    };
    writeln!(
        out,
        r#"<tr><td class="{tone}"><span class="badge">{}</span></td><td>{}</td><th scope="row">{}</th><td>{}</td></tr>"#,
        probe.status.name(),
        probe.group(),
        probe.title,
        with_code(&probe.remark(), html),
    )
}
