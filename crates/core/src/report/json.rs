//! The JSON report. `schemas/report.schema.json` describes it; fields are only ever added.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::io::{self, Write};
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::ser::Formatter;
use serde_json::value::{RawValue, to_raw_value};

use super::audit::Graded;
use super::outcome::SCHEMA_VERSION;
use super::{
    AgentFileSummary, ArtifactSummary, Layout, Report, ServerSummary, SkillSummary, SourceType, VERSION, drift,
};
use crate::baseline::DriftEntry;
use crate::doc::{Position, Problem};
use crate::finding::{AdvisoryCoverage, Change, Finding, Fix, RelatedLocation, Severity, Skipped, Threshold};
use crate::model::{ArtifactKind, Declared, Digest};
use crate::policy::PolicySummary;
use crate::secret::Safe;

const MAX_FINDINGS: usize = 100_000;

/// The report's members up to its findings.
#[derive(Serialize)]
struct Opening<'r> {
    schema_version: &'static str,
    toolvet_version: &'static str,
    /// ArgusGate's name for the same thing, which its users' scripts read.
    argusgate_version: &'static str,
    scanned_at: String,
    source_type: SourceType,
    source_path: &'r Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'r Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol_version: Option<&'r Safe>,
    servers: &'r [ServerSummary],
    tools: Vec<&'r ArtifactSummary>,
    prompts: Vec<&'r ArtifactSummary>,
    resources: Vec<&'r ArtifactSummary>,
    resource_templates: Vec<&'r ArtifactSummary>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    skills: &'r [SkillSummary],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    agent_files: &'r [AgentFileSummary],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    declared: &'r [Declared],
}

/// The rest, which one thread turns into JSON while another writes the opening.
#[derive(Serialize)]
struct Closing<'r> {
    findings: Vec<FindingView<'r>>,
    severity_summary: BTreeMap<Severity, usize>,
    policy_summary: &'r PolicySummary,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline_summary: Option<drift::Summary<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drift: Option<&'r [DriftEntry]>,
    /// The worst of `audits`, and so the only one where there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    audit: Option<&'r Graded>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    audits: &'r [Graded],
    coverage: CoverageView<'r>,
    exit_decision: ExitDecision,
}

/// Writes a comma in place of the outermost closing brace.
#[derive(Default)]
struct LeftOpen {
    depth: usize,
}

impl Formatter for LeftOpen {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"," } else { b"}" })
    }
}

#[derive(Serialize)]
struct FindingView<'r> {
    id: &'r str,
    rule_name: &'r str,
    title: &'r Safe,
    severity: Severity,
    category: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    owasp_mcp_mapping: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    server_id: Option<&'r Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_name: Option<&'r Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject_type: Option<ArtifactKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subject_name: Option<&'r Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    change_type: Option<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advisory_id: Option<&'r Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<&'r Safe>,
    file: &'r Safe,
    #[serde(flatten)]
    region: Option<Region>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<&'r Safe>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'r [Safe],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_locations: Vec<RelatedView<'r>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<FixView<'r>>,
    explanation: &'r RawValue,
    recommendation: &'r RawValue,
    confidence: &'static str,
    fingerprint: Digest,
    suppressed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    known: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    suppression_reason: Option<&'r Safe>,
}

#[derive(Serialize)]
struct Region {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl Region {
    fn of(Range { start, end }: &Range<Position>) -> Self {
        Self { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

#[derive(Serialize)]
struct RelatedView<'r> {
    message: &'r Safe,
    file: &'r Safe,
    #[serde(flatten)]
    region: Region,
}

#[derive(Serialize)]
struct FixView<'r> {
    description: &'r Safe,
    safe: bool,
    edits: Vec<EditView<'r>>,
}

#[derive(Serialize)]
struct EditView<'r> {
    #[serde(flatten)]
    region: Region,
    replacement: &'r Safe,
}

#[derive(Serialize)]
struct CoverageView<'r> {
    complete: bool,
    scanned: &'r [Safe],
    skipped: &'r [Skipped],
    errors: Vec<ProblemView<'r>>,
    warnings: Vec<ProblemView<'r>>,
    servers_without_catalog: Vec<&'r Safe>,
    findings_omitted: usize,
    advisories: AdvisoryCoverage,
}

#[derive(Serialize)]
struct ProblemView<'r> {
    file: &'r Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    message: &'r Safe,
}

#[derive(Serialize)]
struct ExitDecision {
    exit_code: u8,
    fail_on: Threshold,
    highest_severity: &'static str,
    findings_at_or_above: usize,
    reason: String,
}

pub(super) fn write(report: &Report, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
    let (shown, omitted) = layout.capped(&report.findings, MAX_FINDINGS);
    let artifacts = |kind| report.artifacts.iter().filter(|artifact| artifact.kind == kind).collect();
    let coverage = &report.coverage;
    let protocol_version = report.servers.first().and_then(|server| server.protocol_version.as_ref());
    let opening = Opening {
        schema_version: SCHEMA_VERSION,
        toolvet_version: VERSION,
        argusgate_version: VERSION,
        scanned_at: format!("{:.0}", report.scanned_at),
        source_type: report.source_type,
        source_path: &report.source_path,
        label: report.label.as_ref(),
        protocol_version: protocol_version
            .filter(|_| report.servers.iter().all(|server| server.protocol_version.as_ref() == protocol_version)),
        servers: &report.servers,
        tools: artifacts(ArtifactKind::Tool),
        prompts: artifacts(ArtifactKind::Prompt),
        resources: artifacts(ArtifactKind::Resource),
        resource_templates: artifacts(ArtifactKind::Template),
        skills: &report.skills,
        agent_files: &report.agent_files,
        declared: &report.declared,
    };
    // A rule's advice is a third of each of its findings, and is escaped once.
    let mut advice = FxHashMap::default();
    for rule in shown.iter().map(|finding| &finding.rule) {
        if let Entry::Vacant(entry) = advice.entry(rule.id.as_str()) {
            entry.insert([to_raw_value(&rule.why)?, to_raw_value(&rule.fix)?]);
        }
    }
    let closing = || Closing {
        findings: shown.iter().map(|it| finding(it, &advice[it.rule.id.as_str()])).collect(),
        severity_summary: Severity::WORST_FIRST
            .into_iter()
            .map(|severity| (severity, report.count(severity)))
            .collect(),
        policy_summary: &report.policy,
        baseline_summary: report.drift.as_ref().map(drift::summary),
        drift: report.drift.as_ref().map(|drift| drift.entries.as_slice()),
        audit: report.worst_audit(),
        audits: &report.audits,
        coverage: CoverageView {
            complete: coverage.problems.is_empty(),
            scanned: &coverage.scanned,
            skipped: &coverage.skipped,
            errors: coverage.problems.iter().map(problem).collect(),
            warnings: coverage.warnings.iter().map(problem).collect(),
            servers_without_catalog: report
                .servers
                .iter()
                .filter(|server| !server.has_catalog)
                .map(|server| &server.id)
                .collect(),
            findings_omitted: omitted.len(),
            advisories: coverage.advisories,
        },
        exit_decision: ExitDecision {
            exit_code: report.verdict() as u8,
            fail_on: report.threshold,
            highest_severity: report.active().first().map_or("none", |worst| worst.severity.name()),
            findings_at_or_above: report.failing(),
            reason: report.reason(),
        },
    };
    // Room that is never used is never touched, and growing copies all.
    let (mut rest, mut prepared) = (Vec::with_capacity(2048 * shown.len().min(10_000)), Ok(()));
    rayon::in_place_scope(|scope| {
        scope.spawn(|_| prepared = serde_json::to_writer(&mut rest, &closing()));
        opening.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, LeftOpen::default()))
    })?;
    prepared?;
    rest.push(b'\n');
    out.write_all(&rest[1..])
}

fn finding<'r>(finding: &'r Finding, [why, how_to_fix]: &'r [Box<RawValue>; 2]) -> FindingView<'r> {
    let (rule, subject) = (&finding.rule, finding.artifact.as_ref());
    let name = subject.map(|(_, name)| name).filter(|name| !name.as_str().is_empty());
    FindingView {
        id: &rule.id,
        rule_name: &rule.name,
        title: &finding.message,
        severity: finding.severity,
        category: rule.family().category,
        owasp_mcp_mapping: rule.owasp.as_deref(),
        server_id: finding.server.as_ref(),
        tool_name: name.filter(|_| subject.is_some_and(|(kind, _)| *kind == ArtifactKind::Tool)),
        subject_type: subject.map(|(kind, _)| *kind),
        subject_name: name,
        change_type: finding.change,
        advisory_id: finding.advisory_id.as_ref(),
        location: Some(&finding.route).filter(|route| !route.as_str().is_empty()),
        file: &finding.file,
        region: finding.region.as_ref().map(Region::of),
        evidence: finding.evidence.as_ref().map(|evidence| evidence.excerpt.text()),
        notes: &finding.notes,
        related_locations: finding.related.iter().map(related).collect(),
        fix: finding.fix.as_ref().map(fix),
        explanation: why,
        recommendation: how_to_fix,
        confidence: rule.confidence.name(),
        fingerprint: finding.fingerprint,
        suppressed: finding.suppression.is_some() && !finding.is_known,
        known: finding.is_known,
        suppression_reason: finding.suppression.as_ref().filter(|_| !finding.is_known),
    }
}

fn related(location: &RelatedLocation) -> RelatedView<'_> {
    RelatedView { message: &location.message, file: &location.file, region: Region::of(&location.region) }
}

fn fix(fix: &Fix) -> FixView<'_> {
    let edits =
        fix.edits.iter().map(|edit| EditView { region: Region::of(&edit.region), replacement: &edit.replacement });
    FixView { description: &fix.description, safe: fix.is_safe, edits: edits.collect() }
}

fn problem(problem: &Problem) -> ProblemView<'_> {
    let (line, column) = problem.position.map(|position| (position.line, position.column)).unzip();
    ProblemView { file: &problem.file, line, column, message: &problem.cause }
}
