//! Writes that leave either the old file or the whole new one, and never replace an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::read::describe;
use super::with_slashes;
use crate::doc::Problem;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn unwritable(path: &Path, cause: &str) -> Problem {
    Problem::new(&with_slashes(path), format!("cannot be written: {cause}"))
}

/// Refuses, before anything is written, an output that would destroy something.
pub fn check_outputs<'p>(outputs: impl IntoIterator<Item = &'p Path>, inputs: &[PathBuf]) -> Result<(), Problem> {
    let mut taken = Vec::new();
    for output in outputs {
        let folder = fs::canonicalize(folder_of(output)).map_err(|error| unwritable(output, &describe(&error)))?;
        let place = folder.join(output.file_name().unwrap_or_default());
        let is_input = |input: &PathBuf| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
        let cause = match fs::symlink_metadata(output) {
            _ if taken.contains(&place) => "it is named as an output twice",
            Ok(existing) if existing.is_symlink() => "it is a symbolic link",
            Ok(existing) if !existing.is_file() => "it is not a regular file",
            Ok(_) if inputs.iter().any(is_input) => "it is also an input; choose another name",
            _ => {
                taken.push(place);
                continue;
            }
        };
        return Err(unwritable(output, cause));
    }
    Ok(())
}

pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    place(path, true, fill)
}

/// Fails if the file exists.
pub fn create(path: &Path, text: &str) -> Result<(), Problem> {
    if fs::symlink_metadata(path).is_ok() {
        return Err(unwritable(path, "it exists already; choose another name"));
    }
    place(path, false, |out| out.write_all(text.as_bytes()))
}

/// Held from reading a file to replacing it, so that of two updates at once neither is lost.
pub struct Lock<'p> {
    path: &'p Path,
    _folder: Option<fs::File>,
}

/// The folder is locked, since the file itself is replaced. Where that is not possible, nothing is.
pub fn lock(path: &Path) -> Result<Lock<'_>, Problem> {
    let folder = fs::File::open(folder_of(path)).ok();
    for _ in 0..100 {
        match folder.as_ref().map(fs::File::try_lock) {
            Some(Err(fs::TryLockError::WouldBlock)) => std::thread::sleep(std::time::Duration::from_millis(100)),
            _ => return Ok(Lock { path, _folder: folder }),
        }
    }
    Err(unwritable(path, "another update is still running; try again when it has ended"))
}

impl Lock<'_> {
    pub fn replace(self, text: &str) -> Result<(), Problem> {
        write_atomically(self.path, |out| out.write_all(text.as_bytes()))
    }
}

/// The file is readable by its owner alone.
fn place(path: &Path, may_replace: bool, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        let draft = tempfile::Builder::new()
            .prefix(".toolvet-")
            .tempfile_in(folder_of(path))
            .map_err(|error| io::Error::from(error.kind()))?;
        let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        draft.as_file().sync_all()?;
        let placed = if may_replace { draft.persist(path) } else { draft.persist_noclobber(path) };
        placed.map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| unwritable(path, &describe(&error)))
}
