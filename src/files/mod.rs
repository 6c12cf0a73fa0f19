//! The file system: bounded reads, discovery, and atomic writes.

mod candidate;
mod code;
mod discover;
mod draft;
mod gather;
mod locations;
mod lock;
mod read;
mod search;
mod skill;
mod write;

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use code::gather_source;
pub use gather::{Inputs, gather};
pub use lock::lock;
pub use read::{as_utf8, read, read_document, read_json_folder, read_text};
pub use search::Gathered;
pub use skill::{gather_skills, is_skill};
pub use write::{check_outputs, create, publish, survive_size_limit, write_atomically};

/// The cause alone, to follow a colon in a message.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder".into(),
        ErrorKind::NotADirectory => "part of its path is not a folder".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full; free some space and try again".into(),
        ErrorKind::FileTooLarge => "it is over the system's limit on a file's size (`ulimit -f`)".into(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

fn working_folder() -> PathBuf {
    env::current_dir().and_then(fs::canonicalize).unwrap_or_default()
}

fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.into() }
}

/// A file's real path from the root of the git repository that encloses the working folder.
pub fn path_in_repository(path: &Path) -> Option<String> {
    let here = working_folder();
    let root = here.ancestors().find(|folder| folder.join(".git").exists())?;
    fs::canonicalize(path).ok()?.strip_prefix(root).ok().map(with_slashes)
}
