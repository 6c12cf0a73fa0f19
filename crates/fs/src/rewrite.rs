//! Replaces files that belong to the user, who must find them as before but for the edit.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::write::{drafted, failed, unwritable};
use toolvet_core::doc::Problem;

pub struct Rewrite<'r> {
    pub path: &'r Path,
    /// What the file held when it was read.
    pub old: &'r [u8],
    pub new: &'r [u8],
}

/// Each file keeps its permissions, and a link stays a link.
///
/// All are written out before the first takes its place, so a full disk or a read-only file changes none of them.
pub fn rewrite(files: &[Rewrite]) -> Result<(), Problem> {
    let drafts = files.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    for (file, (draft, target)) in files.iter().zip(drafts) {
        draft.persist(target).map_err(|error| failed(file.path, &error.error))?;
    }
    Ok(())
}

fn prepare(file: &Rewrite) -> Result<(TempPath, PathBuf), Problem> {
    let fail = |error: io::Error| failed(file.path, &error);
    let target = fs::canonicalize(file.path).map_err(fail)?;
    let metadata = fs::metadata(&target).map_err(fail)?;
    if metadata.permissions().readonly() {
        return Err(unwritable(file.path, "it is read-only"));
    }
    if !metadata.is_file() || fs::read(&target).map_err(fail)? != file.old {
        return Err(unwritable(file.path, "another program has changed it meanwhile; try again"));
    }
    let draft = drafted(&target, |out| out.write_all(file.new)).map_err(fail)?;
    // Only root may give a file away, and a file system without modes refuses both. The file is as good.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(&draft.file, Some(metadata.uid()), Some(metadata.gid()));
    }
    let _ = draft.file.set_permissions(metadata.permissions());
    let draft = draft.finish().map_err(fail)?;
    Ok((draft, target))
}
