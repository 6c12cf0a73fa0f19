//! An audit's JSON report, which is what an attestation rests on.

use std::path::Path;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;

use super::attestation::Attestation;
use super::encoding::{parse, sha256, time};
use super::reference::Package;
use toolvet_core::doc::Problem;
use toolvet_core::finding::Grade;
use toolvet_core::report::audit::Status;
use toolvet_core::secret::Safe;
use toolvet_core::text::{listed, quoted};

const WHAT: &str = "the report of `toolvet audit --report FILE`";

pub struct Evidence {
    name: String,
    bytes: Vec<u8>,
    sha256: String,
    report: Report,
}

#[derive(Deserialize)]
struct Report {
    #[serde(with = "time")]
    scanned_at: Timestamp,
    #[serde(default)]
    audits: Vec<Audit>,
}

#[derive(Deserialize)]
struct Audit {
    server_id: String,
    target: String,
    launch_digest: String,
    package: Option<Package>,
    methodology: String,
    grade: Grade,
    score: u8,
    fingerprint: String,
    content_digest: String,
    isolation: String,
    categories: Vec<Category>,
    tools: Vec<Tool>,
}

#[derive(Deserialize)]
struct Category {
    code: String,
    status: Status,
}

#[derive(Deserialize)]
struct Tool {
    name: String,
    calls: usize,
    #[serde(default)]
    succeeded: bool,
}

impl Evidence {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let name = path.to_string_lossy().into_owned();
        let bytes = toolvet_fs::read(path, &name)?;
        let (sha256, bytes) = (sha256(&bytes), toolvet_fs::as_utf8(&name, bytes)?);
        Ok(Self { report: parse(&name, &bytes, WHAT)?, sha256, name, bytes })
    }

    /// For the server with this id, or for each.
    pub fn attestations(
        &self,
        server: Option<&str>,
        issued_at: Timestamp,
        expires_at: Timestamp,
    ) -> Result<Vec<Attestation>, Problem> {
        let audits = &self.report.audits;
        let chosen = audits.iter().filter(|audit| server.is_none_or(|id| audit.server_id == id));
        let attestations: Vec<_> = chosen.map(|audit| self.attestation(audit, issued_at, expires_at)).collect();
        let cause = match server {
            _ if !attestations.is_empty() => return Ok(attestations),
            Some(id) if !audits.is_empty() => format!("it grades no server {}; choose {}", quoted(id), self.choices()),
            _ => "this report grades no server; `toolvet audit TARGET --report FILE` writes one that does".into(),
        };
        Err(Problem::new(&self.name, cause))
    }

    pub fn choices(&self) -> String {
        listed(self.report.audits.iter().take(20).map(|audit| quoted(&audit.server_id)), "or")
    }

    /// Compact, and with sorted keys.
    pub(super) fn canonical(&self) -> Result<String, Problem> {
        let mut report: Value = parse(&self.name, &self.bytes, WHAT)?;
        report.sort_all_objects();
        Ok(report.to_string())
    }

    fn attestation(&self, audit: &Audit, issued_at: Timestamp, expires_at: Timestamp) -> Attestation {
        let called = audit.tools.iter().filter(|tool| tool.calls > 0);
        Attestation {
            server_ref: audit.target.clone(),
            launch_digest: audit.launch_digest.clone(),
            package: audit.package.clone(),
            tools_listed: audit.tools.len(),
            tools_exercised: called.map(|tool| Safe::new(&tool.name).to_string()).collect(),
            tools_succeeded: Some(audit.tools.iter().filter(|tool| tool.succeeded).count()),
            fingerprint: audit.fingerprint.clone(),
            content_digest: audit.content_digest.clone(),
            categories: audit.categories.iter().map(|category| (category.code.clone(), category.status)).collect(),
            grade: audit.grade,
            score: audit.score,
            methodology: audit.methodology.clone(),
            isolation: audit.isolation.clone(),
            evidence_sha256: self.sha256.clone(),
            audited_at: self.report.scanned_at,
            issued_at,
            expires_at,
        }
    }
}
