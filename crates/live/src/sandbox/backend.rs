//! What every way of running a server has to offer, and what can be asked of the sandbox's init.

use std::io::{PipeReader, PipeWriter};
use std::net::TcpStream;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{EventLog, SandboxError, Upstream, as_base64};

/// Where a server runs. Dropping it ends every process in it.
pub(super) trait Backend: Send {
    /// Ends whatever ran before.
    fn start(&mut self, ends: ServerEnds) -> Result<(), SandboxError>;

    /// How the server ended, if it does so within `timeout`.
    fn ending(&mut self, timeout: Duration) -> Option<String>;

    /// Returns once every event is in the log.
    fn finish(self: Box<Self>) {}

    fn shut_down(&mut self) {}

    fn request(&mut self, _: InitRequest) -> Result<InitReply, SandboxError> {
        Err(SandboxError::NotIsolated)
    }
}

/// The server's ends of its standard input, output and error.
pub(super) type ServerEnds = (PipeReader, PipeWriter, PipeWriter);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub lifetime: Duration,
    pub memory_bytes: u64,
    /// Processes and threads together.
    pub tasks: u64,
}

/// What is recorded, and where.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub(super) struct Recording {
    pub log: EventLog,
    /// Whether the events include every [`Detail`](super::Detail).
    pub is_detailed: bool,
    pub upstream: Option<Upstream>,
}

/// A job for the sandbox's init, which alone can reach the sandbox's files and loopback.
#[derive(Serialize, Deserialize)]
pub(super) enum InitRequest {
    WriteFiles(Vec<ScratchFile>),
    /// The files in these folders that changed since the last time.
    ChangedFiles(Vec<PathBuf>),
    OverrideCommand(CommandOverride),
    Connect(u16),
}

pub(super) struct InitReply {
    pub files: Vec<ScratchFile>,
    pub connection: Option<TcpStream>,
}

/// A file in a scratch folder, or a folder to make there.
#[derive(Clone, Serialize, Deserialize)]
pub struct ScratchFile {
    pub path: PathBuf,
    #[serde(with = "as_base64")]
    pub content: Vec<u8>,
    pub kind: ScratchKind,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ScratchKind {
    Folder,
    File,
    Executable,
    /// A file of which only the start was read.
    Partial,
}

/// A command to start in place of the server.
#[derive(Serialize, Deserialize)]
pub struct CommandOverride {
    pub words: Vec<String>,
    pub folder: PathBuf,
    pub variables: Vec<(String, String)>,
}
