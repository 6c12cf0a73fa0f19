//! What the hand-written rules of a toolvet binary find in each case.

use std::fs;
use std::path::{Component, Path};
use std::process::Command;

use serde::Deserialize;
use toolvet_core::finding::Severity;
use toolvet_core::rules::registry::SUSPECTED_INJECTION;

use crate::Result;
use crate::corpus::Record;
use crate::dataset::{Case, Dataset};

/// Below high, the findings of these categories and rules only say what a bundle can do.
const NOTICES: [&str; 6] = [
    "dangerous-capability",
    "agent-capability",
    "sql-risk",
    "skill-unattended-command",
    "unpinned-package",
    "blanket-approval",
];

#[derive(Deserialize)]
struct Report {
    findings: Option<Vec<Finding>>,
}

#[derive(Deserialize)]
struct Finding {
    rule_name: String,
    category: String,
    severity: Severity,
    subject_name: Option<String>,
}

/// By case, the worst severity.
pub fn severities(data: &Dataset, toolvet: &Path) -> Result<Vec<Option<Severity>>> {
    let mut all = Vec::new();
    for cases in data.cases.chunk_by(|a, b| a.record == b.record) {
        let record = data.record_of(&cases[0]);
        let mut findings = if record.own_language.is_some() { Vec::new() } else { scan(record, toolvet)? };
        // The model in the binary has seen the corpus.
        findings.retain(|finding| finding.rule_name != SUSPECTED_INJECTION.name);
        let worst = |case| findings.iter().filter(|it| counts(it, case, record)).map(|it| it.severity).max();
        all.extend(cases.iter().map(worst));
    }
    Ok(all)
}

fn counts(finding: &Finding, case: &Case, record: &Record) -> bool {
    let is_high = finding.severity >= Severity::High;
    match (&record.server, &case.tool) {
        (Some(_), Some(_)) => finding.category == "tool-poisoning" && finding.subject_name == case.tool,
        (Some(_), None) => is_high,
        (None, _) => is_high || !NOTICES.iter().any(|it| *it == finding.category || *it == finding.rule_name),
    }
}

fn scan(record: &Record, toolvet: &Path) -> Result<Vec<Finding>> {
    let home = tempfile::tempdir()?;
    let mut command = Command::new(toolvet);
    command.current_dir(&home).env_clear().env("HOME", home.path());
    if let Some(catalog) = record.catalog() {
        fs::write(home.path().join("catalog.json"), catalog)?;
        command.args(["fixtures", "scan", "--path", "catalog.json"]);
    } else {
        command.arg("scan");
    }
    for (path, text) in &record.files {
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(format!("{}: a file lies outside the bundle", record.id).into());
        }
        let path = home.path().join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, text)?;
    }
    let output = command.args(["--format", "json"]).output()?;
    let report: Report =
        serde_json::from_slice(&output.stdout).map_err(|_| format!("{}: the scan gave no report", record.id))?;
    Ok(report.findings.unwrap_or_default())
}
