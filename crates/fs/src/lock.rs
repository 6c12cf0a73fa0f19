//! Keeps two updates of one file from losing each other's changes.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use super::write::{folder_of, unwritable, write_atomically};
use toolvet_core::doc::Problem;

const PAUSE: Duration = Duration::from_millis(50);
const MAX_PAUSES: usize = 200;

/// Held from reading a file to replacing it. The system releases it when a process is killed.
pub struct Lock<'p> {
    path: &'p Path,
    _folder: Option<File>,
}

/// The folder is locked, since the file itself is replaced. Where that is not possible, nothing is.
pub fn lock(path: &Path, before_waiting: impl Fn()) -> Result<Lock<'_>, Problem> {
    // With the dot, a named pipe in the folder's place fails to open and does not block.
    let folder = File::open(folder_of(path).join(".")).ok();
    for pauses in 0..MAX_PAUSES {
        if !matches!(folder.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock))) {
            return Ok(Lock { path, _folder: folder });
        }
        if pauses == 0 {
            before_waiting();
        }
        std::thread::sleep(PAUSE);
    }
    Err(unwritable(path, "another update is still running; try again when it has ended"))
}

impl Lock<'_> {
    pub fn replace(self, text: &str) -> Result<(), Problem> {
        write_atomically(self.path, |out| out.write_all(text.as_bytes()))
    }
}
