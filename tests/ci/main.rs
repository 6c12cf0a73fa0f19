//! The CI formats, the Action and the packaging, through the real binary and the real scripts.

#[path = "../common/mod.rs"]
mod common;

#[cfg(target_os = "linux")]
mod action;
#[cfg(unix)]
mod distribution;
mod formats;
mod generate;
#[cfg(target_os = "linux")]
mod installers;
mod readers;
mod samples;
mod sarif;
