//! `scan` and `fixtures scan`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Outcome;
use super::gate::{Gate, excluded_by};
use super::input::{Input, Selection};
use super::output::Output;
use crate::discover::Inputs;
use toolvet_core::report::SourceType;

#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet scan
  toolvet scan --config .cursor/mcp.json --fail-on medium
  toolvet scan --policy toolvet-policy.yaml --baseline toolvet-baseline.json --sarif toolvet.sarif")]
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

impl Scan {
    pub(super) fn run(self) -> Outcome {
        self.gate.scan(self.selection.read(excluded_by(self.gate.policy.as_deref())?)?, &self.output)
    }
}

impl Fixtures {
    pub(super) fn run(self) -> Outcome {
        let Self::Scan { path, gate, output } = self;
        gate.scan(Input::read(&Inputs { paths: path, ..Inputs::default() }, Some(SourceType::Fixtures)), &output)
    }
}
