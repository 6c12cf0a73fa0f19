//! What folders hold. Each is listed once, and those of a search in parallel.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Sorted by name.
pub(super) type Entries = Arc<[(OsString, FileType)]>;

/// By the folders' paths without links.
#[derive(Default)]
pub(super) struct Listings(FxHashMap<PathBuf, Entries>);

impl Listings {
    pub fn get(&self, folder: &Path) -> io::Result<Entries> {
        self.0.get(folder).cloned().map_or_else(|| list(folder), Ok)
    }

    /// Lists `top`, and those of the folders below it that are wanted. A fault is met again by whoever asks.
    pub fn add_tree(&mut self, top: &Path, is_wanted: impl Fn(&Path) -> bool + Sync) {
        let mut level = Vec::from_iter((!self.0.contains_key(top)).then(|| top.to_owned()));
        while !level.is_empty() {
            let with_entries = |folder: PathBuf| list(&folder).ok().map(|entries| (folder, entries));
            let listed: Vec<_> = level.into_par_iter().filter_map(with_entries).collect();
            let inner = listed.par_iter().flat_map_iter(|(folder, entries)| {
                entries.iter().filter(|(_, kind)| kind.is_dir()).map(|(name, _)| folder.join(name))
            });
            level = inner.filter(|folder| is_wanted(folder)).collect();
            self.0.extend(listed);
        }
    }
}

fn list(folder: &Path) -> io::Result<Entries> {
    let entries =
        fs::read_dir(folder)?.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(entries.into())
}
