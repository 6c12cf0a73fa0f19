//! Reads that neither block on a pipe nor outgrow the limit.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use rayon::prelude::*;

use super::with_slashes;
use crate::doc::{Document, Problem, limits};

pub(super) fn describe(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder".into(),
        ErrorKind::PermissionDenied => "permission denied".into(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

pub(super) fn unreadable(name: &str, error: &io::Error) -> Problem {
    Problem::new(name, format!("cannot be read: {}", describe(error)))
}

pub fn read_document(path: &Path) -> Result<Document, Problem> {
    let name = with_slashes(path.strip_prefix(".").unwrap_or(path));
    Document::parse(&name, read(path, &name)?)
}

/// Every `.json` file in a folder and in the folders below it. There must be one.
pub fn read_json_folder(root: &Path) -> Result<Vec<Document>, Problem> {
    let (mut folders, mut files) = (vec![root.to_path_buf()], Vec::new());
    while let Some(folder) = folders.pop() {
        let failed = |error| unreadable(&with_slashes(&folder), &error);
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            if entry.file_type().map_err(failed)?.is_dir() {
                folders.push(entry.path());
            } else if entry.path().extension().is_some_and(|ending| ending == "json") {
                files.push(entry.path());
            }
        }
    }
    if files.is_empty() {
        return Err(Problem::new(&with_slashes(root), "there is no .json file here; unpack the export first"));
    }
    files.sort();
    files.par_iter().map(|file| read_document(file)).collect::<Vec<_>>().into_iter().collect()
}

pub fn read(path: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    let metadata = fs::metadata(path).map_err(|error| unreadable(name, &error))?;
    if !metadata.is_file() {
        let what = if metadata.is_dir() {
            "this is a folder, not a file"
        } else {
            "this is not a regular file; to scan a stream, pipe it to `toolvet scan -`"
        };
        return Err(Problem::new(name, what));
    }
    if metadata.len() > limits::FILE_BYTES as u64 {
        return Err(Problem::too_large(name));
    }
    File::open(path).and_then(|file| bounded(file, metadata.len() as usize)).map_err(|error| unreadable(name, &error))
}

pub(super) fn read_standard_input(name: &str) -> Result<Vec<u8>, Problem> {
    bounded(io::stdin().lock(), 0).map_err(|error| unreadable(name, &error))
}

/// One byte past the limit is enough for the parser to refuse it.
fn bounded(source: impl Read, expected: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected + 1);
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
