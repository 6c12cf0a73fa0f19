//! What every search of the file system shares: names, exclusions, and the record of what was passed over.

use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use super::listings::{Entries, Listings};
use toolvet_core::finding::{Coverage, Skipped};
use toolvet_core::load::Gathered;
use toolvet_core::load::file_kinds::{FileKind, is_client_folder};
use toolvet_core::model::ArtifactKind;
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

/// Where a file lies, which decides what the paths in it mean.
#[derive(Clone)]
pub(super) struct Place {
    pub reached: PathBuf,
    pub real: PathBuf,
    /// Of its project or plugin, without links.
    pub root: PathBuf,
    /// The scanned folder, which what it names must stay in.
    pub tree: PathBuf,
}

impl Place {
    /// The root follows from the part of the path that the table of file kinds names.
    pub fn new(reached: PathBuf, real: PathBuf, tree: &Path, kind: Option<&FileKind>) -> Self {
        let path = std::path::absolute(&reached).unwrap_or_else(|_| real.clone());
        let name = with_slashes(&path);
        let depth = kind.map_or(1, |kind| kind.depth(&name));
        let without_links = |root: &Path| if path == real { Some(root.into()) } else { fs::canonicalize(root).ok() };
        let root = path.ancestors().nth(depth).and_then(without_links);
        // A file such as `.claude/CLAUDE.md` or `.gemini/.env` belongs to the project around that folder.
        let is_clients = |root: &Path| root.file_name().is_some_and(|name| is_client_folder(&name.to_string_lossy()));
        let root = root.map(|root| root.parent().filter(|_| is_clients(&root)).map_or(root.clone(), Into::into));
        Self { root: root.unwrap_or_else(|| tree.into()), reached, real, tree: tree.into() }
    }

    /// A skill's commands run in the project that holds it.
    pub fn of_skill(skill: &FoundBundle, real: PathBuf) -> Self {
        let is_clients = |folder: &&Path| folder.file_name().is_some_and(|it| is_client_folder(&it.to_string_lossy()));
        let holder = skill.folder.real.ancestors().skip(1).take(2).find(|folder| folder.ends_with("skills"));
        let root =
            holder.and_then(Path::parent).map(|it| Some(it).filter(is_clients).and_then(Path::parent).unwrap_or(it));
        let root = root.filter(|root| root.starts_with(&skill.tree)).unwrap_or(&skill.tree).into();
        Self { reached: skill.folder.reached.join(&skill.main_file), real, root, tree: skill.tree.clone() }
    }

    /// For a file that was named: the scanned folder is the working folder, or else the file's own project.
    pub fn of_named(reached: PathBuf, real: PathBuf, here: &Path, kind: Option<&FileKind>) -> Self {
        let place = Self::new(reached, real, here, kind);
        if place.real.starts_with(here) { place } else { Self { tree: place.root.clone(), ..place } }
    }
}

/// A file of text that is a bundle by itself, such as AGENTS.md or a hook's script.
pub(super) struct AgentFile {
    pub place: Place,
    pub kind: &'static FileKind,
    /// False for a dependency, whose own references are not followed either.
    pub is_pinned: bool,
}

pub(super) struct Search<'i> {
    pub here: PathBuf,
    excluded: &'i GlobSet,
    pub excluded_by_policy: Option<&'i GlobSet>,
    /// Whether the user's own files are scanned, so that `~` leads somewhere.
    pub includes_home: bool,
    pub agent_files: Vec<AgentFile>,
    /// Files whose references have not been followed yet, by their places among the parsed ones.
    pub unfollowed: Vec<(usize, Place)>,
    /// What reports call each file of text that was read, and as which kinds it was.
    pub texts: FxHashMap<PathBuf, (String, Vec<ArtifactKind>)>,
    pub candidates: Vec<Candidate>,
    pub bundles: Vec<FoundBundle>,
    pub listings: Listings,
    pub coverage: Coverage,
}

impl<'i> Search<'i> {
    pub(super) fn new(here: PathBuf, excluded: &'i GlobSet) -> Self {
        Self {
            here,
            excluded,
            excluded_by_policy: None,
            includes_home: false,
            agent_files: Vec::new(),
            unfollowed: Vec::new(),
            texts: FxHashMap::default(),
            candidates: Vec::new(),
            bundles: Vec::new(),
            listings: Listings::default(),
            coverage: Coverage::default(),
        }
    }

    pub(super) fn finish(mut self, mut gathered: Gathered) -> Gathered {
        gathered.parsed.sort_by_cached_key(|file| file.document.name().to_owned());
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

    pub(super) fn excludes(&mut self, reached: &Path, real: &Path, tree: &Path) -> bool {
        self.why_excluded(reached, real, tree).inspect(|reason| self.skip(reached, real, reason)).is_some()
    }

    /// A glob may be written from the working folder, from the searched one, or as a bare name.
    pub(super) fn why_excluded(&self, reached: &Path, real: &Path, tree: &Path) -> Option<&'static str> {
        let spellings = || {
            [
                real.strip_prefix(&self.here).ok(),
                real.strip_prefix(tree).ok(),
                Some(reached),
                reached.file_name().map(Path::new),
            ]
        };
        let matches = |globs: &GlobSet| !globs.is_empty() && spellings().iter().flatten().any(|it| globs.is_match(it));
        match matches(self.excluded) {
            true => Some("excluded"),
            false => self.excluded_by_policy.filter(|globs| matches(globs)).map(|_| "excluded by the policy"),
        }
    }

    /// A folder's entries, by name. One that cannot be listed is a problem.
    pub(super) fn entries(&mut self, reached: &Path, real: &Path) -> Entries {
        self.listings.get(real).unwrap_or_else(|error| {
            self.coverage.problems.push(unreadable(&self.name(reached, real), &error));
            Entries::default()
        })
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
    // Most paths that a text names are not there, which one call tells. Resolving takes one for each segment.
    match fs::metadata(link).and_then(|_| fs::canonicalize(link)) {
        Ok(target) if target.starts_with(tree) => LinkTarget::Inside(target),
        Ok(_) => LinkTarget::Outside,
        Err(error) if is_link_loop(&error) => LinkTarget::Loop,
        Err(_) => LinkTarget::Missing,
    }
}
