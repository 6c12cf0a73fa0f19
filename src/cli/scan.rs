//! `scan` and `fixtures scan`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use globset::{Glob, GlobBuilder, GlobSet};
use jiff::Timestamp;

use super::output::Output;
use super::{Failure, Outcome};
use crate::files::{self, Gathered, Inputs};
use crate::finding::Threshold;
use crate::report::SourceType;
use crate::scan::{self, Request};

/// Scan client configs and saved catalogs, or find them in a folder
#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet scan
  toolvet scan --config .cursor/mcp.json --fail-on medium
  toolvet scan --exclude 'tests/**' --sarif toolvet.sarif")]
pub struct Scan {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
pub enum Fixtures {
    /// Scan a catalog, or a raw `tools/list` reply
    #[command(after_help = "Example:\n  toolvet fixtures scan --path catalogs/notes.json")]
    Scan {
        /// The catalog; repeatable, and `-` is standard input
        #[arg(long, value_name = "FILE", required = true)]
        path: Vec<PathBuf>,
        #[command(flatten)]
        gate: Gate,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Selection {
    /// Files, folders to search, or `-` for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A client config; repeatable
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,

    /// A saved catalog; repeatable
    #[arg(long, value_name = "FILE")]
    fixtures: Vec<PathBuf>,

    /// Add the configs in your home folder
    #[arg(long)]
    user: bool,

    /// Add the configs that an administrator set for this machine
    #[arg(long)]
    system: bool,

    /// Leave out matching paths; repeatable
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    exclude: Vec<Glob>,
}

fn glob(pattern: &str) -> Result<Glob, String> {
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
    GlobBuilder::new(pattern).literal_separator(true).build().map_err(|error| error.kind().to_string())
}

impl Selection {
    pub fn inputs(self) -> Result<Inputs, Failure> {
        let mut paths = [self.paths, self.config, self.fixtures].concat();
        if paths.is_empty() {
            paths.push(".".into());
        }
        let excluded =
            GlobSet::new(self.exclude).map_err(|error| Failure::new(format!("--exclude: {}", error.kind())))?;
        Ok(Inputs { paths, user: self.user, system: self.system, excluded })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub struct Gate {
    /// Lowest severity that fails: low, medium, high, critical or none [default: high]
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<Threshold>,
}

impl Scan {
    pub(super) fn run(self) -> Outcome {
        scan(&self.selection.inputs()?, None, &self.gate, &self.output)
    }
}

impl Fixtures {
    pub(super) fn run(self) -> Outcome {
        let Self::Scan { path, gate, output } = self;
        scan(&Inputs { paths: path, ..Inputs::default() }, Some(SourceType::Fixtures), &gate, &output)
    }
}

fn scan(inputs: &Inputs, source_type: Option<SourceType>, gate: &Gate, output: &Output) -> Outcome {
    let Gathered { sources, coverage, files } = files::gather(inputs);
    output.check(&files)?;
    let source_path = inputs.paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ");
    let report = scan::run(Request {
        sources: &sources,
        coverage,
        source_type,
        source_path: &source_path,
        fail_on: gate.fail_on,
        now: now()?,
    });
    let outcome = output.deliver(&report);
    // The process is about to end, and freeing a large scan piece by piece takes a tenth of its time.
    std::mem::forget((report, sources));
    outcome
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
