//! One sandbox, as the rest of toolvet uses it.

use std::ffi::OsString;
use std::io;
use std::net::TcpStream;
use std::time::Duration;

use tracing::debug;

use super::backend::{Backend, InitRequest, Recording};
use super::container::Container;
use super::unisolated::Unisolated;
use super::{Canaries, CommandOverride, EventLog, Limits, Program, SandboxError, ScratchFile, Upstream, WORK};
use crate::mcp::stdio::{Host, Streams};

/// Called before any thread exists. It does not return if this process is the sandbox's own helper.
pub fn enter_if_helper(arguments: &[OsString]) {
    #[cfg(target_os = "linux")]
    super::linux::enter_if_helper(arguments);
    #[cfg(not(target_os = "linux"))]
    let _ = arguments;
}

pub struct Sandbox {
    backend: Box<dyn Backend>,
    /// The working folder, as the server sees it.
    pub work: String,
}

impl Sandbox {
    /// Fails, with advice, unless its isolation has been checked from inside, or is an engine's to keep.
    pub fn isolated(
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        log: EventLog,
    ) -> Result<Self, SandboxError> {
        if let Some(how) = &program.contained {
            return Ok(Self { backend: Box::new(Container::open(program, how, canaries, limits)?), work: WORK.into() });
        }
        Self::open(program, canaries, limits, Recording { log, is_detailed: false, upstream: None })
    }

    /// An isolated sandbox whose events include every [`Detail`](super::Detail).
    pub fn detailed(
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        log: EventLog,
        upstream: Option<Upstream>,
    ) -> Result<Self, SandboxError> {
        Self::open(program, canaries, limits, Recording { log, is_detailed: true, upstream })
    }

    fn open(
        program: &Program,
        canaries: &Canaries,
        limits: Limits,
        recording: Recording,
    ) -> Result<Self, SandboxError> {
        #[cfg(target_os = "linux")]
        let backend = super::linux::Isolated::open(program, canaries, limits, recording).map(|it| Box::new(it) as _);
        #[cfg(not(target_os = "linux"))]
        let backend = {
            let _ = (program, canaries, limits, recording);
            Err(super::SetupError::NotLinux)
        };
        Ok(Self { backend: backend?, work: WORK.into() })
    }

    /// Scratch folders and a clean environment, but nothing that holds the server in.
    pub fn unisolated(program: &Program, canaries: &Canaries) -> Result<Self, SandboxError> {
        let backend = Unisolated::open(program, canaries).map_err(SandboxError::ScratchFolder)?;
        debug!(work = %backend.work().display(), "running the server without isolation");
        Ok(Self { work: backend.work().to_string_lossy().into(), backend: Box::new(backend) })
    }

    pub fn write_files(&mut self, files: Vec<ScratchFile>) -> Result<(), SandboxError> {
        self.backend.request(InitRequest::WriteFiles(files)).map(drop)
    }

    /// The scratch files that were made or changed since this was last asked.
    pub fn changed_files(&mut self, program: &Program) -> Result<Vec<ScratchFile>, SandboxError> {
        Ok(self.backend.request(InitRequest::ChangedFiles(program.scratch_folders()))?.files)
    }

    /// Makes the next start run another command.
    pub fn override_command(&mut self, command: CommandOverride) -> Result<(), SandboxError> {
        self.backend.request(InitRequest::OverrideCommand(command)).map(drop)
    }

    /// To a port on the sandbox's own loopback.
    pub fn connect(&mut self, port: u16) -> Result<TcpStream, SandboxError> {
        self.backend.request(InitRequest::Connect(port))?.connection.ok_or(SandboxError::NoConnection)
    }

    /// Lets the server shut down, and leaves its files to be looked at.
    pub fn shut_down(&mut self) {
        self.backend.shut_down();
    }

    /// Call this once the server's input is closed. What it does while it shuts down is recorded too.
    pub fn finish(self) {
        self.backend.finish();
    }
}

impl Host for Sandbox {
    type Error = SandboxError;

    fn start(&mut self) -> Result<Streams, SandboxError> {
        let pipe = || io::pipe().map_err(SandboxError::Pipe);
        let ((stdin, input), (output, stdout), (errors, stderr)) = (pipe()?, pipe()?, pipe()?);
        self.backend.start((stdin, stdout, stderr))?;
        debug!("started the process");
        Ok(Streams { input, output, errors })
    }

    fn ending(&mut self, timeout: Duration) -> Option<String> {
        self.backend.ending(timeout)
    }
}
