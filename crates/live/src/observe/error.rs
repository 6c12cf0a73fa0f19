//! Why a server cannot be observed at all. What goes wrong once it runs is part of the evidence.

use crate::sandbox::{ResolveError, SandboxError};
use toolvet_core::doc::Problem;

#[derive(Debug, thiserror::Error)]
pub enum ObserveError {
    #[error(transparent)]
    Resolve(#[from] ResolveError),
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error("--fixtures-dir cannot be copied into the sandbox: {0}")]
    SeedFiles(#[source] SandboxError),
    #[error("the thread that writes the evidence does not start: {0}")]
    Writer(#[from] rayon::ThreadPoolBuildError),
    #[error("its package cannot be checked: {}", .0.cause)]
    Package(Problem),
    /// It names the file or the folder.
    #[error("{0}")]
    Evidence(Problem),
}
