//! The result of a scan, which is all that a renderer sees, and one file for each format.

pub mod audit;
mod csv;
pub mod drift;
pub mod escape;
mod github;
mod gitlab;
pub mod html;
mod inventory;
mod json;
mod junit;
mod listing;
mod markdown;
mod pdf;
pub mod rule_help;
mod sarif;
mod skills;
mod style;
mod text;
mod wording;

use std::io::{self, Write};
use std::ops::Range;

use jiff::Timestamp;
use serde::Serialize;

pub use inventory::{ArtifactSummary, ServerSummary, summarise_artifacts, summarise_servers};
pub use skills::{SkillGrade, SkillSummary};

use crate::baseline::Drift;
use crate::doc::Position;
use crate::finding::{Coverage, Finding, Severity, Threshold};
use crate::model::{ArtifactKind, Declared};
use crate::policy::PolicySummary;
use crate::rules::registry::GRADE_BELOW_MINIMUM;
use crate::secret::Safe;
use crate::text::counted;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceType {
    Config,
    Fixtures,
    Live,
    /// Nothing but source folders.
    Source,
}

/// The exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass = 0,
    Fail = 1,
    Incomplete = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Sarif,
    Github,
    Markdown,
    Junit,
    Gitlab,
    Html,
    Csv,
    Pdf,
}

impl Format {
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Json,
        Self::Sarif,
        Self::Github,
        Self::Markdown,
        Self::Junit,
        Self::Gitlab,
        Self::Html,
        Self::Csv,
        Self::Pdf,
    ];

    pub fn name(self) -> &'static str {
        ["text", "json", "sarif", "github", "markdown", "junit", "gitlab", "html", "csv", "pdf"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Default)]
pub struct Layout {
    /// How many findings to show; each format has its own default.
    pub max_findings: Option<usize>,
    /// The way from the repository's root to the working folder, for formats whose paths start at the root.
    pub folder_in_repository: String,
    /// Paths from that root, for the files whose names do not say the way.
    pub resolved_paths: std::collections::BTreeMap<Safe, Safe>,
    /// When findings are shown for approval: what was done, to close the text in place of a verdict.
    pub approval: Option<String>,
}

pub struct Report {
    pub scanned_at: Timestamp,
    pub source_type: SourceType,
    pub source_path: Safe,
    pub servers: Vec<ServerSummary>,
    pub artifacts: Vec<ArtifactSummary>,
    pub skills: Vec<SkillSummary>,
    /// What each source folder says about itself.
    pub declared: Vec<Declared>,
    /// Worst first, and suppressed ones last.
    pub findings: Vec<Finding>,
    pub coverage: Coverage,
    pub threshold: Threshold,
    pub policy: PolicySummary,
    /// Set when the scan was compared with a baseline.
    pub drift: Option<Drift>,
    /// For a live server, which is no file: the place in the repository that stands for it.
    pub anchor: Option<(Safe, Position)>,
    /// One for each server that an audit graded.
    pub audits: Vec<audit::Graded>,
}

impl Report {
    /// The findings that count: all but the suppressed.
    pub fn active(&self) -> &[Finding] {
        &self.findings[..self.findings.partition_point(|finding| finding.suppression.is_none())]
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.active().iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn failing(&self) -> usize {
        self.active().iter().filter(|finding| self.is_failed_by(finding)).count()
    }

    /// A grade below the minimum fails at any threshold: the command line asked for that.
    fn is_failed_by(&self, finding: &Finding) -> bool {
        self.threshold.is_reached_by(finding.severity) || finding.rule.is(&GRADE_BELOW_MINIMUM)
    }

    /// The audit with the worst grade, and of those the lowest score.
    fn worst_audit(&self) -> Option<&audit::Graded> {
        self.audits.iter().min_by_key(|graded| (std::cmp::Reverse(graded.grade), graded.score))
    }

    pub fn verdict(&self) -> Verdict {
        match self.failing() {
            _ if !self.coverage.problems.is_empty() => Verdict::Incomplete,
            0 => Verdict::Pass,
            _ => Verdict::Fail,
        }
    }

    pub fn reason(&self) -> String {
        let of_skills = self.skills.iter().filter_map(|skill| Some(skill.graded.as_ref()?.grade));
        let grades: Vec<_> = self.audits.iter().map(|graded| graded.grade).chain(of_skills).collect();
        let Some(worst) = grades.iter().max() else { return self.cause() };
        format!("{}grade {worst}; {}", if grades.len() > 1 { "lowest " } else { "" }, self.cause())
    }

    fn cause(&self) -> String {
        let low_grades = self.active().iter().filter(|finding| finding.rule.is(&GRADE_BELOW_MINIMUM)).count();
        match self.verdict() {
            Verdict::Incomplete => format!(
                "{} kept part of the input from being scanned",
                counted(self.coverage.problems.len(), "problem")
            ),
            Verdict::Fail if low_grades > 0 => format!(
                "{} below the minimum grade",
                counted(low_grades, if self.audits.is_empty() { "skill" } else { "server" })
            ),
            Verdict::Fail => format!("{} at or above {}", counted(self.failing(), "finding"), self.threshold),
            Verdict::Pass if self.coverage.scanned.is_empty() && self.source_type == SourceType::Live => {
                "every server was skipped, so there was nothing to scan".into()
            }
            Verdict::Pass if self.coverage.scanned.is_empty() => {
                "no MCP config or catalog was found, so there was nothing to scan".into()
            }
            Verdict::Pass if self.threshold.0.is_none() => "the threshold is none, so no finding fails".into(),
            Verdict::Pass => format!("no finding at or above {}", self.threshold),
        }
    }

    /// Text is written with its colours; the caller strips them where they are not wanted.
    pub fn write(&self, format: Format, layout: &Layout, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Text => text::write(self, layout, out),
            Format::Json => json::write(self, layout, out),
            Format::Sarif => sarif::write(self, layout, out),
            Format::Github => github::write(self, layout, out),
            Format::Markdown => markdown::write(self, layout, out),
            Format::Junit => junit::write(self, layout, out),
            Format::Gitlab => gitlab::write(self, layout, out),
            Format::Html => html::write(self, layout, out),
            Format::Csv => csv::write(self, layout, out),
            Format::Pdf => pdf::write(self, layout, out),
        }
    }
}

impl Layout {
    /// The findings to show, and how many are left out.
    fn capped<'f>(&self, findings: &'f [Finding], default: usize) -> (&'f [Finding], &'f [Finding]) {
        match self.max_findings.unwrap_or(default) {
            0 => (findings, &[]),
            cap => findings.split_at(cap.min(findings.len())),
        }
    }

    /// A format's limit on anything but the number of findings. Asking for all findings lifts it.
    fn limit(&self, default: usize) -> usize {
        if self.max_findings == Some(0) { usize::MAX } else { default }
    }

    /// Where a format that needs a repository file puts a finding.
    fn place(&self, report: &Report, finding: &Finding) -> (String, Range<Position>) {
        let is_live = finding.subject.as_ref().is_none_or(|(kind, _)| *kind != ArtifactKind::Policy);
        match report.anchor.as_ref().filter(|_| is_live) {
            Some((file, position)) => (self.path_in_repository(file.as_str()), *position..*position),
            None => (
                self.resolved_paths
                    .get(&finding.file)
                    .map_or_else(|| self.path_in_repository(finding.file.as_str()), Safe::to_string),
                finding.region.clone().unwrap_or(Position::START..Position::START),
            ),
        }
    }

    /// A file's path from the repository's root. One outside it stays as it is.
    fn path_in_repository(&self, file: &str) -> String {
        let mut folders: Vec<&str> = self.folder_in_repository.split('/').filter(|folder| !folder.is_empty()).collect();
        let mut rest = file;
        while let Some(below) = rest.strip_prefix("../").filter(|_| folders.pop().is_some()) {
            rest = below;
        }
        if is_absolute(file) { file.into() } else { folders.into_iter().chain([rest]).collect::<Vec<_>>().join("/") }
    }
}

fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/")
}
