//! Finds the files to scan, and reads them.

mod agent_files;
mod archives;
mod bundle;
mod bundle_listing;
mod candidate;
mod code;
mod exclusions;
mod follow;
mod gather;
mod listings;
mod locations;
mod node_modules;
mod references;
mod search;
mod walk;

use std::path::{Path, PathBuf};
use std::{env, fs};

pub use bundle::{gather_skills, is_skill};
pub use candidate::STANDARD_INPUT;
pub use code::gather_source;
pub use exclusions::{excluded_by, glob};
pub use gather::{Inputs, gather};
use toolvet_fs::with_slashes;

fn working_folder() -> PathBuf {
    env::current_dir().and_then(fs::canonicalize).unwrap_or_default()
}

/// A file's real path from the root of the git repository that encloses the working folder.
pub fn path_in_repository(path: &Path) -> Option<String> {
    let here = working_folder();
    let root = here.ancestors().find(|folder| folder.join(".git").exists())?;
    fs::canonicalize(path).ok()?.strip_prefix(root).ok().map(with_slashes)
}

/// What a scan may call a file, which need not exist any more: as it was given, and with its links resolved.
pub fn names_of(path: &Path) -> Vec<String> {
    let here = working_folder();
    let spellings = [Some(follow::without_dots(&here.join(path))), fs::canonicalize(path).ok()];
    spellings.iter().flatten().map(|full| with_slashes(full.strip_prefix(&here).unwrap_or(path))).collect()
}
