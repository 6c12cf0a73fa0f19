//! Runs a server where it can reach nothing, and records what it does.

/// Called before any thread exists. It does not return if this process is the sandbox's own helper.
pub fn enter_if_helper(_arguments: &[std::ffi::OsString]) {}
