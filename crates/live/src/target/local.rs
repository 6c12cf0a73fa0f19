//! A stdio server in its sandbox, from its launch line to what it was seen to do.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::inspect::Resolved;
use crate::mcp::stdio::Stdio;
use crate::mcp::{Error, Fault, Transport};
use crate::sandbox::{
    Canaries, Declarations, Engine, Event, EventLog, Exposure, LaunchLine, Limits, Program, ResolveError, Sandbox,
    SandboxError, SeedFiles, WORK,
};
use toolvet_core::secret::{self, CANARY_MASK, Context, Redactor, Safe, is_distinctive};

const LIFETIME: Duration = Duration::from_secs(30 * 60);
pub const MAX_TASKS: u64 = 512;
/// How Python dies of a dependency that has changed since.
const MISMATCHES: [&str; 5] = ["ImportError", "ModuleNotFoundError", "AttributeError", "TypeError", "pydantic"];

pub struct Options {
    pub mounts: Vec<PathBuf>,
    pub variables: Vec<(String, String)>,
    pub is_isolated: bool,
    /// It isolates the server in place of toolvet's own sandbox.
    pub engine: Option<Engine>,
    pub fixtures: SeedFiles,
    pub memory_bytes: u64,
    /// For each request.
    pub timeout: Duration,
    /// For fetching a package with all its dependencies.
    pub fetch_timeout: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum LocalError {
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error("{0}; --no-sandbox runs the server with all your rights instead")]
    NoIsolation(#[source] SandboxError),
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
}

pub struct Local {
    pub transport: Stdio<Sandbox>,
    canaries: Arc<Canaries>,
    log: EventLog,
    program: Program,
    pub line: LaunchLine,
    pub is_isolated: bool,
    engine: Option<Engine>,
}

/// What the sandbox adds to the record of a conversation.
pub struct SandboxRecord {
    pub canaries: Arc<Canaries>,
    /// `None` without the sandbox, and under an engine.
    pub events: Option<Vec<Event>>,
    pub engine: Option<Engine>,
    /// Whether a relative path leads into the scratch working folder. In an image it does not.
    pub starts_in_scratch: bool,
    pub declarations: Declarations,
    /// What the server sent that answered no request.
    pub unsolicited: String,
    /// The folders that the server was told to serve.
    pub folders: Vec<String>,
    pub resolved: Option<Resolved>,
}

impl Local {
    /// The server starts with the first request.
    pub fn open(line: &LaunchLine, options: &Options) -> Result<Self, LocalError> {
        let exposure = Exposure {
            mounts: &options.mounts,
            variables: &options.variables,
            is_isolated: options.is_isolated,
            engine: options.engine,
        };
        let (program, canaries) =
            (Program::resolve(line, &exposure, options.fetch_timeout)?, Arc::new(Canaries::fresh()?));
        let log = EventLog::default();
        let limits = Limits { lifetime: LIFETIME, memory_bytes: options.memory_bytes, tasks: MAX_TASKS };
        let mut sandbox = if options.is_isolated {
            Sandbox::isolated(&program, &canaries, limits, log.clone()).map_err(|error| match line.image {
                Some(_) => LocalError::Sandbox(error),
                None => LocalError::NoIsolation(error),
            })?
        } else {
            Sandbox::unisolated(&program, &canaries)?
        };
        sandbox.write_files(program.stand_ins(&options.fixtures))?;
        let mut redactor = credentials(line, options);
        // Only as they were planted: to mask more of a catalog would be to hide text from its scan.
        canaries.values().for_each(|value| redactor.add(&value, CANARY_MASK));
        let transport = Stdio::new(sandbox, options.timeout, redactor);
        Ok(Self {
            transport,
            canaries,
            log,
            program,
            line: line.clone(),
            is_isolated: options.is_isolated,
            engine: options.engine,
        })
    }

    /// The same release with the dependencies of its own time, if today's may be why it did not start.
    pub fn dated_line(&self, error: &Error) -> Option<LaunchLine> {
        let said = self.transport.error_line();
        let is_mismatch = matches!(error.fault, Fault::Ended(_)) && MISMATCHES.iter().any(|sign| said.contains(sign));
        let package = self.line.package.as_ref().filter(|_| is_mismatch)?.dated(&self.resolved()?.version)?;
        Some(LaunchLine { package: Some(package), ..self.line.clone() })
    }

    pub fn resolved(&self) -> Option<&Resolved> {
        self.program.resolved.as_ref()
    }

    /// The first folder that the server was told to serve, or else its working folder.
    pub fn root(&self) -> String {
        let named = self.program.folders.iter().find(|folder| folder.starts_with('/'));
        named.filter(|_| self.is_isolated).unwrap_or(&self.transport.host.work).clone()
    }

    /// A failure with the server's last words, which are often the only clue.
    pub fn explain(&self, error: &Error) -> Safe {
        let error_line = self.transport.error_line();
        let said = match error.fault {
            // One that was cut off only complains of that.
            Fault::OverLimit(_) => String::new(),
            _ if !error_line.is_empty() => format!("; it said: {error_line}"),
            _ if error.is_silence() => {
                "; check that these arguments start an MCP server on standard input and output".into()
            }
            _ => String::new(),
        };
        self.transport.redactor().clone().with_recognizer(self.canaries.clone()).safe(&format!("{error}{said}"))
    }

    pub fn finish(mut self) -> SandboxRecord {
        self.transport.hang_up();
        self.transport.host.finish();
        SandboxRecord {
            canaries: self.canaries,
            events: (self.is_isolated && self.engine.is_none()).then(|| self.log.take()),
            engine: self.engine,
            starts_in_scratch: self.program.start_folder.as_ref().is_none_or(|folder| folder == WORK),
            declarations: self.program.declarations(),
            unsolicited: self.transport.unsolicited,
            folders: self.program.folders,
            resolved: self.program.resolved,
        }
    }
}

/// A redactor that knows the real credentials that the server is given, and so could repeat.
pub fn credentials(line: &LaunchLine, options: &Options) -> Redactor {
    let mut redactor = Redactor::default();
    let variables = line.variables.iter().chain(&options.variables);
    let variables = variables.map(|(name, value)| (value.as_str(), Context { label: Some(name), is_setting: true }));
    for (value, context) in variables.chain(secret::in_context(&line.words)) {
        let found = secret::find(value, context);
        found
            .into_iter()
            .map(|found| &value[found.span])
            .filter(|text| is_distinctive(text))
            .for_each(|text| redactor.add_credential(text));
    }
    // Whatever its name, a long value without a space or a slash that the user passes in is likely one.
    let is_opaque = |value: &&String| value.len() >= 16 && !value.contains([' ', '/']);
    options.variables.iter().map(|(_, value)| value).filter(is_opaque).for_each(|value| redactor.add_credential(value));
    redactor
}
