//! `baseline create`, `diff` and `update`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use rustc_hash::FxHashSet;

use super::gate::{DEFAULT_BASELINE, Gate, excluded_by};
use super::input::{Input, Selection};
use super::live::RemoteSource;
use super::output::{self, NOTE, Output, PageFormat, WARNING};
use super::{Failure, Outcome, Verdict};
use toolvet_core::doc::Syntax;
use toolvet_core::finding::Threshold;
use toolvet_core::model::Digest;
use toolvet_core::report::drift;
use toolvet_core::rules::registry::BASELINE_OUTDATED;
use toolvet_core::scan::{self, Approval};
use toolvet_core::secret::Safe;
use toolvet_core::text::{counted, listed};

#[derive(Subcommand)]
pub enum Baseline {
    /// Record the servers, skills, hooks and permissions as they are now, as reviewed
    #[command(after_help = "Example:\n  toolvet baseline create --config .mcp.json --fixtures catalogs/notes.json")]
    Create {
        /// The file to create; it must not exist
        #[arg(long, value_name = "FILE", default_value = DEFAULT_BASELINE)]
        output: PathBuf,
        #[command(flatten)]
        servers: Servers,
        #[command(flatten)]
        review: Review,
    },
    /// Show, word by word, what differs from the baseline, such as a rug pull. Exits 1 if anything was added or changed
    #[command(after_help = "Example:\n  toolvet baseline diff --format markdown")]
    Diff {
        /// The baseline
        #[arg(long, value_name = "FILE", default_value = DEFAULT_BASELINE)]
        baseline: PathBuf,
        /// Format of standard output
        #[arg(long, value_enum, ignore_case = true, default_value = "text")]
        format: PageFormat,
        /// The policy, for the paths that it excludes and the changes that it allows
        #[arg(long, value_name = "FILE")]
        policy: Option<PathBuf>,
        #[command(flatten)]
        servers: Servers,
    },
    /// Show what differs from the baseline, and accept it as reviewed
    #[command(after_help = "Example:\n  toolvet baseline update --only notes/search_notes --dry-run")]
    Update {
        /// The baseline
        #[arg(long, value_name = "FILE", default_value = DEFAULT_BASELINE)]
        baseline: PathBuf,
        /// Accept only this server, or this SERVER/NAME; repeatable
        #[arg(long, value_name = "NAME")]
        only: Vec<String>,
        /// Ask about each change that needs review, and accept only those
        #[arg(long, short, conflicts_with = "only")]
        interactive: bool,
        /// Show what would be accepted, and leave the baseline as it is
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        servers: Servers,
        #[command(flatten)]
        review: Review,
    },
}

#[derive(Args)]
pub struct Servers {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    remote: RemoteSource,
}

impl Servers {
    fn read(self, baseline: &Path, policy: Option<&Path>) -> Result<Input, Failure> {
        self.remote.read(baseline)?.map_or_else(|| self.selection.read(excluded_by(policy)?), Ok)
    }
}

/// How the findings that are being approved are shown. They never change the exit code.
#[derive(Args)]
pub struct Review {
    /// The policy to rate findings by
    #[arg(long, value_name = "FILE", help_heading = "Gate")]
    policy: Option<PathBuf>,
    /// The threshold that later scans will use
    #[arg(long, value_name = "SEVERITY", help_heading = "Gate")]
    fail_on: Option<Threshold>,
    #[command(flatten)]
    shown: Output,
}

impl Baseline {
    pub(super) fn run(self) -> Outcome {
        match self {
            Self::Create { output, servers, review } => {
                create(&output, &servers.read(&output, review.policy.as_deref())?, &review)
            }
            Self::Diff { baseline, format, policy, servers } => {
                let input = servers.read(&baseline, policy.as_deref())?;
                diff(&Gate { policy, baseline: Some(baseline), ..Gate::default() }, format, &input)
            }
            Self::Update { baseline, only, interactive, dry_run, servers, review } => {
                let input = servers.read(&baseline, review.policy.as_deref())?;
                update(&baseline, &only, (interactive, dry_run), &input, &review)
            }
        }
    }
}

fn create(file: &Path, input: &Input, review: &Review) -> Outcome {
    if file.symlink_metadata().is_ok() {
        return Err(Failure::new(format!(
            "{}: it exists already; `toolvet baseline update` changes a baseline",
            file.display()
        )));
    }
    let approval = review.approve(file, None, (&[], &FxHashSet::default()), input)?;
    if approval.report.servers.is_empty() && approval.report.skills.is_empty() && approval.report.agent_files.is_empty()
    {
        return Err(Failure::new(
            "no server, skill or agent file was found, so there is nothing to record; name a config or a catalog",
        ));
    }
    output::create_document(file, Syntax::Json, &approval.baseline)?;
    let report = &approval.report;
    let counts = [counted(report.servers.len(), "server"), counted(report.artifacts.len(), "artifact")];
    let skills = (!report.skills.is_empty()).then(|| counted(report.skills.len(), "skill"));
    let settings = report.agent_files.iter().filter(|it| it.kind.is_setting() && !it.kind.is_daily_prose()).count();
    let settings = (!report.agent_files.is_empty()).then(|| counted(settings, "agent setting"));
    let recorded =
        listed(counts.into_iter().filter(|_| !report.servers.is_empty()).chain(skills).chain(settings), "and");
    review.show(&approval, format!("Wrote {} with {recorded}", Safe::new(file.to_string_lossy())))
}

fn update(file: &Path, only: &[String], (asks, is_dry_run): (bool, bool), input: &Input, review: &Review) -> Outcome {
    let lock = toolvet_fs::lock(file, || output::complain(NOTE, &["waiting for another update to end"]))?;
    let mut approval = review.approve(file, Some(file), (only, &FxHashSet::default()), input)?;
    let refused = approval.report.drift.as_ref().filter(|_| asks).map(super::review::refused).unwrap_or_default();
    if !refused.is_empty() {
        approval = review.approve(file, Some(file), (only, &refused), input)?;
    }
    let name = Safe::new(file.to_string_lossy());
    let accepted = approval.report.drift.as_ref().map_or(0, |drift| drift.entries.len());
    let closing = if !approval.is_migration && accepted == 0 {
        if refused.is_empty() { format!("{name} is up to date") } else { format!("{name} was left as it is") }
    } else if is_dry_run {
        format!("Dry run: {name} was left as it is")
    } else {
        lock.replace(&approval.baseline)?;
        tracing::info!(file = %name, "replaced the baseline");
        format!("Updated {name}")
    };
    if !asks {
        return review.show(&approval, closing);
    }
    let counts = format!("{accepted} of {} accepted", counted(accepted + refused.len(), "difference"));
    review.shown.deliver_review(&approval.report, format!("{closing}: {counts}")).map(|_| Verdict::Pass)
}

fn diff(gate: &Gate, format: PageFormat, input: &Input) -> Outcome {
    let report = gate.with_request(input, |request| Ok(scan::run(request)))?;
    // What could not be read would be shown as removed.
    let (Some(drift), []) = (&report.drift, report.coverage.problems.as_slice()) else {
        return Err(report.coverage.problems.into());
    };
    output::complain(WARNING, &report.coverage.warnings);
    let outdated = report.findings.iter().filter(|finding| finding.rule.is(&BASELINE_OUTDATED));
    output::complain(WARNING, &outdated.map(|finding| &finding.message).collect::<Vec<_>>());
    output::print(|mut out| match format {
        PageFormat::Text => drift::write_text(drift, output::width(), &mut out),
        PageFormat::Markdown => drift::write_markdown(drift, &mut out),
        PageFormat::Json => drift::write_json(drift, &mut out),
    })?;
    Ok(if drift.entries.iter().all(|entry| !entry.needs_review) { Verdict::Pass } else { Verdict::Fail })
}

impl Review {
    fn approve(
        &self,
        file: &Path,
        old: Option<&Path>,
        (only, refused): (&[String], &FxHashSet<Digest>),
        input: &Input,
    ) -> Result<Approval, Failure> {
        let gate = Gate {
            policy: self.policy.clone(),
            baseline: old.map(Into::into),
            fail_on: self.fail_on,
            ..Gate::default()
        };
        let inputs: Vec<PathBuf> = input.gathered.files.iter().chain(&self.policy).cloned().collect();
        self.shown.check_beside(Some(file), &inputs)?;
        let mut approval = gate.with_request(input, |request| {
            scan::approve_except(request, only, refused).map_err(|error| Failure::new(error.to_string()))
        })?;
        approval.report.anchor.clone_from(&input.anchor);
        if approval.report.coverage.problems.is_empty() {
            Ok(approval)
        } else {
            Err(approval.report.coverage.problems.into())
        }
    }

    fn show(&self, approval: &Approval, closing: String) -> Outcome {
        self.shown.deliver_approval(&approval.report, closing).map(|_| Verdict::Pass)
    }
}
