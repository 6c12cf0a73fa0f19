//! One table for a spreadsheet: a row for each grade, probe and finding. Columns are only ever appended.

use std::io::{self, Write};

use serde::Serialize;

use super::outcome::SCHEMA_VERSION;
use super::{Layout, Report, wording};
use crate::finding::Finding;

const MAX_FINDINGS: usize = 100_000;

#[derive(Clone, Default, Serialize)]
struct Row {
    schema_version: &'static str,
    record: &'static str,
    server_id: Cell,
    id: Cell,
    category: &'static str,
    severity: &'static str,
    status: &'static str,
    grade: String,
    score: Option<u8>,
    subject: Cell,
    message: Cell,
    evidence: Cell,
    location: Cell,
    fingerprint: String,
}

/// Text that a spreadsheet will not take for a formula.
#[derive(Clone, Default, Serialize)]
pub struct Cell(String);

impl Cell {
    pub fn new(text: impl ToString) -> Self {
        // Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
        let guard = |part: &str| {
            let is_formula = part
                .trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r']);
            format!("{}{part}", if is_formula { "'" } else { "" })
        };
        Self(text.to_string().split(';').map(guard).collect::<Vec<_>>().join(";"))
    }
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let mut add =
        |record, row: Row| table.serialize(Row { schema_version: SCHEMA_VERSION, record, ..row }).map_err(csv_error);
    let status = ["pass", "fail", "incomplete"][report.verdict() as usize];
    let (shown, omitted) = layout.capped(&report.findings, MAX_FINDINGS);
    let left_out = if omitted.is_empty() { String::new() } else { format!(", {} not listed", omitted.len()) };
    add(
        "verdict",
        Row { status, message: Cell::new(wording::reason_with_tally(report) + &left_out), ..Row::default() },
    )?;
    for (skill, graded) in report.skills.iter().filter_map(|skill| Some((skill, skill.graded.as_ref()?))) {
        let grade = Row {
            server_id: Cell::new(&skill.name),
            id: Cell::new(super::skills::METHODOLOGY),
            grade: graded.grade.to_string(),
            subject: Cell::new(&skill.file),
            message: Cell::new(format!("{}. {}", graded.rationale, super::skills::CAVEAT)),
            fingerprint: skill.content_hash.clone(),
            ..Row::default()
        };
        add("grade", grade)?;
    }
    for graded in &report.audits {
        let server = Row { server_id: Cell::new(&graded.server_id), ..Row::default() };
        let grade = Row {
            id: Cell::new(graded.methodology),
            grade: graded.grade.to_string(),
            score: Some(graded.score),
            subject: Cell::new(&graded.target),
            message: Cell::new(&graded.rationale),
            evidence: Cell::new(graded.exercised),
            fingerprint: graded.fingerprint.clone(),
            ..server.clone()
        };
        add("grade", grade)?;
        for probe in &graded.probes {
            let row = Row {
                id: Cell::new(probe.id),
                category: probe.group(),
                severity: probe.severity.name(),
                status: probe.status.name(),
                message: Cell::new(probe.remark()),
                evidence: probe.evidence.iter().find_map(|one| one.excerpt.as_ref()).map(Cell::new).unwrap_or_default(),
                ..server.clone()
            };
            add("probe", row)?;
        }
    }
    shown.iter().try_for_each(|finding| add("finding", row_of(report, finding)))?;
    table.flush()
}

/// The crate's own conversion loses the kind, by which a closed pipe is told from a full disk.
pub fn csv_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

fn row_of(report: &Report, finding: &Finding) -> Row {
    let below = finding.excuse().unwrap_or("reported");
    Row {
        server_id: finding.server.as_ref().map(Cell::new).unwrap_or_default(),
        id: Cell::new(&finding.rule.id),
        category: finding.rule.family().category,
        severity: finding.severity.name(),
        status: if wording::fails(report, finding) { "fail" } else { below },
        subject: finding.artifact.as_ref().map(|(_, name)| Cell::new(name)).unwrap_or_default(),
        message: Cell::new(&finding.message),
        evidence: finding.evidence.as_ref().map(|evidence| Cell::new(evidence.excerpt.text())).unwrap_or_default(),
        location: Cell::new(wording::location(finding)),
        fingerprint: finding.fingerprint.to_string(),
        ..Row::default()
    }
}
