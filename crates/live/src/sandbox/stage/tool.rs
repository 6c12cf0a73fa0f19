//! Runs npm, pip or git, and reads the files that they leave.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use tracing::debug;

use super::error::{FetchError, ManifestError};
use crate::sandbox::runtime;
use toolvet_core::doc::Document;

/// A package manager with the user's own settings, in a folder where no project's apply.
pub(super) struct Tool {
    name: &'static str,
    pub command: Command,
}

impl Tool {
    pub fn new(name: &'static str, folder: &Path) -> Result<Self, FetchError> {
        let mut command = Command::new(runtime::on_path(name).ok_or(FetchError::MissingTool(name))?);
        command.current_dir(folder).stdin(Stdio::null());
        Ok(Self { name, command })
    }

    /// Returns its standard output.
    pub fn run(mut self) -> Result<String, FetchError> {
        let tool = self.name;
        debug!(command = ?Vec::from_iter(self.command.get_args()), "running {tool}");
        let output = self.command.output().map_err(|source| FetchError::ToolNotStarted { tool, source })?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).trim().into());
        }
        Err(FetchError::ToolFailed { tool, output: error_lines(&String::from_utf8_lossy(&output.stderr)) })
    }
}

/// The first few lines that mention an error, or else the last line.
fn error_lines(output: &str) -> String {
    let is_error = |line: &&str| ["error", "fatal"].iter().any(|word| line.to_lowercase().contains(word));
    let lines: Vec<&str> = output.lines().filter(is_error).take(3).map(str::trim).collect();
    if lines.is_empty() { output.trim().lines().last().unwrap_or_default().into() } else { lines.join("; ") }
}

pub(super) fn read_json(file: &Path) -> Result<serde_json::Value, ManifestError> {
    let parsed = fs::read(file).and_then(|bytes| serde_json::from_slice(&bytes).map_err(io::Error::from));
    parsed.map_err(|source| ManifestError::Json { file: file.into(), source })
}

pub(super) fn read_pyproject(folder: &Path) -> Result<Document, ManifestError> {
    toolvet_fs::read_document(&folder.join("pyproject.toml")).map_err(ManifestError::Toml)
}
