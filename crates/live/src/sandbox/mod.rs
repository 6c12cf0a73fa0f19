//! Runs a server where it can reach nothing, and records what it does.

mod as_base64;
mod backend;
mod canary;
mod code;
mod environment;
mod error;
mod event;
mod instance;
#[cfg(target_os = "linux")]
mod linux;
mod mounts;
mod paths;
mod program;
mod resolve;
mod runtime;
mod stage;
mod unisolated;
mod upstream;

pub use backend::{CommandOverride, Limits, ScratchFile, ScratchKind};
pub use canary::Canaries;
pub use error::{InitError, IsolationError, SandboxError, SetupError};
pub use event::{Action, Delivery, Detail, Event, EventLog, Moment};
pub use instance::{Sandbox, enter_if_helper};
#[cfg(target_os = "linux")]
pub use linux::trace::Tracer;
pub use paths::{HOME, SAMPLE_FILE, WORK};
pub use program::{Exposure, LaunchLine, Program};
pub use resolve::ResolveError;
pub use stage::{EntryError, InvalidPackage, PackageSpec, StageError};
pub use upstream::{Destination, InvalidDestination, RelayError, Upstream, UpstreamError};
