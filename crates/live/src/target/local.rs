//! A stdio server in its sandbox, from its launch line to what it was seen to do.

use std::path::PathBuf;
use std::time::Duration;

use crate::inspect::Resolved;
use crate::mcp::stdio::Stdio;
use crate::mcp::{Error, Fault, Secrets, Transport, is_distinctive};
use crate::sandbox::{CANARY_MASK, Canaries, Event, Limits, Line, Program, Reach, Sandbox};
use toolvet_core::secret::{self, Context, Safe};

const LIFETIME: Duration = Duration::from_secs(30 * 60);
pub const MAX_TASKS: u64 = 512;

pub struct Options {
    pub mounts: Vec<PathBuf>,
    pub variables: Vec<(String, String)>,
    pub is_sealed: bool,
    pub memory_bytes: u64,
    /// For each request.
    pub timeout: Duration,
}

pub struct Local {
    pub transport: Stdio<Sandbox>,
    canaries: Canaries,
    program: Program,
    pub is_sealed: bool,
}

/// What the sandbox adds to the record of a conversation.
pub struct Watch {
    pub canaries: Canaries,
    /// `None` without the sandbox.
    pub events: Option<Vec<Event>>,
    /// What the server sent that answered no request.
    pub asides: String,
    /// The folders that the server was told to serve.
    pub folders: Vec<String>,
    pub resolved: Option<Resolved>,
}

impl Local {
    /// The server starts with the first request.
    pub fn open(line: &Line, options: &Options) -> Result<Self, String> {
        let reach = Reach { mounts: &options.mounts, variables: &options.variables, is_sealed: options.is_sealed };
        let (program, canaries) = (Program::resolve(line, &reach)?, Canaries::fresh()?);
        let limits = Limits { lifetime: LIFETIME, memory_bytes: options.memory_bytes, tasks: MAX_TASKS };
        let sandbox = if options.is_sealed {
            Sandbox::sealed(&program, &canaries, limits)
        } else {
            Sandbox::unsealed(&program, &canaries)
        }?;
        let mut secrets = credentials(line, options);
        canaries.values().for_each(|value| secrets.add("", &value, CANARY_MASK));
        let transport = Stdio::new(sandbox, options.timeout, secrets);
        Ok(Self { transport, canaries, program, is_sealed: options.is_sealed })
    }

    pub fn resolved(&self) -> Option<&Resolved> {
        self.program.resolved.as_ref()
    }

    /// The first folder that the server was told to serve, or else its working folder.
    pub fn root(&self) -> String {
        let named = self.program.folders.iter().find(|folder| folder.starts_with('/'));
        named.filter(|_| self.is_sealed).unwrap_or(&self.transport.host.work).clone()
    }

    /// A failure with the server's last words, which are often the only clue.
    pub fn explain(&self, error: &Error) -> Safe {
        let complaint = self.canaries.redact(&self.transport.complaint());
        let said = match error.fault {
            // One that was cut off only complains of that.
            Fault::OverLimit(_) => String::new(),
            _ if !complaint.is_empty() => format!("; it said: {complaint}"),
            _ if error.is_silence() => {
                "; check that these arguments start an MCP server on standard input and output".into()
            }
            _ => String::new(),
        };
        self.transport.secrets().safe(&format!("{error}{said}"))
    }

    pub fn finish(mut self) -> Watch {
        self.transport.hang_up();
        let events = self.transport.host.finish();
        Watch {
            canaries: self.canaries,
            events: self.is_sealed.then_some(events),
            asides: self.transport.asides,
            folders: self.program.folders,
            resolved: self.program.resolved,
        }
    }
}

/// The real credentials that the server is given, and so could repeat.
pub fn credentials(line: &Line, options: &Options) -> Secrets {
    let mut secrets = Secrets::default();
    let flags = [""].into_iter().chain(line.words.iter().map(String::as_str));
    let arguments = flags.zip(&line.words).map(|(flag, word)| (if flag.starts_with('-') { flag } else { "" }, word));
    let variables = line.variables.iter().chain(&options.variables).map(|(name, value)| (name.as_str(), value));
    for (label, value) in variables.chain(arguments) {
        let found = secret::find(value, Context { label: Some(label), is_setting: true });
        found
            .into_iter()
            .map(|found| &value[found.span])
            .filter(|text| is_distinctive(text))
            .for_each(|text| secrets.add_credential(text));
    }
    // Whatever its name, a long value without a space or a slash that the user passes in is likely one.
    let is_opaque = |value: &&String| value.len() >= 16 && !value.contains([' ', '/']);
    options.variables.iter().map(|(_, value)| value).filter(is_opaque).for_each(|value| secrets.add_credential(value));
    secrets
}
