//! `scan` and `fixtures scan`.

use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Subcommand};

use super::Outcome;
use super::gate::{DEFAULT_BASELINE, DEFAULT_POLICY, Gate, excluded_by};
use super::input::{Input, Selection};
use super::output::{self, NOTE, Output};
use super::shell::CommandLine;
use crate::discover::{self, Inputs};
use toolvet_core::finding::Known;
use toolvet_core::report::{Commands, SourceType};
use toolvet_core::scan::Focus;
use toolvet_core::secret::Safe;

#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet scan
  toolvet scan --config .cursor/mcp.json --fail-on medium
  toolvet scan --policy toolvet-policy.yaml --baseline toolvet-baseline.json --sarif toolvet.sarif")]
pub struct Scan {
    #[command(flatten)]
    selection: Selection,
    /// Scan only the artifacts that these files belong to. With none right after it, the PATHs are those files
    #[arg(long, value_name = "FILE", num_args = 0..)]
    changed: Option<Vec<PathBuf>>,
    /// An earlier JSON report. Its findings are counted as known, and do not fail
    #[arg(long, value_name = "REPORT")]
    known: Option<PathBuf>,
    /// Name this repository or machine in the report, for `toolvet inventory`
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    label: Option<String>,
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
    pub(super) fn run(mut self) -> Outcome {
        let changed = self.changed_files();
        let known = self.known.as_deref().map(|file| Known::parse(&toolvet_fs::read_document(file)?)).transpose()?;
        let mut input = self.selection.read(excluded_by(self.gate.policy.as_deref())?)?;
        input.gathered.files.extend(self.known.clone());
        let is_piped = input.gathered.parsed.iter().any(|file| file.document.name() == discover::STANDARD_INPUT);
        let commands = (!is_piped).then(|| self.commands());
        let focus = Focus {
            known: known.as_ref(),
            changed: changed.as_deref(),
            label: self.label.as_deref(),
            commands: commands.as_ref(),
            ..Focus::default()
        };
        self.gate.scan_focused(input, &focus, &self.output)
    }

    /// By the names that documents have. `None` to scan everything.
    fn changed_files(&mut self) -> Option<Vec<String>> {
        // pre-commit puts its user's flags between ours and the files.
        let files = Some(self.changed.take()?).filter(|files| !files.is_empty());
        let files = files.unwrap_or_else(|| std::mem::take(&mut self.selection.paths));
        let names: Vec<String> = files.iter().flat_map(|file| discover::names_of(file)).collect();
        let gates = self.gate.policy.iter().chain(&self.gate.baseline).chain(&self.gate.advisories);
        if gates.flat_map(|file| discover::names_of(file)).any(|name| names.contains(&name)) {
            output::complain(NOTE, &["the policy, the baseline or an advisory has changed, so everything is scanned"]);
            return None;
        }
        Some(names)
    }

    fn commands(&self) -> Commands {
        // In CI, a gate's file may be a copy in a temporary folder.
        fn own(file: &Option<PathBuf>) -> Option<&Path> {
            let file = file.as_deref().filter(|file| !file.to_string_lossy().starts_with("builtin:"))?;
            if file.is_absolute() && std::env::var_os("CI").is_some() {
                file.file_name().map(Path::new)
            } else {
                Some(file)
            }
        }
        let (policy, baseline) = (own(&self.gate.policy), own(&self.gate.baseline));
        let baseline = baseline.filter(|file| *file != Path::new(DEFAULT_BASELINE));
        let with_input = |start, path_flag| self.selection.repeated(CommandLine::new(start), path_flag);
        let waive = with_input("toolvet waive FINGERPRINT --reason TEXT", "--path");
        let waive = waive.values("--policy", policy.or(Some(Path::new(DEFAULT_POLICY))));
        let update = with_input("toolvet baseline update --interactive", "").values("--baseline", baseline);
        Commands {
            fix: Safe::new(with_input("toolvet fix", "").values("--policy", policy).to_string()),
            waive: Safe::new(waive.values("--advisories", &self.gate.advisories).to_string()),
            update_baseline: Safe::new(update.values("--policy", policy).to_string()),
        }
    }
}

impl Fixtures {
    pub(super) fn run(self) -> Outcome {
        let Self::Scan { path, gate, output } = self;
        gate.scan(Input::read(&Inputs { paths: path, ..Inputs::default() }, Some(SourceType::Fixtures)), &output)
    }
}
