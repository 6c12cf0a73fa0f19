//! Runs a server where it can reach nothing, and records what it does.

mod as_base64;
mod backend;
mod canary;
mod code;
mod contained;
mod container;
mod declarations;
mod engine;
mod environment;
mod error;
mod event;
mod fixtures;
mod image;
mod instance;
#[cfg(unix)]
mod interruption;
#[cfg(target_os = "linux")]
mod linux;
mod mounts;
mod paths;
mod program;
mod repository;
mod resolve;
mod resolve_error;
mod runtime;
mod stage;
mod stand_in;
mod unisolated;
mod upstream;

pub use backend::{CommandOverride, Limits, ScratchFile, ScratchKind};
pub use canary::Canaries;
pub use declarations::Declarations;
pub use engine::Engine;
pub use error::{InitError, IsolationError, SandboxError, SetupError};
pub use event::{Action, Delivery, Detail, Event, EventLog, Moment};
pub use fixtures::SeedFiles;
pub use instance::{Sandbox, enter_if_helper};
#[cfg(target_os = "linux")]
pub use linux::trace::Tracer;
pub use paths::{HOME, SAMPLE_FILE, SAMPLE_WORD, WORK};
pub use program::{Exposure, ImageLine, LaunchLine, Program};
pub use resolve_error::ResolveError;
pub use stage::{EntryError, ImageReference, InvalidPackage, PackageSpec, StageError};
pub use upstream::{Destination, InvalidDestination, RelayError, Upstream, UpstreamError};
