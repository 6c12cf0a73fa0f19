//! Reads that neither block on a pipe nor outgrow the limit.

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use super::{describe, with_slashes};
use toolvet_core::doc::{Document, Problem, decode, limits};

pub fn unreadable(name: &str, error: &io::Error) -> Problem {
    Problem::new(name, format!("cannot be read: {}", describe(error)))
}

pub fn read_document(path: &Path) -> Result<Document, Problem> {
    let name = with_slashes(path.strip_prefix(".").unwrap_or(path));
    Document::parse(&name, read(path, &name)?)
}

pub fn read(path: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    read_described(path, fs::metadata(path), name)
}

/// For a caller that has just asked the file system about the file.
pub fn read_described(path: &Path, metadata: io::Result<Metadata>, name: &str) -> Result<Vec<u8>, Problem> {
    let metadata = metadata.map_err(|error| unreadable(name, &error))?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() {
            "this is a folder, not a file"
        } else {
            "this is a pipe or a device, not a regular file; save its content to one"
        };
        return Err(Problem::new(name, what));
    }
    if metadata.len() > limits::FILE_BYTES as u64 {
        return Err(Problem::too_large(name));
    }
    open(path).and_then(|file| bounded(file, metadata.len() as usize)).map_err(|error| unreadable(name, &error))
}

/// It does not wait, should a pipe have taken the file's place since that was looked at.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, rustix::fs::OFlags::NONBLOCK.bits() as i32);
    options.read(true).open(path)
}

/// For a key or a signed file, whose readers know only UTF-8. PowerShell saves them as UTF-16.
pub fn read_text(path: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    as_utf8(name, read(path, name)?)
}

/// Without a byte order mark the bytes stay as they are, for their reader to judge.
pub fn as_utf8(name: &str, bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
    match bytes[..] {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf, ..] => Ok(decode(name, bytes)?.into()),
        _ => Ok(bytes),
    }
}

pub fn read_standard_input(name: &str) -> Result<Vec<u8>, Problem> {
    bounded(io::stdin().lock(), 0).map_err(|error| unreadable(name, &error))
}

/// One byte past the limit is enough for the parser to refuse it.
fn bounded(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected + 1);
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
