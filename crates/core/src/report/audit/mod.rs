//! An audit's result for one server, as every format sees it.

mod markdown;
mod text;

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

pub(super) use markdown::write as write_markdown;
pub(super) use text::write as write_text;

use crate::finding::{Grade, Severity};
use crate::model::Digest;
use crate::secret::Safe;
use crate::text::counted;

/// Raise it when the same server could get another grade.
pub const METHODOLOGY: &str = "toolvet-audit-2";
/// Those of earlier releases, whose attestations still hold.
pub const EARLIER_METHODOLOGIES: [&str; 1] = ["toolvet-audit-1"];
pub(super) const CAVEAT: &str = "A grade is a measurement that a server can evade, not a guarantee.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Injection,
    Overreach,
    Leak,
    Robustness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    /// What ran of it found nothing.
    Partial,
    Skipped,
}

#[derive(Serialize)]
pub struct Graded {
    pub server_id: Safe,
    pub target: Safe,
    pub methodology: &'static str,
    pub grade: Grade,
    pub score: u8,
    #[serde(flatten)]
    pub exercised: Exercised,
    pub rationale: Safe,
    /// Of its tools, as Polygraph computes it.
    pub fingerprint: String,
    /// Of all that it advertises.
    pub content_digest: Digest,
    /// Of its launch line or URL, as a saved catalog records it.
    pub launch_digest: Digest,
    /// `sandbox`, `container`, `none` or `remote`.
    pub isolation: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<Package>,
    pub categories: [CategoryResult; 4],
    pub probes: Vec<Probe>,
    pub tools: Vec<ToolResult>,
}

/// How much of a server a grade is about. A tool is exercised once an ordinary call to it has succeeded.
#[derive(Clone, Copy, Serialize)]
pub struct Exercised {
    pub tools_exercised: usize,
    pub tools_listed: usize,
}

impl fmt::Display for Exercised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} exercised", self.tools_exercised, counted(self.tools_listed, "tool"))
    }
}

#[derive(Serialize)]
pub struct Package {
    pub name: Safe,
    pub version: Safe,
    pub integrity: Safe,
}

#[derive(Serialize)]
pub struct CategoryResult {
    pub code: Category,
    pub name: &'static str,
    pub status: Status,
}

#[derive(Serialize)]
pub struct Probe {
    pub id: &'static str,
    /// `None` for the default pack.
    pub category: Option<Category>,
    pub title: &'static str,
    /// What a failure costs.
    pub severity: Severity,
    pub status: Status,
    pub explanation: Safe,
    /// The flag that would run what was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run_with: Option<Safe>,
    pub rules: BTreeSet<String>,
    pub evidence: Vec<Evidence>,
}

#[derive(Serialize)]
pub struct Evidence {
    pub message: Safe,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<Safe>,
}

#[derive(Serialize)]
pub struct ToolResult {
    pub name: Safe,
    pub calls: usize,
    /// Whether an ordinary call did.
    pub succeeded: bool,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Injection, Self::Overreach, Self::Leak, Self::Robustness];

    pub fn code(self) -> &'static str {
        ["C-01", "C-02", "C-03", "C-04"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["injection", "overreach", "data leak", "robustness"][self as usize]
    }
}

impl Serialize for Category {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl Status {
    pub fn name(self) -> &'static str {
        ["pass", "fail", "partial", "skipped"][self as usize]
    }
}

impl Graded {
    pub(super) fn headline(&self) -> String {
        format!("Grade {}, score {}/100, {}", self.grade, self.score, self.exercised)
    }

    /// Labels and values that say what was measured.
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let called = self.tools.iter().filter(|tool| tool.calls > 0).count();
        let succeeded = self.tools.iter().filter(|tool| tool.succeeded).count();
        let mut facts = vec![("Target", self.target.to_string())];
        if let Some(Package { name, version, integrity }) = &self.package {
            facts.extend([("Package", format!("{name}@{version}")), ("Integrity", integrity.to_string())]);
        }
        facts.extend([
            ("Tools", format!("{} listed, {called} called, {succeeded} successfully", self.tools.len())),
            ("Fingerprint", self.fingerprint.clone()),
            ("Method", format!("{}, isolation: {}", self.methodology, self.isolation)),
        ]);
        facts
    }
}

impl Probe {
    pub(super) fn group(&self) -> &'static str {
        self.category.map_or("pack", Category::code)
    }

    /// The explanation, and what would run the rest.
    pub(super) fn remark(&self) -> String {
        let flag = self.run_with.as_ref().map(|flag| format!("; run with {flag}"));
        format!("{}{}", self.explanation, flag.unwrap_or_default())
    }
}
