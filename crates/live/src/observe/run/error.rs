//! What ends a conversation early, or keeps an install script from running.

use std::io;

use crate::mcp;
use crate::sandbox::SandboxError;
use toolvet_core::model::endpoint::EndpointError;

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("the run was interrupted")]
    Interrupted,
    #[error("the run was interrupted before every tool was called")]
    CallsInterrupted,
    #[error(transparent)]
    Sandbox(#[from] SandboxError),
    #[error(transparent)]
    Protocol(#[from] mcp::Error),
    #[error("the server had to be restarted {0} times")]
    TooManyRestarts(usize),
    #[error("the server lists over {0} tools")]
    TooManyTools(usize),
    #[error("the server {ending} before it listened on port {port}")]
    EndedBeforeListening { ending: String, port: u16 },
    #[error("nothing listens on port {0}; check --http-port, or raise --timeout")]
    NotListening(u16),
    #[error("--http-path: {0}")]
    HttpPath(#[from] EndpointError),
    #[error("the socket that leads to the server's port cannot be made: {0}")]
    Bridge(#[source] io::Error),
    #[error("copying its package {ending}")]
    CopyFailed { ending: String },
}
