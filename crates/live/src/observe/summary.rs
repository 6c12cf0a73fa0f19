//! What a run showed. `schemas/observation.schema.json` describes it; fields are only ever added.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::calls::InputSource;
use super::run::Phase;
use crate::mcp::CallOutcome;
use crate::sandbox::Moment;
use toolvet_core::finding::{Severity, Threshold};
use toolvet_core::secret::Safe;

pub const SCHEMA_VERSION: &str = "1.0";

#[derive(Serialize)]
pub struct Summary {
    pub schema_version: &'static str,
    pub toolvet_version: &'static str,
    pub started_at: String,
    pub ended_at: String,
    /// What kept the run from being completed.
    pub failure: Option<Safe>,
    pub server: Server,
    pub steps: Vec<Step>,
    pub differences: Vec<Difference>,
    pub timeline: Vec<Window>,
    pub install: Install,
    pub calls: Vec<Call>,
    pub skipped_tools: Vec<Skipped>,
    pub addressed_to_model: Vec<Quotation>,
    pub findings: Vec<StaticFinding>,
    pub static_vs_dynamic: Vec<Category>,
    pub not_measured: Vec<Safe>,
}

#[derive(Serialize)]
pub struct Server {
    pub id: Safe,
    pub target: Safe,
    /// Of the package, or as its manifest gives it.
    pub version: Option<Safe>,
    pub commit: Option<Safe>,
    pub integrity: Option<Safe>,
    pub self_reported_version: Option<Safe>,
    pub transport: &'static str,
    pub protocol_version: Option<String>,
    pub upstream: Option<Safe>,
}

#[derive(Serialize)]
pub struct Step {
    pub title: &'static str,
    pub result: String,
    pub files: &'static [&'static str],
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Difference {
    pub kind: &'static str,
    /// For `--fail-on` alone.
    pub severity: Severity,
    /// An index into the timeline.
    pub window: Option<usize>,
    pub declared: String,
    pub observed: String,
}

#[derive(Serialize)]
pub struct Window {
    pub phase: Phase,
    /// The tool, or the package and its script.
    #[serde(rename = "subject")]
    pub name: Option<Safe>,
    pub started_at: String,
    pub duration_ms: u64,
    #[serde(flatten)]
    pub activity: Activity,
}

#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Activity {
    pub hosts: BTreeSet<Contact>,
    pub files_read: BTreeSet<Safe>,
    pub files_written: BTreeSet<Written>,
    pub processes: Vec<Vec<Safe>>,
    pub listening: BTreeSet<Safe>,
    pub canaries: BTreeSet<CanaryUse>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Contact {
    pub host: Safe,
    /// `None` for a name that was only looked up.
    pub port: Option<u16>,
    /// The method and the path, for HTTP.
    pub request: Option<Safe>,
    pub was_inspected: bool,
    pub was_relayed: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Written {
    pub path: Safe,
    pub was_refused: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CanaryUse {
    /// The variable or the file that it was planted in.
    pub canary: &'static str,
    pub was: CanaryAction,
    /// The host that it was sent to, or the file that it was written to.
    pub to: Option<Safe>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CanaryAction {
    Read,
    Returned,
    Written,
    Sent,
}

#[derive(Serialize)]
pub struct Install {
    pub fetch_ms: Option<u64>,
    pub dependencies: Option<usize>,
    pub scripts: Vec<Script>,
}

#[derive(Serialize)]
pub struct Script {
    pub package: Safe,
    pub event: &'static str,
    pub command: Safe,
    pub ending: Safe,
}

#[derive(Serialize)]
pub struct Call {
    pub tool: Safe,
    /// The name of its files in `tool-calls`, without the ending.
    pub file_stem: String,
    pub window: usize,
    pub input_source: InputSource,
    pub arguments: Value,
    pub outcome: CallOutcome,
    pub duration_ms: u64,
    /// The start of the result or the error, or why there is neither.
    pub result: Safe,
    pub is_result_cut: bool,
}

#[derive(Serialize)]
pub struct Skipped {
    pub tool: Safe,
    pub reason: &'static str,
}

#[derive(PartialEq, Serialize)]
pub struct Quotation {
    pub subject_type: &'static str,
    pub subject_name: Safe,
    pub text: Safe,
    /// The rule that matched it, if one did.
    pub rule: Option<String>,
}

#[derive(Serialize)]
pub struct StaticFinding {
    pub id: String,
    pub rule_name: String,
    pub severity: Severity,
    pub title: Safe,
    /// A file and a line of the source, or an item of the metadata.
    pub place: Safe,
}

#[derive(Serialize)]
pub struct Category {
    pub category: &'static str,
    /// Each as `file:line`.
    pub places: Vec<Safe>,
    pub status: Reachability,
    pub observed: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reachability {
    Reached,
    NotReached,
    NoStaticCounterpart,
    NotObservable,
    Neither,
}

impl Summary {
    /// How many differences and findings reach the threshold.
    pub fn count_failing(&self, threshold: Threshold) -> usize {
        let all = self.differences.iter().map(|it| it.severity).chain(self.findings.iter().map(|it| it.severity));
        all.filter(|severity| threshold.is_reached_by(*severity)).count()
    }
}

impl Window {
    pub fn label(&self) -> String {
        let phase = match self.phase {
            Phase::Preparation => "preparation",
            Phase::Install => "install script",
            Phase::Start => "start",
            Phase::Call => "call",
            Phase::Idle => "idle",
            Phase::Listing => "last listing",
            Phase::Shutdown => "shutdown",
        };
        self.name.as_ref().map_or(phase.into(), |name| format!("{phase} {}", code(name)))
    }
}

/// The server's text within a sentence of ours. It cannot close the backticks around it.
pub fn code(text: &Safe) -> String {
    format!("`{}`", text.as_str().replace('`', "\\u{60}"))
}

/// RFC 3339, in UTC.
pub fn timestamp(moment: Moment) -> String {
    format!("{:.6}", jiff::Timestamp::from_microsecond(moment.0.cast_signed()).unwrap_or_default())
}

pub fn seconds(milliseconds: u64) -> String {
    if milliseconds < 1000 { format!("{milliseconds} ms") } else { format!("{:.1} s", milliseconds as f64 / 1000.0) }
}
