//! The CI formats, the Action and the packaging, through the real binary and the real scripts.

#[path = "../common/mod.rs"]
mod common;

#[cfg(target_os = "linux")]
mod action;
#[cfg(unix)]
mod distribution;
mod formats;
mod generate;
mod readers;
mod samples;
mod sarif;
