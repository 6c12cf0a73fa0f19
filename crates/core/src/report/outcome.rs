//! The result of a scan, which is all that a renderer sees.

use jiff::Timestamp;
use serde::Serialize;

use super::agent_files::AgentFileSummary;
use super::audit::Graded;
use super::contents::Contents;
use super::inventory::{ArtifactSummary, ServerSummary};
use super::skills::SkillSummary;
use crate::baseline::Drift;
use crate::doc::Position;
use crate::finding::{Coverage, Finding, Severity, Threshold};
use crate::model::{ArtifactKind, Declared};
use crate::policy::PolicySummary;
use crate::rules::registry::GRADE_BELOW_MINIMUM;
use crate::secret::{Redactor, Safe};
use crate::text::counted;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Of the JSON and CSV reports, and of drift as JSON. Fields are only ever added.
pub(super) const SCHEMA_VERSION: &str = "1.0";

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

pub struct Report {
    pub scanned_at: Timestamp,
    pub source_type: SourceType,
    pub source_path: Safe,
    pub servers: Vec<ServerSummary>,
    pub artifacts: Vec<ArtifactSummary>,
    pub skills: Vec<SkillSummary>,
    pub agent_files: Vec<AgentFileSummary>,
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
    pub audits: Vec<Graded>,
    /// The repository or machine that was scanned, in the user's words.
    pub label: Option<Safe>,
    /// Whether only what some changed paths belong to was scanned.
    pub is_narrowed: bool,
    /// Set only on request: see [`crate::scan::Focus`].
    pub contents: Option<Contents>,
    /// Set where the findings are in files, which other commands can read again.
    pub commands: Option<Commands>,
}

/// The commands that deal with findings, as they must be typed to see the same input.
pub struct Commands {
    pub fix: Safe,
    pub waive: Safe,
    pub update_baseline: Safe,
}

impl Commands {
    /// They repeat the user's paths, which may hold a secret that only the scan recognises.
    pub fn masked(&self, redactor: &Redactor) -> Self {
        let mut commands = [&self.fix, &self.waive, &self.update_baseline].map(Safe::clone);
        commands.iter_mut().for_each(|command| redactor.mask_again(command));
        let [fix, waive, update_baseline] = commands;
        Self { fix, waive, update_baseline }
    }
}

impl Report {
    /// The findings that count: all but the suppressed.
    pub fn active(&self) -> &[Finding] {
        &self.findings[..self.findings.partition_point(|finding| finding.suppression.is_none())]
    }

    /// Those that count, and then the known ones.
    pub fn unsuppressed(&self) -> &[Finding] {
        &self.findings[..self.findings.partition_point(|finding| finding.suppression.is_none() || finding.is_known)]
    }

    /// How many findings do not count, by reason.
    pub(super) fn excused(&self) -> [(usize, &'static str); 2] {
        let unsuppressed = self.unsuppressed().len();
        [(unsuppressed - self.active().len(), "known"), (self.findings.len() - unsuppressed, "suppressed")]
    }

    /// Whether the story of the drift stands for the finding, in the formats that people read.
    pub(super) fn tells(&self, finding: &Finding) -> bool {
        self.drift.is_some() && finding.change.is_some()
    }

    /// Whether drift is all that fails the scan. A page then starts with it.
    pub(super) fn fails_on_drift_alone(&self) -> bool {
        let mut failing = self.active().iter().filter(|it| it.rule.is_mandatory() || self.is_failed_by(it)).peekable();
        failing.peek().is_some() && failing.all(|finding| self.tells(finding))
    }

    /// The findings that no story stands for.
    pub(super) fn untold(&self) -> Vec<Finding> {
        self.findings.iter().filter(|finding| !self.tells(finding)).cloned().collect()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.active().iter().filter(|finding| finding.severity == severity).count()
    }

    pub fn failing(&self) -> usize {
        self.active().iter().filter(|finding| self.is_failed_by(finding)).count()
    }

    /// A grade below the minimum fails at any threshold: the command line asked for that.
    pub fn is_failed_by(&self, finding: &Finding) -> bool {
        self.threshold.is_reached_by(finding.severity) || finding.rule.is(&GRADE_BELOW_MINIMUM)
    }

    /// What stands for the finding's place, if it is about a live server and not about the policy.
    pub(super) fn anchor_of(&self, finding: &Finding) -> Option<&(Safe, Position)> {
        let is_live = finding.artifact.as_ref().is_none_or(|(kind, _)| *kind != ArtifactKind::Policy);
        self.anchor.as_ref().filter(|_| is_live)
    }

    /// The audit with the worst grade, and of those the lowest score.
    pub(super) fn worst_audit(&self) -> Option<&Graded> {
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
        let share = self.worst_audit().map(|graded| format!(", {}", graded.exercised)).unwrap_or_default();
        format!("{}grade {worst}{share}; {}", if grades.len() > 1 { "lowest " } else { "" }, self.cause())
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
            Verdict::Pass if self.coverage.scanned.is_empty() && self.is_narrowed => {
                "no changed path belongs to an MCP config, catalog or agent file, so there was nothing to scan".into()
            }
            Verdict::Pass if self.coverage.scanned.is_empty() => {
                "no MCP config, catalog or agent file was found, so there was nothing to scan".into()
            }
            Verdict::Pass if self.threshold.0.is_none() => "the threshold is none, so no finding fails".into(),
            Verdict::Pass if self.excused()[0].0 > 0 => format!("no new finding at or above {}", self.threshold),
            Verdict::Pass => format!("no finding at or above {}", self.threshold),
        }
    }
}
