//! The evidence folder, which belongs to one run.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use toolvet_core::doc::Problem;
use toolvet_core::text::hex;
use toolvet_fs::{describe, write_atomically};

const MANIFEST: &str = "SHA256SUMS";
/// It is there from before a run's first file until after its last. Only one run can create it.
const MARKER: &str = "INCOMPLETE";
const IN_USE: &str = "another run is writing to this folder, or was stopped before it had finished; name a new folder";
const NOT_EMPTY: &str = "this folder is not empty; name a new one";

pub struct EvidenceFolder {
    path: PathBuf,
    /// The text of the marker, which no other run shares.
    marker: String,
    was_created: bool,
    has_evidence: bool,
    /// The SHA-256 of each file that has been written whole.
    sums: BTreeMap<String, String>,
}

impl EvidenceFolder {
    /// Takes a new or empty folder, so that the files of two runs never pass for those of one.
    pub fn claim(path: &Path) -> Result<Self, Problem> {
        let unwritable = |error| refusal(path, &format!("no folder can be written here: {}", describe(&error)));
        let count_entries = || fs::read_dir(path).map(Iterator::count).map_err(unwritable);
        let was_created = fs::symlink_metadata(path).is_err();
        fs::create_dir_all(path).map_err(unwritable)?;
        if count_entries()? > 0 {
            return Err(refusal(path, if path.join(MARKER).exists() { IN_USE } else { NOT_EMPTY }));
        }
        let mut file = File::create_new(path.join(MARKER)).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => refusal(path, IN_USE),
            _ => unwritable(error),
        })?;
        let marker = format!(
            "`toolvet observe`, started at {} as process {}, is still writing this evidence or was stopped.\n",
            jiff::Timestamp::now(),
            std::process::id()
        );
        let folder = Self { path: path.into(), marker, was_created, has_evidence: false, sums: BTreeMap::new() };
        file.write_all(folder.marker.as_bytes()).map_err(unwritable)?;
        // Another run may have come and gone since the folder was seen to be empty.
        if count_entries()? > 1 { Err(refusal(path, NOT_EMPTY)) } else { Ok(folder) }
    }

    /// Replaces the file in one step, unless it has this content already.
    pub(super) fn write(&mut self, name: &str, content: &[u8]) -> Result<(), Problem> {
        let sum = hex(&Sha256::digest(content));
        if self.sums.get(name) != Some(&sum) {
            let file = self.prepare(name).map_err(|error| self.unwritable(name, &error))?;
            write_atomically(&file, |out| out.write_all(content))?;
            self.sums.insert(name.into(), sum);
        }
        Ok(())
    }

    pub(super) fn append(&mut self, name: &str, lines: &str) -> Result<(), Problem> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = self.prepare(name).and_then(|file| options.append(true).create(true).open(file));
        file.and_then(|mut file| file.write_all(lines.as_bytes())).map_err(|error| self.unwritable(name, &error))
    }

    /// The manifest is written last, so a folder that has one is whole.
    pub(super) fn close(mut self) -> Result<(), Problem> {
        let sums: String = self.sums.iter().map(|(name, sum)| format!("{sum}  {name}\n")).collect();
        self.write(MANIFEST, sums.as_bytes())?;
        fs::remove_file(self.path.join(MARKER)).map_err(|error| self.unwritable(MARKER, &error))
    }

    pub(super) fn problem(&self, cause: &str) -> Problem {
        refusal(&self.path, cause)
    }

    /// Returns the file's path, in a subfolder that exists.
    fn prepare(&mut self, name: &str) -> io::Result<PathBuf> {
        self.has_evidence = true;
        let file = self.path.join(name);
        // Were the folder removed meanwhile, another run could have its name by now.
        if fs::read_to_string(self.path.join(MARKER)).ok().as_ref() != Some(&self.marker) {
            return Err(io::Error::other("the folder was removed or replaced during the run"));
        }
        file.parent().map_or(Ok(()), fs::create_dir_all).map(|()| file)
    }

    fn unwritable(&self, name: &str, error: &io::Error) -> Problem {
        self.problem(&format!("{name} cannot be written: {}", describe(error)))
    }
}

impl Drop for EvidenceFolder {
    /// A run that gathered nothing leaves the name free for the next try.
    fn drop(&mut self) {
        if !self.has_evidence && fs::remove_file(self.path.join(MARKER)).is_ok() && self.was_created {
            let _ = fs::remove_dir(&self.path);
        }
    }
}

fn refusal(folder: &Path, cause: &str) -> Problem {
    Problem::new(&folder.to_string_lossy(), format!("--evidence: {cause}"))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn of_runs_that_start_together_one_gets_the_folder() {
        let (parent, start) = (tempfile::tempdir().unwrap(), Barrier::new(4));
        for round in 0..50 {
            let path = parent.path().join(round.to_string());
            let claim = || {
                start.wait();
                EvidenceFolder::claim(&path)
            };
            let claims = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(claim)).map(|it| it.join().unwrap()));
            assert_eq!(claims.iter().flatten().count(), 1);
        }
    }
}
