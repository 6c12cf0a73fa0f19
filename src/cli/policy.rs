//! `policy init`, `validate`, `files` and `migrate`.

use std::path::{Path, PathBuf};

use clap::Subcommand;

use super::gate::{DEFAULT_POLICY, Gate, read_policy};
use super::input::Selection;
use super::output::{self, NOTE, WARNING};
use super::{Failure, Outcome};
use toolvet_core::doc::{Document, Problem, Syntax};
use toolvet_core::example;
use toolvet_core::finding::Finding;
use toolvet_core::policy;
use toolvet_core::scan;
use toolvet_core::secret::Safe;

const STARTER: &str = include_str!("starter-policy.yaml");

#[derive(Subcommand)]
pub enum Policy {
    /// Write a commented policy to start from
    #[command(after_help = "Example:\n  toolvet policy init")]
    Init {
        /// The file to create; it must not exist
        #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
        output: PathBuf,
    },
    /// Check a policy, and report every problem in it
    #[command(after_help = "Example:\n  toolvet policy validate --policy toolvet-policy.yaml")]
    Validate {
        /// The policy
        #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
        policy: PathBuf,
        /// The same as --policy
        #[arg(conflicts_with = "policy")]
        file: Option<PathBuf>,
    },
    /// List the files and folders that a policy refers to, which need the same review as the policy
    #[command(after_help = "Example:\n  toolvet policy files --policy toolvet-policy.yaml")]
    Files {
        /// The policy
        #[arg(long, value_name = "FILE", default_value = DEFAULT_POLICY)]
        policy: PathBuf,
    },
    /// Move an older policy to version 1.0, keeping its meaning and its comments
    #[command(
        after_help = "Example:\n  toolvet policy migrate --policy old.yaml --from-report argusgate-report.json --output new.yaml"
    )]
    Migrate {
        /// The policy; it is left as it is
        #[arg(long, value_name = "FILE")]
        policy: PathBuf,
        /// ArgusGate's JSON report, to map suppressions by. Its source is scanned again unless you name paths
        #[arg(long, value_name = "FILE")]
        from_report: Option<PathBuf>,
        /// The file to create [default: standard output]
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        selection: Selection,
    },
}

impl Policy {
    pub(super) fn run(self) -> Outcome {
        match self {
            Self::Init { output } => create(&output, Syntax::Yaml, STARTER),
            Self::Validate { policy, file } => {
                let document = read_policy(&file.unwrap_or(policy))?;
                let policy = policy::Policy::parse(&document)?;
                crate::discover::excluded_by(&document)?;
                if !policy.custom_rules.is_empty() {
                    run_examples(&document)?;
                }
                let (name, version) = (Safe::new(document.name()), policy.version.name());
                output::print(|out| {
                    writeln!(out, "{name} is a valid policy (version {version}, fail_on {})", policy.threshold)
                })
            }
            Self::Files { policy } => list_files(&policy),
            Self::Migrate { policy, from_report, output, selection } => {
                let document = read_policy(&policy)?;
                let parsed = policy::Policy::parse(&document)?;
                if from_report.is_none() && !selection.names_nothing() {
                    output::complain(WARNING, &["paths are scanned only with --from-report"]);
                }
                let report = from_report.as_deref().map(toolvet_fs::read_document).transpose()?;
                let findings = report.as_ref().map(|report| scan_again(report, selection, policy)).transpose()?;
                let migration = policy::migrate(&document, &parsed, report.as_ref().zip(findings.as_deref()))?;
                output::complain(NOTE, &migration.mapped);
                output::complain(WARNING, &migration.unmapped);
                match output {
                    Some(file) => create(&file, document.syntax(), &migration.text),
                    None => output::print(|out| out.write_all(migration.text.as_bytes())),
                }
            }
        }
    }
}

fn run_examples(policy: &Document) -> Result<(), Vec<Problem>> {
    let mut summary = example::Summary::default();
    example::test_file(policy, &mut summary);
    summary.errors.extend(summary.failures.into_iter().map(|failure| failure.problem));
    if summary.errors.is_empty() { Ok(()) } else { Err(summary.errors) }
}

fn create(file: &Path, syntax: Syntax, text: &str) -> Outcome {
    output::create_document(file, syntax, text)?;
    let name = Safe::new(file.to_string_lossy());
    output::print(|out| writeln!(out, "Wrote {name}. It applies when you pass --policy {name}"))
}

/// One path a line, from the working folder. Scripts open them, so a path is printed exactly or not at all.
fn list_files(file: &Path) -> Outcome {
    let document = read_policy(file)?;
    let mut lines = String::new();
    for written in policy::Policy::parse(&document)?.paths() {
        let path: PathBuf = file.parent().unwrap_or(Path::new("")).join(written.text()).components().collect();
        let path = toolvet_fs::with_slashes(&path);
        if Safe::new(&path).as_str() != path {
            return Err(written
                .problem("this path holds a control character or what looks like a secret; rename it")
                .into());
        }
        lines += &format!("{path}\n");
    }
    output::print(|out| out.write_all(lines.as_bytes()))
}

/// toolvet's findings on what ArgusGate's report was made from.
fn scan_again(report: &Document, selection: Selection, policy: PathBuf) -> Result<Vec<Finding>, Failure> {
    let root = report.root();
    let source = root.get("source_path").ok_or_else(|| root.problem("this is not an ArgusGate JSON report"))?;
    if selection.names_nothing() && !Path::new(source.text()).exists() {
        return Err(source
            .problem("the report's source is not here; name the same input with --config or --fixtures")
            .into());
    }
    let gate = Gate { policy: Some(policy), ..Gate::default() };
    let scanned = gate.with_request(&selection.read_or(source.text().into(), Default::default())?, |request| {
        Ok(scan::run(request))
    })?;
    if scanned.coverage.problems.is_empty() { Ok(scanned.findings) } else { Err(scanned.coverage.problems.into()) }
}
