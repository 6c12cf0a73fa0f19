//! JUnit XML: a suite for each input and a case for each finding. It is red exactly when the scan is.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::escape::xml;
use super::{Layout, Report, wording};
use crate::finding::Finding;
use crate::text::counted;

const MAX_FINDINGS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Passed,
    Failure,
    Error,
    Skipped,
}

struct Case {
    name: String,
    place: Option<(String, usize)>,
    outcome: Outcome,
    message: String,
    lines: Vec<String>,
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let suites = suites(report, layout);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="toolvet" {}>"#, counts(suites.values().flatten()))?;
    let timestamp = report.scanned_at.strftime("%Y-%m-%dT%H:%M:%S").to_string();
    for (name, cases) in &suites {
        let name = xml(name);
        writeln!(out, r#"  <testsuite name="{name}" {} timestamp="{timestamp}">"#, counts(cases.iter()))?;
        cases.iter().try_for_each(|case| case.write(&name, out))?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

fn suites<'r>(report: &'r Report, layout: &Layout) -> BTreeMap<&'r str, Vec<Case>> {
    let (shown, omitted) = layout.capped(&report.findings, MAX_FINDINGS);
    let mut suites = BTreeMap::<&str, Vec<Case>>::new();
    for finding in shown {
        suites.entry(finding.file.as_str()).or_default().push(Case::of(report, layout, finding));
    }
    let mut omitted_by_file = BTreeMap::<&str, Vec<Outcome>>::new();
    for finding in omitted {
        omitted_by_file.entry(finding.file.as_str()).or_default().push(outcome(report, finding));
    }
    for (file, outcomes) in omitted_by_file {
        let worst = [Outcome::Error, Outcome::Failure].into_iter().find(|worst| outcomes.contains(worst));
        let name = format!("{} not listed", counted(outcomes.len(), "more finding"));
        suites.entry(file).or_default().push(Case::plain(name, worst.unwrap_or(Outcome::Skipped)));
    }
    for file in &report.coverage.scanned {
        suites.entry(file.as_str()).or_insert_with(|| vec![Case::plain("no findings".into(), Outcome::Passed)]);
    }
    if suites.is_empty() {
        suites.insert("toolvet", vec![Case::plain(report.reason(), Outcome::Skipped)]);
    }
    suites
}

fn outcome(report: &Report, finding: &Finding) -> Outcome {
    if finding.suppression.is_some() {
        Outcome::Skipped
    } else if finding.rule.is_mandatory() {
        Outcome::Error
    } else if wording::fails(report, finding) {
        Outcome::Failure
    } else {
        Outcome::Passed
    }
}

fn counts<'c>(cases: impl Iterator<Item = &'c Case> + Clone) -> String {
    let [failures, errors, skipped] = [Outcome::Failure, Outcome::Error, Outcome::Skipped]
        .map(|outcome| cases.clone().filter(|case| case.outcome == outcome).count());
    format!(r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}""#, cases.count())
}

impl Case {
    fn plain(name: String, outcome: Outcome) -> Self {
        Self { message: name.clone(), name, place: None, outcome, lines: Vec::new() }
    }

    fn of(report: &Report, layout: &Layout, finding: &Finding) -> Self {
        let (path, place) = layout.place(report, finding);
        let about = finding.about().map(|about| format!(" in {about}")).unwrap_or_default();
        let opening = [
            format!("{}: {}", finding.severity, wording::sentence(finding)),
            format!("At: {}", wording::location(finding)),
        ];
        Self {
            // Viewers merge cases of one name.
            name: format!("{} {}{about} ({:.8})", finding.rule.id, finding.rule.name, finding.fingerprint.to_string()),
            place: Some((path, place.start.line)),
            outcome: outcome(report, finding),
            message: finding.suppression.as_ref().unwrap_or(&finding.message).to_string(),
            lines: opening.into_iter().chain(wording::remarks(finding)).collect(),
        }
    }

    fn write(&self, suite: &str, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"    <testcase classname="{suite}" name="{}""#, xml(&self.name))?;
        if let Some((path, line)) = &self.place {
            write!(out, r#" file="{}" line="{line}""#, xml(path))?;
        }
        let message = xml(&self.message);
        let body = self.lines.iter().map(|line| xml(line)).collect::<Vec<_>>().join("\n");
        let content = match self.outcome {
            Outcome::Passed if body.is_empty() => return writeln!(out, "/>"),
            Outcome::Passed => format!("<system-out>{body}</system-out>"),
            Outcome::Failure => format!(r#"<failure message="{message}">{body}</failure>"#),
            Outcome::Error => format!(r#"<error message="{message}">{body}</error>"#),
            Outcome::Skipped => format!(r#"<skipped message="{message}"/>"#),
        };
        writeln!(out, ">\n      {content}\n    </testcase>")
    }
}
