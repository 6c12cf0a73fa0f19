//! The server that a command names: a command, a path, a package, or a server that a file describes.

mod command;
mod config;
mod container;
mod error;
mod local;
mod mcpr;
mod model;
mod named;
mod words;

pub use config::{Choice, from_config, of_entry};
pub use error::{ChoiceError, Unsupported};
pub use local::{Local, LocalError, MAX_TASKS, Options, SandboxRecord, credentials};
pub use model::{Given, Kind, Target};
