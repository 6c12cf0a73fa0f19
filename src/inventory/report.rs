//! The parts of a JSON report that an inventory needs. Nothing here is trusted to be redacted or escaped.

use serde::Deserialize;
use serde::de::IgnoredAny;

use toolvet_core::doc::{Position, Problem};

#[derive(Deserialize)]
pub struct ScanReport {
    /// Where it was read from.
    #[serde(skip)]
    pub file: String,
    pub label: Option<String>,
    pub scanned_at: String,
    pub servers: Vec<Server>,
    pub findings: Vec<Finding>,
    pub baseline_summary: Option<IgnoredAny>,
    #[serde(default)]
    pub drift: Vec<Difference>,
    pub coverage: Coverage,
}

#[derive(Deserialize)]
pub struct Server {
    pub id: String,
    pub version: Option<String>,
    pub file: String,
    pub client: Option<String>,
    pub disabled: bool,
    #[serde(default)]
    pub guarded: bool,
    pub has_catalog: bool,
    pub packages: Vec<Package>,
    pub urls: Vec<String>,
}

#[derive(Deserialize)]
pub struct Package {
    pub registry: String,
    pub name: String,
    pub version: Option<String>,
    pub pinned: bool,
    #[serde(default)]
    pub extra: bool,
}

#[derive(Deserialize)]
pub struct Finding {
    pub id: String,
    title: String,
    advisory_id: Option<String>,
    pub server_id: Option<String>,
    pub subject_type: Option<String>,
    pub file: String,
}

#[derive(Deserialize)]
pub struct Difference {
    pub change_type: String,
    pub server_id: String,
    pub subject_type: String,
    pub file: String,
}

#[derive(Deserialize)]
pub struct Coverage {
    pub complete: bool,
    #[serde(default)]
    pub findings_omitted: usize,
}

#[derive(Deserialize)]
struct Heading {
    schema_version: Option<String>,
    toolvet_version: Option<IgnoredAny>,
    servers: Option<IgnoredAny>,
}

impl Finding {
    /// For a finding about an advisory. In a report without `advisory_id`, the title ends in it.
    pub fn advisory(&self) -> &str {
        self.advisory_id.as_deref().or(self.title.rsplit(": ").next()).unwrap_or_default()
    }
}

impl ScanReport {
    /// `bytes` are UTF-8.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let not_a_report = || Problem::new(name, "this is not a JSON report; `toolvet scan --format json` writes one");
        let malformed = |error: serde_json::Error| {
            let position = Position { line: error.line().max(1), column: error.column().max(1) };
            // The parser's own words would quote the file.
            let cause = match error.classify() {
                serde_json::error::Category::Eof => "the report is cut short",
                serde_json::error::Category::Data => "a field of the report is missing or of another type",
                _ => "invalid JSON",
            };
            Problem::at(name, position, cause)
        };
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(not_a_report());
        }
        match serde_json::from_slice(bytes).map_err(malformed)? {
            Heading { schema_version: Some(version), toolvet_version: Some(_), servers: Some(_) } => {
                if version.split('.').next() != Some("1") {
                    return Err(Problem::new(name, "this version of the report needs a newer toolvet"));
                }
                Ok(Self { file: name.into(), ..serde_json::from_slice(bytes).map_err(malformed)? })
            }
            _ => Err(not_a_report()),
        }
    }

    /// What to call the place that was scanned.
    pub fn source(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.file)
    }
}
