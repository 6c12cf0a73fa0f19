//! What the caller decides about a written report: how much it shows, and where its paths start.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Report;
use super::style::WIDTH;
use crate::doc::Position;
use crate::finding::Finding;
use crate::secret::Safe;

#[derive(Default)]
pub struct Layout {
    /// How many findings to show; each format has its own default.
    pub max_findings: Option<usize>,
    /// Whether the summary lists everything that was found, and not only counts it.
    pub lists_all: bool,
    /// The way from the repository's root to the working folder, for formats whose paths start at the root.
    pub folder_in_repository: String,
    /// Paths from that root, for the files whose names do not say the way.
    pub resolved_paths: BTreeMap<Safe, Safe>,
    /// When findings are shown for approval: what was done, to close the text in place of a verdict.
    pub approval: Option<String>,
    /// Whether the user has been through the drift already, so that text need not show it again.
    pub is_drift_reviewed: bool,
    /// Those of the terminal, if text goes to one.
    pub columns: Option<usize>,
}

impl Layout {
    /// Where text wraps.
    pub fn width(&self) -> usize {
        self.columns.map_or(WIDTH, |columns| columns.clamp(60, WIDTH))
    }

    /// The findings to show, and how many are left out.
    pub(super) fn capped<'f>(&self, findings: &'f [Finding], default: usize) -> (&'f [Finding], &'f [Finding]) {
        match self.max_findings.unwrap_or(default) {
            0 => (findings, &[]),
            cap => findings.split_at(cap.min(findings.len())),
        }
    }

    /// A format's limit on anything but the number of findings. Asking for all findings lifts it.
    pub(super) fn limit(&self, default: usize) -> usize {
        if self.max_findings == Some(0) { usize::MAX } else { default }
    }

    /// How many rows of one list the summary shows.
    pub(super) fn rows(&self, default: usize) -> usize {
        if self.lists_all { usize::MAX } else { self.limit(default) }
    }

    /// Where a format that needs a repository file puts a finding.
    pub(super) fn place(&self, report: &Report, finding: &Finding) -> (String, Range<Position>) {
        match report.anchor_of(finding) {
            Some((file, position)) => (self.path_in_repository(file.as_str()), *position..*position),
            None => (self.path_of(&finding.file), finding.region.clone().unwrap_or(Position::START..Position::START)),
        }
    }

    pub(super) fn path_of(&self, file: &Safe) -> String {
        self.resolved_paths.get(file).map_or_else(|| self.path_in_repository(file.as_str()), Safe::to_string)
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

pub(super) fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/")
}
