//! What every search of the file system shares: names, exclusions, and the record of what was passed over.

use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use globset::GlobSet;

use super::candidate::Candidate;
use toolvet_core::finding::{Coverage, Skipped};
use toolvet_core::load::Gathered;
use toolvet_core::load::file_kinds::FileKind;
use toolvet_core::secret::Safe;
use toolvet_fs::{is_link_loop, unreadable, with_slashes};

pub(super) const DEPENDENCY_FOLDER: &str = "dependency or build folder";
pub(super) const LINK_LEAVES: &str = "link that is broken or leads out of the scanned folder";

/// A folder as it was reached, which decides what a client makes of it, and where it really is.
#[derive(Clone)]
pub(super) struct Folder {
    pub reached: PathBuf,
    pub real: PathBuf,
}

pub(super) struct FoundBundle {
    pub folder: Folder,
    pub main_file: PathBuf,
    pub kind: &'static FileKind,
    /// The scanned folder, which its links must stay in.
    pub tree: PathBuf,
}

pub(super) struct Search<'i> {
    pub here: PathBuf,
    excluded: &'i GlobSet,
    pub candidates: Vec<Candidate>,
    pub bundles: Vec<FoundBundle>,
    pub coverage: Coverage,
}

impl<'i> Search<'i> {
    pub(super) fn new(here: PathBuf, excluded: &'i GlobSet) -> Self {
        Self { here, excluded, candidates: Vec::new(), bundles: Vec::new(), coverage: Coverage::default() }
    }

    pub(super) fn finish(mut self, mut gathered: Gathered) -> Gathered {
        gathered.parsed.sort_by(|a, b| a.document.name().cmp(b.document.name()));
        self.coverage.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        self.coverage.skipped.dedup_by(|a, b| a.path == b.path);
        // One search may pass over a file that another reads.
        self.coverage.skipped.retain(|skipped| {
            gathered.parsed.binary_search_by(|source| source.document.name().cmp(skipped.path.as_str())).is_err()
        });
        Gathered { coverage: self.coverage, ..gathered }
    }

    /// The path as reports show it: from the working folder where it lies below that.
    pub(super) fn name(&self, reached: &Path, real: &Path) -> String {
        let name = with_slashes(real.strip_prefix(&self.here).unwrap_or(reached));
        if name.is_empty() { ".".into() } else { name }
    }

    /// What the names of a folder's files start with.
    pub(super) fn prefix(&self, reached: &Path, real: &Path) -> String {
        let name = self.name(reached, real);
        if name == "." { String::new() } else { format!("{}/", name.trim_end_matches('/')) }
    }

    pub(super) fn skip(&mut self, reached: &Path, real: &Path, reason: &'static str) {
        self.coverage.skipped.push(Skipped { path: Safe::new(self.name(reached, real)), reason });
    }

    /// A glob may be written from the working folder, from the searched one, or as a bare name.
    pub(super) fn excludes(&mut self, reached: &Path, real: &Path, tree: &Path) -> bool {
        let spellings = [
            real.strip_prefix(&self.here).ok(),
            real.strip_prefix(tree).ok(),
            Some(reached),
            reached.file_name().map(Path::new),
        ];
        let is_excluded =
            !self.excluded.is_empty() && spellings.into_iter().flatten().any(|path| self.excluded.is_match(path));
        if is_excluded {
            self.skip(reached, real, "excluded");
        }
        is_excluded
    }

    /// A folder's entries, by name. One that cannot be listed is a problem.
    pub(super) fn entries(&mut self, reached: &Path, real: &Path) -> Vec<(std::ffi::OsString, FileType)> {
        let listing: io::Result<Vec<_>> = fs::read_dir(real).and_then(|entries| {
            entries.map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?)))).collect()
        });
        let mut entries = listing.unwrap_or_else(|error| {
            self.coverage.problems.push(unreadable(&self.name(reached, real), &error));
            Vec::new()
        });
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        entries
    }
}

pub(super) fn is_version_control(name: &str) -> bool {
    matches!(name, ".git" | ".hg" | ".svn")
}

pub(super) enum LinkTarget {
    Inside(PathBuf),
    Outside,
    Missing,
    Loop,
}

/// Where a link leads, seen from the scanned folder `tree`.
pub(super) fn link_target(link: &Path, tree: &Path) -> LinkTarget {
    match fs::canonicalize(link) {
        Ok(target) if target.starts_with(tree) => LinkTarget::Inside(target),
        Ok(_) => LinkTarget::Outside,
        Err(error) if is_link_loop(&error) => LinkTarget::Loop,
        Err(_) => LinkTarget::Missing,
    }
}
