//! Writes that leave either the old file or the whole new one, and never replace an input.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::{describe, with_slashes};
use toolvet_core::doc::Problem;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn unwritable(path: &Path, cause: &str) -> Problem {
    Problem::new(&with_slashes(path), format!("cannot be written: {cause}"))
}

pub(super) fn failed(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        ErrorKind::AlreadyExists => unwritable(path, "it exists already; choose another name"),
        ErrorKind::NotFound => unwritable(path, "its folder does not exist; create that first"),
        _ => unwritable(path, &describe(error)),
    }
}

/// Refuses, before anything is written, an output that would destroy something.
pub fn check_outputs<'p>(outputs: impl IntoIterator<Item = &'p Path>, inputs: &[PathBuf]) -> Result<(), Problem> {
    let mut taken = Vec::new();
    for output in outputs {
        let folder = fs::canonicalize(folder_of(output)).map_err(|error| failed(output, &error))?;
        let place = folder.join(output.file_name().unwrap_or_default());
        let is_input = |input: &PathBuf| input.is_file() && same_file::is_same_file(input, output).unwrap_or(false);
        let cause = match fs::symlink_metadata(output) {
            _ if output == Path::new("/dev/stdout") => "name a file; a report goes to standard output with --format",
            _ if output.to_string_lossy().ends_with('/') => "it names a folder; name a file in it",
            _ if taken.contains(&place) => "it is named as an output twice",
            Ok(existing) if existing.is_symlink() => "it is a symbolic link; name its target",
            Ok(existing) if existing.is_dir() => "it names a folder; name a file in it",
            Ok(existing) if !existing.is_file() => "it is not a regular file; choose another name",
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

/// By default, a write past `ulimit -f` ends the process without a word. With a handler it fails like any other.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// The file is readable by its owner alone.
pub fn write_atomically(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    let write = || Ok(drafted(path, fill)?.finish()?.persist(path)?);
    write().map_err(|error| failed(path, &error))
}

/// The same, but it fails if the file exists.
pub fn create(path: &Path, text: &str) -> Result<(), Problem> {
    if fs::symlink_metadata(path).is_ok() {
        return Err(failed(path, &ErrorKind::AlreadyExists.into()));
    }
    let write = || Ok(drafted(path, |out| out.write_all(text.as_bytes()))?.finish()?.persist_noclobber(path)?);
    write().map_err(|error| failed(path, &error))
}

/// Writes a file that holds no secret, and that a web server may have to read.
pub fn publish(path: &Path, text: &str) -> Result<(), Problem> {
    let write = || {
        let draft = drafted(path, |out| out.write_all(text.as_bytes()))?;
        // A file system without modes refuses this, and the file is as good.
        #[cfg(unix)]
        let _ = draft.file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644));
        Ok(draft.finish()?.persist(path)?)
    };
    write().map_err(|error| failed(path, &error))
}

pub(super) fn drafted(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Draft<'_>> {
    let draft = Draft::new(folder_of(path))?;
    let mut writer = BufWriter::with_capacity(1 << 16, &draft.file);
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    Ok(draft)
}
