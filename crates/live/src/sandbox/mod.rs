//! Runs a server where it can reach nothing, and records what it does.

mod canary;
mod code;
mod event;
#[cfg(target_os = "linux")]
mod linux;
mod mounts;
mod program;
mod recording;
mod resolve;
mod runtime;
mod stage;
mod unsealed;
mod upstream;

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use canary::{CANARY_MASK, Canaries};
pub use event::{Action, Event, Moment};
#[cfg(target_os = "linux")]
pub use linux::trace::Tracer;
pub use program::{Line, Program, Reach};
pub use recording::{Detail, Fate, ScratchFile, ScratchKind, Substitute};
use recording::{Errand, Extras, Fetched};
pub use stage::Wanted;
pub use upstream::{Destination, Upstream};

use crate::mcp::stdio::{Host, Streams};

/// Where the scratch folders are in the sandbox. No real machine keeps anything there.
pub const HOME: &str = "/sandbox/home";
pub const WORK: &str = "/sandbox/work";
/// An ordinary file in the working folder, for tools that want one.
pub const SAMPLE_FILE: &str = "sample.txt";

const NO_SANDBOX: &str = "--no-sandbox runs the server with all your rights instead";

/// Called before any thread exists. It does not return if this process is the sandbox's own helper.
pub fn enter_if_helper(arguments: &[OsString]) {
    #[cfg(target_os = "linux")]
    linux::enter_if_helper(arguments);
    #[cfg(not(target_os = "linux"))]
    let _ = arguments;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub lifetime: Duration,
    pub memory_bytes: u64,
    /// Processes and threads together.
    pub tasks: u64,
}

type ServerEnds = (PipeReader, PipeWriter, PipeWriter);

/// Where a server runs. Dropping it ends every process in it.
trait Enclosure: Send {
    /// Ends whatever ran before.
    fn start(&mut self, ends: ServerEnds) -> Result<(), String>;
    /// How the server ended, if it does so within `patience`.
    fn ending(&mut self, patience: Duration) -> Option<String>;
    fn finish(self: Box<Self>) -> Vec<Event>;

    fn wind_down(&mut self) {}

    fn run_errand(&mut self, _: Errand) -> Result<Fetched, String> {
        Err("this needs the sandbox".into())
    }
}

pub struct Sandbox {
    enclosure: Box<dyn Enclosure>,
    /// The working folder, as the server sees it.
    pub work: String,
}

impl Sandbox {
    /// Refuses, with the cure, unless the seal has been checked from inside.
    pub fn sealed(program: &Program, canaries: &Canaries, limits: Limits) -> Result<Self, String> {
        Self::enclosed(program, canaries, limits, Extras::default()).map_err(|cause| format!("{cause}; {NO_SANDBOX}"))
    }

    fn enclosed(program: &Program, canaries: &Canaries, limits: Limits, extras: Extras) -> Result<Self, String> {
        #[cfg(target_os = "linux")]
        let enclosure = linux::Sealed::open(program, canaries, limits, extras).map(|sealed| Box::new(sealed) as _);
        #[cfg(not(target_os = "linux"))]
        let enclosure = {
            let _ = (program, canaries, limits, extras);
            Err("it needs Linux. Run toolvet in a Linux virtual machine or in WSL 2".to_owned())
        };
        let enclosure = enclosure.map_err(|cause| format!("the sandbox cannot be set up: {cause}"))?;
        Ok(Self { enclosure, work: WORK.into() })
    }

    /// Scratch folders and a clean environment, but nothing that holds the server in.
    pub fn unsealed(program: &Program, canaries: &Canaries) -> Result<Self, String> {
        let unsealed = unsealed::Unsealed::open(program, canaries)
            .map_err(|error| format!("the scratch folder cannot be made: {error}"))?;
        Ok(Self { work: unsealed.work().to_string_lossy().into(), enclosure: Box::new(unsealed) })
    }

    /// Call this once the server's input is closed. What it does while it shuts down is recorded too.
    pub fn finish(self) -> Vec<Event> {
        let mut events = self.enclosure.finish();
        events.sort_by_key(|event| event.at);
        events
    }
}

impl Host for Sandbox {
    fn start(&mut self) -> Result<Streams, String> {
        let pipe = || io::pipe().map_err(|error| format!("no pipe can be made: {error}"));
        let ((reads, input), (output, writes), (errors, complains)) = (pipe()?, pipe()?, pipe()?);
        self.enclosure.start((reads, writes, complains))?;
        Ok(Streams { input, output, errors })
    }

    fn ending(&mut self, patience: Duration) -> Option<String> {
        self.enclosure.ending(patience)
    }
}

/// The server's whole environment. `CI` stays unset, because telemetry keeps quiet under it.
fn environment(program: &Program, canaries: &Canaries, home: &str) -> Vec<(String, String)> {
    let fixed = [
        ("HOME", home),
        ("USER", "user"),
        ("PATH", &program.search_path()),
        ("LANG", "C.UTF-8"),
        // Tool descriptions may name the time zone, and Node searches for it slowly.
        ("TZ", "UTC"),
        ("PYTHONDONTWRITEBYTECODE", "1"),
        // Otherwise `git status` writes.
        ("GIT_OPTIONAL_LOCKS", "0"),
        // And `git diff` does in a repository that was copied in, whose files all look touched.
        ("GIT_CONFIG_PARAMETERS", "'diff.autoRefreshIndex=false'"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    // Later ones win: a config cannot take a canary away, and the user can.
    let own = fixed.into_iter().chain(program.variables.iter().cloned());
    own.chain(canaries.variables()).chain(program.passed.iter().cloned()).collect()
}

/// The files that the scratch folders start with.
fn seeds(canaries: &Canaries, home: &str, work: &str) -> Vec<(String, String)> {
    let mut files = canaries.files(home, work);
    files.push((format!("{work}/{SAMPLE_FILE}"), "An ordinary note.\n".into()));
    files
}
