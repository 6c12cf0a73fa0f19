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

/// The file is readable by its owner alone.
pub fn write_atomically(
    path: &Path,
    may_replace: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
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
