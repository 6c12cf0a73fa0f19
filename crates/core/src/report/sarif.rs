//! SARIF 2.1.0, within what GitHub code scanning and GitLab accept.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::json;
use serde_sarif::sarif::{self, ResultLevel};

use super::layout::is_absolute;
use super::{Layout, Report, VERSION, Verdict, rule_help, wording};
use crate::doc::Position;
use crate::finding::{Finding, Fix, RelatedLocation, Rule, Severity, TextEdit};

/// GitHub keeps no more, and GitLab refuses more.
const MAX_RESULTS: usize = 5000;
/// GitLab refuses a file over 10 MB. The rest is for rules and notifications.
const MAX_RESULT_BYTES: usize = 9_000_000;
const MAX_NOTIFICATIONS: usize = 100;
/// GitHub keeps no more, and GitLab takes no more.
const MAX_TAGS: usize = 10;
/// GitLab drops a result whose message is over 2,048 characters.
const MAX_MESSAGE_LEN: usize = 2000;
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The library's log holds all of its results at once, at several kilobytes each. This one writes them one by one.
#[derive(Serialize)]
struct Log<R> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<R>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<R> {
    column_kind: &'static str,
    invocations: [sarif::Invocation; 1],
    results: R,
    tool: sarif::Tool,
}

struct Sequence<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let results = Results::of(report, layout);
    let (shown, omitted) = report.unsuppressed().split_at(results.count_that_fit()?);
    // A rule has one security severity here. Findings come worst first, so it gets its worst.
    let mut rules = BTreeMap::new();
    for finding in shown {
        rules.entry(&finding.rule.id).or_insert((&finding.rule, finding.severity));
    }
    let indexed = |(index, finding): (usize, &Finding)| sarif::Result {
        rule_index: Some(rules.range::<&String, _>(..&finding.rule.id).count() as i64),
        ..results.at(index)
    };
    let driver = sarif::ToolComponent::builder()
        .name("toolvet")
        .version(VERSION)
        .semantic_version(VERSION)
        .rules(rules.values().map(|(rule, severity)| descriptor(rule, *severity)).collect::<Vec<_>>())
        .build();

    let invocation = sarif::Invocation::builder()
        .execution_successful(report.verdict() != Verdict::Incomplete)
        .exit_code(report.verdict() as i64)
        .tool_execution_notifications(notifications(report, omitted.len()))
        .build();
    let run = Run {
        column_kind: "unicodeCodePoints",
        invocations: [invocation],
        results: Sequence(shown.iter().enumerate().map(indexed)),
        tool: sarif::Tool::builder().driver(driver).build(),
    };
    let log = Log { schema: "https://json.schemastore.org/sarif-2.1.0.json", runs: [run], version: "2.1.0" };
    serde_json::to_writer_pretty(&mut *out, &log)?;
    out.write_all(b"\n")
}

/// Makes the result of each finding when it is asked for.
struct Results<'r> {
    report: &'r Report,
    layout: &'r Layout,
    findings: &'r [Finding],
    places: Vec<(String, Range<Position>)>,
    /// For a finding that shares its rule and its line with others: how many of them come before it.
    ranks_on_line: Vec<Option<usize>>,
}

impl<'r> Results<'r> {
    fn of(report: &'r Report, layout: &'r Layout) -> Self {
        let findings = layout.capped(report.unsuppressed(), MAX_RESULTS).0;
        let places: Vec<_> = findings.iter().map(|finding| layout.place(report, finding)).collect();
        // The results of one rule on one line, which a forge would take for one alert.
        let mut lines = BTreeMap::<_, Vec<usize>>::new();
        for (index, (finding, (path, place))) in findings.iter().zip(&places).enumerate() {
            lines.entry((&finding.rule.id, path, place.start.line)).or_default().push(index);
        }
        let mut ranks_on_line = vec![None; findings.len()];
        for sharers in lines.into_values().filter(|sharers| sharers.len() > 1) {
            sharers.into_iter().enumerate().for_each(|(rank, index)| ranks_on_line[index] = Some(rank));
        }
        Self { report, layout, findings, places, ranks_on_line }
    }

    fn count_that_fit(&self) -> io::Result<usize> {
        let mut bytes = 0;
        for index in 0..self.findings.len() {
            // In the file, each of its lines is indented further.
            bytes += serde_json::to_string_pretty(&self.at(index))?.lines().map(|line| line.len() + 9).sum::<usize>();
            if bytes > self.layout.limit(MAX_RESULT_BYTES) {
                return Ok(index);
            }
        }
        Ok(self.findings.len())
    }

    fn at(&self, index: usize) -> sarif::Result {
        let (finding, mut place, rank) = (&self.findings[index], self.places[index].clone(), self.ranks_on_line[index]);
        let is_anchored = self.report.anchor_of(finding).is_some();
        if is_anchored {
            // GitLab tells results apart by their lines alone. An anchor's are arbitrary, so each gets another end.
            place.1.end.line += rank.unwrap_or(0);
        }
        let mut result = result(finding, place);
        // Left out, a known finding would close its alert.
        result.baseline_state = finding.is_known.then(|| json!("unchanged"));
        // GitHub reads only this key. Left out, it is a hash of the line; given, the upload logs a warning.
        if is_anchored || rank.is_some() {
            let fingerprints = result.partial_fingerprints.get_or_insert_default();
            fingerprints.insert("primaryLocationLineHash".into(), format!("{}:1", finding.fingerprint));
        }
        // A live server's catalog is in no file that could be opened or edited.
        if self.report.anchor.is_none() {
            result.related_locations = related_locations(finding, self.layout);
            result.fixes = finding.fix.as_ref().filter(|it| it.is_safe).map(|it| vec![fix(it, self.layout)]);
        }
        result
    }
}

/// A run that did not succeed says why in a notification of the level `error`.
fn notifications(report: &Report, omitted: usize) -> Vec<sarif::Notification> {
    let notification =
        |level: &str, text: &str| sarif::Notification::builder().level(level).message(message(text)).build();
    let levels = [("error", &report.coverage.problems), ("warning", &report.coverage.warnings)];
    let mut all = Vec::new();
    for (level, problems) in levels {
        let (listed, rest) = problems.split_at(problems.len().min(MAX_NOTIFICATIONS));
        all.extend(listed.iter().map(|problem| notification(level, &problem.to_string())));
        all.extend((!rest.is_empty()).then(|| notification(level, &format!("And {} more.", rest.len()))));
    }
    all.extend(
        (omitted > 0).then(|| notification("warning", &format!("{omitted} findings of lower rank are not listed."))),
    );
    all
}

/// From 0 to 100, as a result's `rank`. A rule's `security-severity` is a tenth of it.
fn rank(severity: Severity) -> f64 {
    match severity {
        Severity::Critical => 95.0,
        Severity::High => 80.0,
        Severity::Medium => 55.0,
        Severity::Low => 20.0,
        Severity::Info => 0.0,
    }
}

fn level(severity: Severity) -> ResultLevel {
    match severity {
        Severity::Critical | Severity::High => ResultLevel::Error,
        Severity::Medium => ResultLevel::Warning,
        Severity::Low | Severity::Info => ResultLevel::Note,
    }
}

fn descriptor(rule: &Rule, severity: Severity) -> sarif::ReportingDescriptor {
    let plain = |text: &str| sarif::MultiformatMessageString::builder().text(text).build();
    let help = sarif::MultiformatMessageString::builder()
        .text(format!("{}\n\nFix: {}\n\nKnown false alarms: {}", rule.matches, rule.fix, rule.false_alarms))
        .markdown(rule_help::markdown(rule))
        .build();
    let score = format!("{:.1}", rank(severity) / 10.0);
    let properties =
        BTreeMap::from([("security-severity".into(), json!(score)), ("precision".into(), json!(rule.confidence))]);
    sarif::ReportingDescriptor::builder()
        .id(&rule.id)
        .name(&rule.name)
        .short_description(plain(&rule.title))
        .full_description(plain(&rule.why))
        .help(help)
        .default_configuration(sarif::ReportingConfiguration::builder().level(level(severity).to_string()).build())
        .properties(sarif::PropertyBag::builder().tags(tags(rule)).additional_properties(properties).build())
        .build()
}

/// GitHub and GitLab each have their own spelling of a CWE. SARIF forbids a repeated tag.
fn tags(rule: &Rule) -> Vec<String> {
    let mut tags = vec!["security".into(), rule.family().category.into()];
    tags.extend(rule.owasp.as_ref().map(|id| format!("owasp-{}", id.to_lowercase())));
    for tag in rule.cwe.iter().flat_map(|number| [format!("external/cwe/cwe-{number}"), format!("cwe-{number}")]) {
        if tags.len() < MAX_TAGS && !tags.contains(&tag) {
            tags.push(tag);
        }
    }
    tags
}

fn result(finding: &Finding, (path, place): (String, Range<Position>)) -> sarif::Result {
    let mut text = wording::sentence(finding);
    text.extend(finding.notes.iter().map(|note| format!("\n{note}")));

    let properties = BTreeMap::from([("severity".into(), json!(finding.severity))]);
    sarif::Result::builder()
        .rule_id(&finding.rule.id)
        .level(level(finding.severity))
        .rank(rank(finding.severity))
        .message(message(&text))
        .locations(vec![sarif::Location::builder().physical_location(physical(&path, &place)).build()])
        .partial_fingerprints(BTreeMap::from([("toolvetFingerprint/v1".into(), finding.fingerprint.to_string())]))
        .properties(sarif::PropertyBag::builder().additional_properties(properties).build())
        .build()
}

fn related_locations(finding: &Finding, layout: &Layout) -> Option<Vec<sarif::Location>> {
    let location = |(related, id): (&RelatedLocation, i64)| {
        let place = physical(&layout.path_of(&related.file), &related.region);
        sarif::Location::builder().id(id).physical_location(place).message(message(related.message.as_str())).build()
    };
    (!finding.related.is_empty()).then(|| finding.related.iter().zip(1..).map(location).collect())
}

fn fix(fix: &Fix, layout: &Layout) -> sarif::Fix {
    let replacement = |edit: &TextEdit| {
        let content = sarif::ArtifactContent::builder().text(edit.replacement.as_str()).build();
        sarif::Replacement::builder().deleted_region(region(&edit.region)).inserted_content(content).build()
    };
    let change = |edits: &[TextEdit]| {
        sarif::ArtifactChange::builder()
            .artifact_location(sarif::ArtifactLocation::builder().uri(uri(&layout.path_of(&edits[0].file))).build())
            .replacements(edits.iter().map(replacement).collect::<Vec<_>>())
            .build()
    };
    let by_file =
        [&fix.edits, &fix.catalog_edits].into_iter().flat_map(|edits| edits.chunk_by(|a, b| a.file == b.file));
    let changes: Vec<_> = by_file.map(change).collect();
    sarif::Fix::builder().description(message(fix.description.as_str())).artifact_changes(changes).build()
}

/// An empty place is widened to one character, so that a viewer has something to mark.
fn physical(path: &str, place: &Range<Position>) -> sarif::PhysicalLocation {
    let end = Position { column: place.end.column + usize::from(place.is_empty()), ..place.end };
    let artifact = sarif::ArtifactLocation::builder().uri(uri(path)).build();
    sarif::PhysicalLocation::builder().artifact_location(artifact).region(region(&(place.start..end))).build()
}

fn region(place: &Range<Position>) -> sarif::Region {
    sarif::Region::builder()
        .start_line(place.start.line as i64)
        .start_column(place.start.column as i64)
        .end_line(place.end.line as i64)
        .end_column(place.end.column as i64)
        .build()
}

fn uri(path: &str) -> String {
    let encode = |path: &str| utf8_percent_encode(path, IN_PATH).to_string();
    match path.split_once('/') {
        Some((drive, rest)) if is_absolute(path) => {
            format!("file://{}{drive}/{}", if drive.is_empty() { "" } else { "/" }, encode(rest))
        }
        _ => encode(path),
    }
}

/// Braces are placeholders in a SARIF message, and brackets make links.
fn message(text: &str) -> sarif::Message {
    let mut escaped = String::new();
    for c in text.chars() {
        if escaped.len() >= MAX_MESSAGE_LEN {
            escaped.push('…');
            break;
        }
        match c {
            '{' | '}' => escaped.push(c),
            '[' | ']' | '\\' => escaped.push('\\'),
            _ => {}
        }
        escaped.push(c);
    }
    sarif::Message::builder().text(escaped).build()
}
