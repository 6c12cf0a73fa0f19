//! Reads the files of a zip or tar archive into memory, as far as an allowance goes.

use std::fs::File;
use std::io::{self, Read, Seek};

use flate2::read::MultiGzDecoder;
use toolvet_core::doc::{Problem, limits};

use crate::archive::Archive;

const TAR_BLOCK: usize = 512;

pub struct Member {
    /// The archive's name, a slash, and the path inside it.
    pub name: String,
    /// `None` if it is encrypted.
    pub bytes: Option<Vec<u8>>,
}

/// How much more may be unpacked. The archives of one bundle share it.
pub struct UnpackAllowance {
    files: usize,
    bytes: usize,
}

impl Default for UnpackAllowance {
    fn default() -> Self {
        Self { files: limits::DEPENDENCY_FILES, bytes: limits::DEPENDENCY_BYTES }
    }
}

impl UnpackAllowance {
    fn take(&mut self, bytes: usize, archive: &str) -> Result<(), Problem> {
        let left = self.files.checked_sub(1).zip(self.bytes.checked_sub(bytes));
        (self.files, self.bytes) = left.ok_or_else(|| over_the_limit(archive))?;
        Ok(())
    }
}

/// Adds the members whose paths pass `is_wanted`. Those before a fault or a limit are kept. Other formats have none.
pub fn unpack(
    mut file: File,
    name: &str,
    is_wanted: impl Fn(&str) -> bool,
    allowance: &mut UnpackAllowance,
    members: &mut Vec<Member>,
) -> Result<(), Problem> {
    let mut start = Vec::new();
    let read = (&mut file).take(TAR_BLOCK as u64).read_to_end(&mut start).and_then(|_| file.rewind());
    read.map_err(|error| crate::unreadable(name, &error))?;
    if start.starts_with(b"PK") {
        let zip = Archive::open(file, name)?;
        return zip.for_each_batch(
            |path| !path.ends_with('/') && is_wanted(path),
            |entries| {
                entries.iter().try_for_each(|entry| {
                    allowance.take(entry.size(), name)?;
                    let bytes = if entry.is_encrypted { None } else { Some(zip.read(entry)?) };
                    members.push(Member { name: entry.name.clone(), bytes });
                    Ok(())
                })
            },
        );
    }
    let stream: Box<dyn Read> = match start.as_slice() {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(file)),
        _ if is_tar(&start) => Box::new(file),
        _ => return Ok(()),
    };
    let mut bytes = Vec::new();
    let mut is_whole = stream.take(allowance.bytes as u64 + 1).read_to_end(&mut bytes).is_ok();
    let within_limits = allowance.take(bytes.len(), name).inspect_err(|_| allowance.bytes = 0);
    let inner = name.rsplit('/').next().unwrap_or(name).trim_end_matches(".gz");
    let mut files = Vec::new();
    if is_tar(&bytes) {
        is_whole &= read_tar(&bytes, &mut files).is_ok();
    } else {
        files.push((inner.into(), bytes));
    }
    for (path, content) in files.into_iter().filter(|(path, _)| is_wanted(path)) {
        allowance.take(0, name)?;
        members.push(Member { name: format!("{name}/{path}"), bytes: Some(content) });
    }
    within_limits.and_then(|()| is_whole.then_some(()).ok_or_else(|| Problem::new(name, "the archive is damaged")))
}

fn over_the_limit(archive: &str) -> Problem {
    let (files, size) = (limits::DEPENDENCY_FILES, limits::DEPENDENCY_BYTES >> 20);
    Problem::new(
        archive,
        format!("the archives unpack to over {files} files or {size} MiB, and the rest were not read"),
    )
}

fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar")
}

/// Adds the regular files, up to the first fault.
fn read_tar(bytes: &[u8], files: &mut Vec<(String, Vec<u8>)>) -> io::Result<()> {
    for entry in tar::Archive::new(bytes).entries()? {
        let mut entry = entry?;
        // A sparse file is left out, since its holes could take any amount of memory.
        if entry.header().entry_type().is_file() || entry.header().entry_type().is_contiguous() {
            let (path, mut content) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), Vec::new());
            entry.read_to_end(&mut content)?;
            files.push((path.trim_start_matches("./").into(), content));
        }
    }
    Ok(())
}
