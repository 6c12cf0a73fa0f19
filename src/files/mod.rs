//! The file system: bounded reads, discovery, and atomic writes.

mod code;
mod discover;
mod gather;
mod locations;
mod read;
mod skill;
mod write;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use code::gather_source;
pub use gather::{Gathered, Inputs, gather};
pub use read::{read, read_document, read_json_folder};
pub use skill::{gather_skills, is_skill};
pub use write::{check_outputs, create, lock, write_atomically};

fn working_folder() -> PathBuf {
    env::current_dir().and_then(fs::canonicalize).unwrap_or_default()
}

fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.into() }
}

/// The way from the root of the enclosing git repository to the working folder.
pub fn folder_in_repository() -> String {
    let here = working_folder();
    let root = here.ancestors().find(|folder| folder.join(".git").exists());
    root.and_then(|root| here.strip_prefix(root).ok()).map(with_slashes).unwrap_or_default()
}
