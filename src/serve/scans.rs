//! `scan_config` and `scan_catalog`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Setup;
use super::arguments::Arguments;
use super::error::{ToolError, ToolResult};
use super::names::Names;
use crate::discover::{self, Inputs};
use crate::trust;
use toolvet_core::doc::Document;
use toolvet_core::finding::Finding;
use toolvet_core::load::Gathered;
use toolvet_core::load::{Origin, ParsedFile};
use toolvet_core::model::{ArtifactKind, Trigger};
use toolvet_core::policy::Policy;
use toolvet_core::report::{Report, SourceType, Verdict};
use toolvet_core::scan::{self, Request};

const MAX_FINDINGS: usize = 50;

pub fn config(setup: &Setup, arguments: &Arguments) -> ToolResult {
    run(setup, arguments, SourceType::Config)
}

pub fn catalog(setup: &Setup, arguments: &Arguments) -> ToolResult {
    run(setup, arguments, SourceType::Fixtures)
}

fn run(setup: &Setup, arguments: &Arguments, source_type: SourceType) -> ToolResult {
    let gathered = match (arguments.text("path"), arguments.text("content")) {
        (Some(path), None) => {
            let excluded = setup.policy.as_ref().map(|(policy, _)| discover::excluded_by(policy)).transpose();
            let excluded_by_policy = excluded.map_err(|_| ToolError::UnreadablePolicy)?.unwrap_or_default();
            discover::gather(&Inputs {
                paths: vec![setup.roots.enter("path", path)?],
                excluded_by_policy,
                ..Inputs::default()
            })
        }
        (None, Some(content)) => of_content(content),
        _ => return Err(ToolError::PathOrContent),
    };
    let now = (setup.clock)();
    let policy = setup.policy.as_ref().map(|(document, folder)| {
        Policy::parse(document).and_then(|policy| trust::with_grades(policy, folder, &gathered.parsed, now))
    });
    let policy = policy.transpose().map_err(|_| ToolError::UnreadablePolicy)?;
    Ok(summary(&scan::run(&Request {
        files: &gathered.parsed,
        coverage: &gathered.coverage,
        source_type: Some(source_type),
        source_path: "",
        policy: &policy.unwrap_or_default(),
        baseline: None,
        advisories: &[],
        fail_on: None,
        now,
    })))
}

fn of_content(content: &str) -> Gathered {
    let mut gathered = Gathered::default();
    match Document::parse("content", content.into()) {
        Ok(document) => gathered.parsed.push(ParsedFile::new(document, Origin::Named)),
        Err(problem) => gathered.coverage.problems.push(problem),
    }
    gathered
}

/// A finding's message, route, notes and evidence all quote the input, so none of them is here.
fn summary(report: &Report) -> Value {
    let names = Names::default();
    let finding = |finding: &Finding| {
        let start = finding.region.as_ref().map(|region| region.start);
        json!({
            "rule": finding.rule.id,
            "rule_name": finding.rule.name,
            "title": finding.rule.title,
            "severity": finding.severity,
            "file": names.shown(&finding.file),
            "line": start.map(|start| start.line),
            "column": start.map(|start| start.column),
            "server": finding.server.as_ref().map(|id| names.shown(id)),
            "subject_type": finding.artifact.as_ref().map(|(kind, _)| kind),
            "subject": finding.artifact.as_ref().map(|(_, name)| names.shown(name)),
        })
    };
    let mut agent_files = BTreeMap::<ArtifactKind, usize>::new();
    report.agent_files.iter().for_each(|it| *agent_files.entry(it.kind).or_default() += 1);
    json!({
        "verdict": match report.verdict() {
            Verdict::Pass if report.coverage.scanned.is_empty() => "nothing-scanned",
            Verdict::Pass => "pass",
            Verdict::Fail => "fail",
            Verdict::Incomplete => "incomplete",
        },
        "reason": report.reason(),
        "files_scanned": report.coverage.scanned.len(),
        "servers_without_catalog": report.servers.iter().filter(|server| !server.has_catalog).count(),
        "agent_files": agent_files,
        "runs_at_start": report.agent_files.iter().filter(|it| it.runs == Some(Trigger::Start)).count(),
        "findings": report.active().iter().take(MAX_FINDINGS).map(finding).collect::<Value>(),
        "findings_omitted": report.active().len().saturating_sub(MAX_FINDINGS),
    })
}
