//! The flags that say what to scan, and reading what they name.

use std::path::PathBuf;

use clap::Args;
use globset::{Glob, GlobSet};
use tracing::info;

use super::Failure;
use super::features::Feature;
use super::shell::CommandLine;
use crate::discover::{self, Inputs};
use toolvet_core::doc::Position;
use toolvet_core::load::Gathered;
use toolvet_core::report::SourceType;
use toolvet_core::rules;
use toolvet_core::secret::Safe;

/// Parsed documents, from files or from a live server.
pub struct Input {
    pub gathered: Gathered,
    /// `None` to go by what the documents hold.
    pub source_type: Option<SourceType>,
    pub source_path: String,
    /// For a live server: the place in the repository that stands for it.
    pub anchor: Option<(Safe, Position)>,
}

impl Input {
    pub fn read(inputs: &Inputs, source_type: Option<SourceType>) -> Self {
        let source_path =
            inputs.paths.iter().chain(&inputs.code).map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ");
        info!(paths = inputs.paths.len() + inputs.code.len(), user = inputs.user, system = inputs.system, "searching");
        let gathered =
            rules::while_preparing(inputs.paths.iter().any(|path| path.is_dir()), || discover::gather(inputs));
        let (skipped, unreadable) = (gathered.coverage.skipped.len(), gathered.coverage.problems.len());
        info!(documents = gathered.parsed.len(), skipped, unreadable, "read the files that were found");
        Self { gathered, source_type, source_path, anchor: None }
    }
}

#[derive(Args)]
pub struct Selection {
    /// Files, folders to search, or `-` for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// A client config; repeatable
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,

    /// A saved catalog; repeatable
    #[arg(long, value_name = "FILE")]
    fixtures: Vec<PathBuf>,

    /// A folder of a server's JavaScript, TypeScript or Python code; repeatable
    #[arg(long, value_name = "DIR")]
    source: Vec<PathBuf>,

    /// Add the configs, skills and other agent files in your home folder
    #[arg(long)]
    user: bool,

    /// Add the configs that an administrator set for this machine
    #[arg(long)]
    system: bool,

    /// Leave out matching paths; repeatable
    #[arg(long, value_name = "GLOB", value_parser = discover::glob)]
    exclude: Vec<Glob>,
}

impl Selection {
    pub fn names_nothing(&self) -> bool {
        self.paths.is_empty() && self.config.is_empty() && self.fixtures.is_empty() && self.source.is_empty()
    }

    /// Adds these flags to another command, whose paths follow `path_flag`.
    pub fn repeated(&self, line: CommandLine, path_flag: &str) -> CommandLine {
        let is_default = self.paths == [PathBuf::from(".")]
            && self.config.is_empty()
            && self.fixtures.is_empty()
            && self.source.is_empty();
        let line = line.values(path_flag, self.paths.iter().filter(|_| !is_default));
        let line = line.values("--config", &self.config).values("--fixtures", &self.fixtures);
        let line = line.values("--source", &self.source).flag("--user", self.user).flag("--system", self.system);
        line.values("--exclude", self.exclude.iter().map(Glob::glob))
    }

    pub fn read(&self, excluded_by_policy: GlobSet) -> Result<Input, Failure> {
        self.read_or(".".into(), excluded_by_policy)
    }

    /// `default` is read when no path is named.
    pub fn read_or(&self, default: PathBuf, excluded_by_policy: GlobSet) -> Result<Input, Failure> {
        if !self.source.is_empty() {
            Feature::Source.require("--source")?;
        }
        let paths =
            if self.names_nothing() { vec![default] } else { [&self.paths[..], &self.config, &self.fixtures].concat() };
        let excluded =
            GlobSet::new(&self.exclude).map_err(|error| Failure::new(format!("--exclude: {}", error.kind())))?;
        let source_type = (paths.is_empty() && !self.user && !self.system).then_some(SourceType::Source);
        Ok(Input::read(
            &Inputs {
                paths,
                code: self.source.clone(),
                user: self.user,
                system: self.system,
                excluded,
                excluded_by_policy,
            },
            source_type,
        ))
    }
}
