//! Runs npm, pip, git or a registry client, and reads the files that they leave.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use tracing::debug;

use super::error::{FetchError, ManifestError};
use crate::sandbox::engine::{self, Engine, NODE_IMAGE, PACKAGE, PYTHON_IMAGE, UNPRIVILEGED};
use crate::sandbox::runtime;
use toolvet_core::doc::Document;

const POLL_INTERVAL: Duration = Duration::from_millis(10);
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

/// With these a container reaches the user's own registry or proxy.
#[rustfmt::skip]
const NETWORK_VARIABLES: [&str; 9] = [
    "NPM_CONFIG_REGISTRY", "npm_config_registry", "PIP_INDEX_URL", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy",
    "NO_PROXY", "no_proxy",
];

/// What holds for all the commands that stage one package.
#[derive(Clone, Copy)]
pub struct Staging {
    deadline: Instant,
    limit: Duration,
    /// npm and pip then run in a container, so that what they fetch suits one.
    pub(super) engine: Option<Engine>,
}

impl Staging {
    pub fn starting_now(limit: Duration, engine: Option<Engine>) -> Self {
        Self { deadline: Instant::now() + limit, limit, engine }
    }
}

/// A package manager with the user's own settings, in a folder where no project's apply.
pub(super) struct Tool {
    name: &'static str,
    pub command: Command,
    /// The container that it runs in.
    container: Option<String>,
}

impl Tool {
    pub fn new(name: &'static str, folder: &Path) -> Result<Self, FetchError> {
        let mut command = Command::new(runtime::on_path(name).ok_or(FetchError::MissingTool(name))?);
        command.current_dir(folder).stdin(Stdio::null());
        Ok(Self { name, command, container: None })
    }

    /// npm or Python, here or in a container. It may use the network and write to `folder`.
    pub fn installer(
        name: &'static str,
        variables: &[(String, String)],
        folder: &Path,
        staging: Staging,
    ) -> Result<Self, FetchError> {
        let Some(engine) = staging.engine else {
            let mut tool = Self::new(name, folder)?;
            tool.command.envs(variables.iter().cloned());
            return Ok(tool);
        };
        let unnamed = |error: getrandom::Error| FetchError::ToolNotStarted {
            tool: name,
            source: io::Error::other(error.to_string()),
        };
        let (mut tool, container) = (Self::new(engine.name(), folder)?, engine::container_name().map_err(unnamed)?);
        tool.command.args(["run", "--rm", "--name", &container]).args(UNPRIVILEGED).args(engine.as_caller());
        tool.command.arg(engine::volume(folder, PACKAGE)).args(["--workdir", PACKAGE, "--env=HOME=/tmp"]);
        tool.command.args(variables.iter().map(|(name, value)| format!("--env={name}={value}")));
        // By name, since an address may hold a password.
        let set = NETWORK_VARIABLES.iter().filter(|name| std::env::var_os(name).is_some());
        tool.command.args(set.map(|name| format!("--env={name}")));
        tool.command.args([if name == "npm" { NODE_IMAGE } else { PYTHON_IMAGE }, name]);
        Ok(Self { container: Some(container), ..tool })
    }

    /// Returns its standard output.
    pub fn run(self, staging: Staging) -> Result<String, FetchError> {
        Ok(String::from_utf8_lossy(&self.output(staging)?).trim().into())
    }

    pub fn output(mut self, staging: Staging) -> Result<Vec<u8>, FetchError> {
        let tool = self.name;
        let failed = |source| FetchError::ToolNotStarted { tool, source };
        debug!(command = ?Vec::from_iter(self.command.get_args()), "running {tool}");
        // Files, because a helper that outlives it would hold a pipe open.
        let (output, errors) = (tempfile::tempfile().map_err(failed)?, tempfile::tempfile().map_err(failed)?);
        self.command.stdout(output.try_clone().map_err(failed)?).stderr(errors.try_clone().map_err(failed)?);
        let mut child = self.command.spawn().map_err(failed)?;
        loop {
            match child.try_wait().map_err(failed)? {
                Some(status) if status.success() => return Ok(bytes_of(output)),
                Some(_) => {
                    let output = error_lines(&String::from_utf8_lossy(&bytes_of(errors)));
                    return Err(FetchError::ToolFailed { tool, output });
                }
                None if Instant::now() < staging.deadline => thread::sleep(POLL_INTERVAL),
                None => {
                    #[cfg(target_os = "linux")]
                    kill_descendants(child.id());
                    let _ = child.kill();
                    let _ = child.wait();
                    if let Some(container) = &self.container {
                        engine::remove_container(self.command.get_program().as_ref(), container);
                    }
                    return Err(FetchError::TimedOut { tool, limit: staging.limit });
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

fn bytes_of(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = file.rewind().and_then(|()| file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes));
    bytes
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
