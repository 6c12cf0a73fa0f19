//! From the keys of agent files to settings, and to the further files that they name.

mod commands;
mod environment;
mod file;
mod grants;
mod hooks;
mod inline;
mod link;
mod plugins;
mod reader;
mod routes;
mod script_paths;

pub use file::references;
pub(super) use file::{has_hooks, read};
pub(super) use link::attach_scripts;
