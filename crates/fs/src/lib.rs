//! Reads that neither block nor outgrow a limit, and writes that leave the old file or the whole new one.
//!
//! The supported interface is the command line and the file formats, and this library may change in any release.

mod advisories;
mod archive;
mod draft;
mod lock;
mod read;
mod rewrite;
mod unpack;
mod write;

use std::env;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub use advisories::read_advisories;
pub use lock::lock;
pub use read::{as_utf8, open, read, read_described, read_document, read_standard_input, read_text, unreadable};
pub use rewrite::{Rewrite, rewrite};
pub use unpack::{Member, UnpackAllowance, unpack};
pub use write::{check_outputs, create, publish, survive_size_limit, write_atomically};

/// The user's cache, in which toolvet has a folder. `None` if there is no home folder.
pub fn user_cache() -> Option<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.or_else(|| Some(env::home_dir()?.join(".cache")))
}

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

/// Whether a path could not be resolved because its links go round in a circle. No program can open it.
pub fn is_link_loop(error: &io::Error) -> bool {
    #[cfg(unix)]
    let code = rustix::io::Errno::LOOP.raw_os_error();
    // ERROR_CANT_RESOLVE_FILENAME
    #[cfg(not(unix))]
    let code = 1921;
    error.raw_os_error() == Some(code)
}

/// A path as reports show it.
pub fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.into() }
}
