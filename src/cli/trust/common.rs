//! What the `trust` commands share.

use std::path::Path;

use crate::cli::Failure;

/// Of the JSON that `verify`, `check` and `list` print. Fields are only ever added.
pub const SCHEMA_VERSION: &str = "1.0";

/// For a command that writes to an index, or that opens no socket.
pub fn local_index(index: &Path) -> Result<&Path, Failure> {
    match index.to_string_lossy().contains("://") {
        true => Err(Failure::new("--index: this command takes a folder, not a URL")),
        false => Ok(index),
    }
}
