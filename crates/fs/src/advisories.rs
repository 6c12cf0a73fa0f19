//! Reads an OSV export: a zip archive, a JSON file, or a folder of either.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::archive::{Archive, Entry};
use crate::read::{open, read_document, unreadable};
use crate::with_slashes;
use toolvet_core::doc::{Document, Problem};
use toolvet_core::rules::{AdvisoryExport, ExportReader, WantedPackages};

const BATCH_LEN: usize = 2048;

/// Every record is read and counted, and only those of the wanted packages are kept.
pub fn read_advisories(path: &Path, wanted: &WantedPackages) -> Result<AdvisoryExport, Problem> {
    let name = with_slashes(path);
    let reader = ExportReader::new(&name, wanted);
    let (archives, files): (Vec<PathBuf>, Vec<PathBuf>) = match path.is_dir() {
        true => files_under(path)?.into_iter().partition(|file| has_ending(&file.to_string_lossy(), ".zip")),
        false => [path.to_path_buf()].into_iter().partition(|file| starts_like_zip(file)),
    };
    if archives.is_empty() && files.is_empty() {
        return Err(Problem::new(&name, "there is no .json or .zip file here"));
    }
    let mut export = AdvisoryExport::default();
    for batch in files.chunks(BATCH_LEN) {
        add_all(&mut export, batch, |file| reader.read(&read_document(file)?))?;
    }
    for archive in &archives {
        export.append(read_archive(archive, &reader)?);
    }
    tracing::info!("read {} OSV records from {name}", export.count);
    Ok(export)
}

fn read_archive(path: &Path, reader: &ExportReader) -> Result<AdvisoryExport, Problem> {
    let name = with_slashes(path);
    let archive = Archive::open(open(path).map_err(|error| unreadable(&name, &error))?, &name)?;
    // macOS adds a file of attributes for each file that it packs.
    let is_wanted = |path: &str| is_export_file(path) && !path.starts_with("__MACOSX/");
    let read = |entry: &Entry| match has_ending(&entry.name, ".zip") {
        true => Err(Problem::new(&entry.name, "an archive inside an archive is not read; unpack the outer one")),
        false => reader.read(&Document::parse(&entry.name, archive.read(entry)?)?),
    };
    let (mut export, mut files) = (AdvisoryExport::default(), 0);
    archive.for_each_batch(is_wanted, |batch| {
        files += batch.len();
        add_all(&mut export, batch, read)
    })?;
    if files == 0 {
        return Err(Problem::new(&name, "there is no .json file in this archive"));
    }
    export.sort_by_id();
    Ok(export)
}

/// In parallel, with the same result and the same first error as in order.
fn add_all<T: Sync>(
    export: &mut AdvisoryExport,
    files: &[T],
    read: impl Fn(&T) -> Result<AdvisoryExport, Problem> + Send + Sync,
) -> Result<(), Problem> {
    for part in files.par_iter().map(read).collect::<Vec<_>>() {
        export.append(part?);
    }
    Ok(())
}

fn has_ending(name: &str, ending: &str) -> bool {
    name.len().checked_sub(ending.len()).and_then(|at| name.get(at..)).is_some_and(|it| it.eq_ignore_ascii_case(ending))
}

fn is_export_file(name: &str) -> bool {
    has_ending(name, ".json") || has_ending(name, ".zip")
}

/// By its content, since a download can have any name. Reading it as JSON names any other fault.
fn starts_like_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file() && open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"PK"
}

fn files_under(root: &Path) -> Result<Vec<PathBuf>, Problem> {
    let (mut folders, mut files) = (vec![root.to_path_buf()], Vec::new());
    while let Some(folder) = folders.pop() {
        let failed = |error| unreadable(&with_slashes(&folder), &error);
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            if entry.file_type().map_err(failed)?.is_dir() {
                folders.push(entry.path());
            } else if is_export_file(&entry.file_name().to_string_lossy()) {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}
