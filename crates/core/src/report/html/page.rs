//! The whole report. `templates/report.html` includes one template for each section.

use std::io::{self, Write};

use askama::Template;

use super::findings;
use super::head::Head;
use super::prose::Prose;
use super::rows::Rows;
use super::servers::Matrix;
use crate::baseline::Edit;
use crate::finding::{Finding, Grade, Severity};
use crate::report::audit::{self, Status};
use crate::report::{Layout, Report, VERSION, drift, listing, stories, wording};
use crate::text::counted;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'r> {
    head: Head,
    report: &'r Report,
    layout: &'r Layout,
    matrix: Matrix<'r>,
    listed: Rows<'r, Finding>,
}

pub fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let title = format!("toolvet report: {}", wording::verdict(report).to_lowercase());
    let head = Head::new(title, "", Some(include_str!("../../../templates/page.js")));
    let untold = report.untold();
    Page { head, report, layout, matrix: Matrix::of(report, layout), listed: findings::rows(&untold, layout) }
        .write_into(out)?;
    writeln!(out)
}

impl Page<'_> {
    /// How many findings have each severity, and how many are suppressed.
    fn tally(&self) -> Vec<(&'static str, usize)> {
        let by_severity = Severity::WORST_FIRST.map(|severity| (severity.name(), self.report.count(severity)));
        let excused = self.report.excused().into_iter().filter(|(count, name)| *count > 0 || *name != "known");
        by_severity.into_iter().chain(excused.map(|(count, name)| (name, count))).collect()
    }
}
