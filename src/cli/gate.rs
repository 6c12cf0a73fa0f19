//! The flags that decide a verdict: policy, baseline and threshold.

use std::path::{Path, PathBuf};

use clap::Args;
use globset::GlobSet;
use jiff::Timestamp;
use tracing::info;

use super::input::Input;
use super::output::Output;
use super::{Failure, Outcome};
use crate::{discover, trust};
use toolvet_core::baseline::Baseline;
use toolvet_core::doc::{Document, Problem};
use toolvet_core::finding::Threshold;
use toolvet_core::load;
use toolvet_core::policy::Policy;
use toolvet_core::report::Format;
use toolvet_core::rules::{AdvisoryExport, WantedPackages};
use toolvet_core::scan::{self, Focus, Request};
use toolvet_core::text::listed;

pub const DEFAULT_POLICY: &str = "toolvet-policy.yaml";
pub const DEFAULT_BASELINE: &str = "toolvet-baseline.json";

const BUILT_IN: [(&str, &str); 3] = [
    ("default", include_str!("../../policies/default.yaml")),
    ("strict", include_str!("../../policies/strict.yaml")),
    ("advisory", include_str!("../../policies/advisory.yaml")),
];

#[derive(Args, Default)]
#[command(next_help_heading = "Gate")]
pub struct Gate {
    /// A policy file, or builtin:default, builtin:strict or builtin:advisory
    #[arg(long, value_name = "FILE")]
    pub policy: Option<PathBuf>,

    /// The reviewed baseline to compare with
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// OSV records to add to the bundled ones: an all.zip, a JSON file or a folder; repeatable
    #[arg(long, value_name = "PATH")]
    pub advisories: Vec<PathBuf>,

    /// Lowest severity that fails: low, medium, high, critical or none [default: the policy's, or high]
    #[arg(long, value_name = "SEVERITY")]
    pub fail_on: Option<Threshold>,
}

impl Gate {
    /// Scans the input and delivers the report.
    pub fn scan(&self, input: Input, output: &Output) -> Outcome {
        self.scan_focused(input, &Focus::default(), output)
    }

    pub fn scan_focused(&self, input: Input, focus: &Focus, output: &Output) -> Outcome {
        output.check(&self.protected_files(&input))?;
        let focus = Focus { lists_contents: output.writes(Format::Cyclonedx), ..*focus };
        let mut report = self.with_request(&input, |request| Ok(scan::run_focused(request, &focus)))?;
        report.anchor.clone_from(&input.anchor);
        let outcome = output.deliver(&report);
        // The process is about to end, and freeing a large scan piece by piece is slow.
        std::mem::forget((report, input));
        outcome
    }

    /// The files that no output may replace.
    pub fn protected_files(&self, input: &Input) -> Vec<PathBuf> {
        input.gathered.files.iter().chain(&self.policy).chain(&self.baseline).chain(&self.advisories).cloned().collect()
    }

    /// An export can be far larger than memory should be, so only the input's packages are kept of it.
    fn read_advisories(&self, input: &Input) -> Result<Vec<AdvisoryExport>, Problem> {
        if self.advisories.is_empty() {
            return Ok(Vec::new());
        }
        let wanted = WantedPackages::of(&load::load(&input.gathered.parsed).inventory);
        self.advisories.iter().map(|path| toolvet_fs::read_advisories(path, &wanted)).collect()
    }

    pub fn with_request<T>(
        &self,
        input: &Input,
        work: impl FnOnce(&Request) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let policy = self.policy.as_deref().map(read_policy).transpose()?;
        let policy = policy.as_ref().map(Policy::parse).transpose()?.unwrap_or_default();
        let (folder, now) = (self.policy.as_deref().and_then(Path::parent).unwrap_or(Path::new("")), now()?);
        let policy = trust::with_grades(policy, folder, &input.gathered.parsed, now)?;
        let baseline = self.baseline.as_deref().map(read_baseline).transpose()?;
        let baseline = baseline.as_ref().map(Baseline::parse).transpose()?;
        let advisories = self.read_advisories(input)?;
        info!(
            threshold = %self.fail_on.unwrap_or(policy.threshold),
            custom_rules = policy.custom_rules.len(),
            requires_grades = policy.trust.is_some(),
            has_baseline = baseline.is_some(),
            "loaded the policy"
        );
        work(&Request {
            files: &input.gathered.parsed,
            coverage: &input.gathered.coverage,
            source_type: input.source_type,
            source_path: &input.source_path,
            policy: &policy,
            baseline: baseline.as_ref(),
            advisories: &advisories,
            fail_on: self.fail_on,
            now,
        })
    }
}

fn read_or_advise(path: &Path, if_absent: &str) -> Result<Document, Failure> {
    toolvet_fs::read_document(path).map_err(|problem| match path.try_exists() {
        Ok(false) => Failure::new(format!("{problem}; {if_absent}")),
        _ => problem.into(),
    })
}

pub fn read_baseline(path: &Path) -> Result<Document, Failure> {
    read_or_advise(path, "`toolvet baseline create` makes a baseline")
}

/// The paths that the policy leaves out of a search.
pub fn excluded_by(policy: Option<&Path>) -> Result<GlobSet, Failure> {
    let Some(policy) = policy else { return Ok(GlobSet::empty()) };
    Ok(discover::excluded_by(&read_policy(policy)?)?)
}

pub fn read_policy(path: &Path) -> Result<Document, Failure> {
    let Some((name, wanted)) = path.to_str().and_then(|name| Some((name, name.strip_prefix("builtin:")?))) else {
        return match BUILT_IN.iter().find(|(known, _)| Path::new(known) == path) {
            Some((known, _)) => read_or_advise(path, &format!("did you mean builtin:{known}?")),
            None => read_or_advise(path, "`toolvet policy init` makes a policy"),
        };
    };
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == wanted).ok_or_else(|| {
        Failure::new(format!(
            "there is no policy {name}; the built-in ones are {}",
            listed(BUILT_IN.map(|(known, _)| known), "and")
        ))
    })?;
    Ok(Document::parse(name, text.as_bytes().into())?)
}

/// `SOURCE_DATE_EPOCH` makes reports repeatable.
pub fn now() -> Result<Timestamp, Failure> {
    match std::env::var("SOURCE_DATE_EPOCH").ok().filter(|seconds| !seconds.is_empty()) {
        None => Ok(Timestamp::now()),
        Some(seconds) => {
            let fixed = seconds.trim().parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
            fixed.ok_or_else(|| Failure::new("SOURCE_DATE_EPOCH must be a number of seconds since 1970"))
        }
    }
}
