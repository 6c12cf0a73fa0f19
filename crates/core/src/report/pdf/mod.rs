//! A report to file or hand on: verdict and severity cards, each audit with its probes, then the findings.

mod sheet;

use std::io::{self, Write};

use sheet::{Colour, Family, Pen, Sheet, WIDTH};

use super::audit::{CAVEAT, Graded, Probe, Status};
use super::{Layout, Report, VERSION, wording};
use crate::finding::Grade;
use crate::finding::{Finding, Severity};
use crate::text::counted;

const MAX_FINDINGS: usize = 200;
const MAX_NAMES: usize = 20;
const INDENT: f32 = 62.0;

const INK: Colour = [28, 33, 40];
const GREY: Colour = [92, 101, 112];
const PALE: Colour = [242, 244, 247];
const WHITE: Colour = [255, 255, 255];
const GREEN: Colour = [26, 127, 55];
const AMBER: Colour = [154, 103, 0];
const ORANGE: Colour = [188, 76, 0];
const RED: Colour = [190, 30, 45];
const BLUE: Colour = [9, 105, 218];

const BODY: Pen = Pen { family: Family::Regular, size: 9.0, colour: INK };
const QUIET: Pen = Pen { size: 8.0, colour: GREY, ..BODY };
const CODE: Pen = Pen { family: Family::Mono, size: 7.5, colour: GREY };

fn bold(size: f32, colour: Colour) -> Pen {
    Pen { family: Family::Bold, size, colour }
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let mut sheet = Sheet::new()?;
    let title = if report.audits.is_empty() { "toolvet report" } else { "toolvet audit" };
    sheet.paragraph(0.0, bold(20.0, INK), title);
    sheet.paragraph(0.0, BODY, &format!("{}: {}.", wording::verdict(report), wording::reason_with_tally(report)));
    sheet.skip(8.0);
    let card = |severity: Severity| {
        let count = report.count(severity);
        (count.to_string(), format!("{severity} findings"), if count == 0 { GREY } else { of_severity(severity) })
    };
    cards(&mut sheet, 18.0, &Severity::WORST_FIRST.map(card));
    report.audits.iter().for_each(|graded| audit(&mut sheet, graded));
    for listing in super::listing::all(report, layout) {
        heading(&mut sheet, listing.title);
        listing.rows.iter().for_each(|(label, text)| sheet.paragraph(0.0, BODY, &format!("{label}: {text}")));
        listing.remarks.iter().for_each(|remark| sheet.paragraph(0.0, QUIET, remark));
    }

    let (shown, omitted) = layout.capped(&report.findings, MAX_FINDINGS);
    if !shown.is_empty() {
        heading(&mut sheet, "Findings");
    }
    shown.iter().for_each(|one| finding(&mut sheet, one));
    if !omitted.is_empty() {
        sheet.paragraph(
            0.0,
            BODY,
            &format!("And {}; --max-findings 0 shows all.", counted(omitted.len(), "more finding")),
        );
    }
    heading(&mut sheet, "Coverage");
    for (title, entries) in wording::coverage(report) {
        let more = entries.len().checked_sub(MAX_NAMES + 1).map(|more| format!(" and {} more", more + 1));
        let names = entries[..entries.len().min(MAX_NAMES)].join(", ");
        sheet.paragraph(0.0, BODY, &format!("{title}: {names}{}", more.unwrap_or_default()));
    }
    let caveat = if report.audits.is_empty() { "" } else { CAVEAT };
    let footer = format!("toolvet {VERSION}, {:.0}.  {caveat}", report.scanned_at);
    out.write_all(&sheet.finish(title, Pen { size: 7.0, ..QUIET }, footer.trim_end())?)
}

fn heading(sheet: &mut Sheet, text: &str) {
    sheet.skip(14.0);
    sheet.reserve(90.0);
    sheet.paragraph(0.0, bold(13.0, INK), text);
    sheet.fill((0.0, 0.0), (WIDTH, 0.6), GREY);
    sheet.skip(8.0);
}

/// Each has a value, a caption and a colour.
fn cards(sheet: &mut Sheet, size: f32, cards: &[(String, String, Colour)]) {
    const GAP: f32 = 8.0;
    let (step, height) = ((WIDTH + GAP) / cards.len() as f32, size + 30.0);
    sheet.reserve(height);
    for (index, (value, caption, colour)) in cards.iter().enumerate() {
        let (left, width) = (step * index as f32, step - GAP);
        sheet.fill((left, 0.0), (width, height), PALE);
        sheet.fill((left, 0.0), (width, 3.0), *colour);
        sheet.label((left + width / 2.0, size + 8.0), bold(size, *colour), value);
        sheet.label((left + width / 2.0, size + 22.0), QUIET, caption);
    }
    sheet.skip(height + GAP);
}

fn audit(sheet: &mut Sheet, graded: &Graded) {
    sheet.reserve(300.0);
    heading(sheet, &format!("Audit of {}", graded.server_id));
    let colour = match graded.grade {
        Grade::A => GREEN,
        Grade::B | Grade::C => AMBER,
        Grade::D => ORANGE,
        Grade::F => RED,
    };
    let score = format!("{}/100", graded.score);
    let share = format!("{}/{}", graded.exercised.tools_exercised, graded.exercised.tools_listed);
    cards(
        sheet,
        30.0,
        &[
            (graded.grade.to_string(), "grade".into(), colour),
            (score, "score".into(), colour),
            (share, "tools exercised".into(), colour),
        ],
    );
    let categories = graded.categories.each_ref().map(|one| {
        (one.status.name().to_uppercase(), format!("{} {}", one.code.code(), one.name), of_status(one.status))
    });
    cards(sheet, 11.0, &categories);
    sheet.paragraph(0.0, Pen { size: 10.0, ..BODY }, graded.rationale.as_str());
    sheet.skip(6.0);
    graded.facts().iter().for_each(|(label, value)| sheet.row(INDENT, (QUIET, label), (CODE, value)));
    sheet.skip(10.0);
    graded.probes.iter().for_each(|one| probe(sheet, one));
}

fn entry(sheet: &mut Sheet, (badge, colour): (&str, Colour), title: &str) {
    sheet.reserve(44.0);
    sheet.fill((0.0, 0.0), (INDENT - 10.0, 12.5), colour);
    sheet.label((INDENT / 2.0 - 5.0, 8.8), bold(7.0, WHITE), &badge.to_uppercase());
    sheet.paragraph(INDENT, bold(9.0, INK), title);
}

fn probe(sheet: &mut Sheet, probe: &Probe) {
    let title = format!("{} ({}, {})", probe.title, probe.group(), probe.severity);
    entry(sheet, (probe.status.name(), of_status(probe.status)), &title);
    sheet.paragraph(INDENT, BODY, &probe.remark());
    for evidence in &probe.evidence {
        if evidence.message != probe.explanation {
            sheet.paragraph(INDENT, QUIET, evidence.message.as_str());
        }
        evidence.excerpt.iter().for_each(|excerpt| sheet.paragraph(INDENT + 10.0, CODE, excerpt.as_str()));
    }
    sheet.skip(5.0);
}

fn finding(sheet: &mut Sheet, finding: &Finding) {
    let colour = if finding.suppression.is_some() { GREY } else { of_severity(finding.severity) };
    entry(sheet, (finding.severity.name(), colour), &format!("{}  {}", finding.rule.id, finding.message));
    let about = finding.about().map(|about| format!("In {about}, at ")).unwrap_or_default();
    sheet.paragraph(INDENT, BODY, &format!("{about}{}", wording::location(finding)));
    finding.evidence.iter().for_each(|evidence| sheet.paragraph(INDENT + 10.0, CODE, evidence.excerpt.text().as_str()));
    let suppression = finding.suppression.as_ref().map(|reason| format!("Suppressed: {reason}"));
    suppression.into_iter().chain(wording::remarks(finding)).for_each(|remark| sheet.paragraph(INDENT, QUIET, &remark));
    sheet.skip(7.0);
}

fn of_status(status: Status) -> Colour {
    match status {
        Status::Pass => GREEN,
        Status::Fail => RED,
        Status::Partial => AMBER,
        Status::Skipped => GREY,
    }
}

fn of_severity(severity: Severity) -> Colour {
    match severity {
        Severity::Critical => RED,
        Severity::High => ORANGE,
        Severity::Medium => AMBER,
        Severity::Low | Severity::Info => BLUE,
    }
}
