//! Runs npm, pip or git, and reads the files that they leave.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tracing::debug;

use super::error::{FetchError, ManifestError};
use crate::sandbox::runtime;
use toolvet_core::doc::Document;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

/// The time limit for all the commands that stage one package.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    at: Instant,
    limit: Duration,
}

impl Deadline {
    pub fn after(limit: Duration) -> Self {
        Self { at: Instant::now() + limit, limit }
    }
}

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
    pub fn run(mut self, deadline: Deadline) -> Result<String, FetchError> {
        let tool = self.name;
        let failed = |source| FetchError::ToolNotStarted { tool, source };
        debug!(command = ?Vec::from_iter(self.command.get_args()), "running {tool}");
        // Files, because a helper that outlives it would hold a pipe open.
        let (output, errors) = (tempfile::tempfile().map_err(failed)?, tempfile::tempfile().map_err(failed)?);
        self.command.stdout(output.try_clone().map_err(failed)?).stderr(errors.try_clone().map_err(failed)?);
        let mut child = self.command.spawn().map_err(failed)?;
        loop {
            match child.try_wait().map_err(failed)? {
                Some(status) if status.success() => return Ok(text_of(output).trim().into()),
                Some(_) => return Err(FetchError::ToolFailed { tool, output: error_lines(&text_of(errors)) }),
                None if Instant::now() < deadline.at => thread::sleep(POLL_INTERVAL),
                None => {
                    #[cfg(target_os = "linux")]
                    kill_descendants(child.id());
                    let _ = child.kill();
                    let _ = child.wait();
                    return Err(FetchError::TimedOut { tool, limit: deadline.limit });
                }
            }
        }
    }
}

/// Such as git's transport. They share toolvet's process group, so that Ctrl-C reaches them, and so cannot be
/// ended as a group.
#[cfg(target_os = "linux")]
fn kill_descendants(parent: u32) {
    use rustix::process::{Pid, Signal, kill_process};

    let children = fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|process| {
        let stat = fs::read_to_string(process.path().join("stat")).ok()?;
        let is_child = stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse() == Ok(parent);
        process.file_name().to_str()?.parse::<u32>().ok().filter(|_| is_child)
    });
    for child in children.collect::<Vec<_>>() {
        kill_descendants(child);
        let _ = Pid::from_raw(child.cast_signed()).map(|child| kill_process(child, Signal::KILL));
    }
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    let _ = file.rewind().and_then(|()| file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

/// The first few lines that mention an error, or else the last line.
fn error_lines(output: &str) -> String {
    let is_error = |line: &&str| ["error", "fatal"].iter().any(|word| line.to_lowercase().contains(word));
    let lines: Vec<&str> = output.lines().filter(is_error).take(3).map(str::trim).collect();
    if lines.is_empty() { output.trim().lines().last().unwrap_or_default().into() } else { lines.join("; ") }
}

pub(super) fn read_json(file: &Path) -> Result<serde_json::Value, ManifestError> {
    let parsed = fs::read(file).and_then(|bytes| serde_json::from_slice(&bytes).map_err(io::Error::from));
    parsed.map_err(|source| ManifestError::Unreadable { file: file.into(), source })
}

pub(super) fn read_pyproject(folder: &Path) -> Result<Document, ManifestError> {
    toolvet_fs::read_document(&folder.join("pyproject.toml")).map_err(ManifestError::Toml)
}
