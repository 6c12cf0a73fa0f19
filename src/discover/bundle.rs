//! Reads every file of a bundle, such as a skill's folder.

use std::cell::LazyCell;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::archives;
use super::bundle_listing::{LinkAllowance, Listing, OverLimit};
use super::references::{Reference, References};
use super::search::{Folder, FoundBundle, LinkTarget, Place, Search, link_target};
use super::working_folder;
use toolvet_core::doc::{Problem, limits};
use toolvet_core::load::file_kinds::{FileKind, SKILL, SKILL_FILE};
use toolvet_core::load::{Gathered, Origin, ParsedFile, bundle_file, unread_bundle_file};
use toolvet_fs::{UnpackAllowance, read_described, unreadable, with_slashes};

/// Whether a path is a SKILL.md, or a folder that has one.
pub fn is_skill(path: &Path) -> bool {
    skill_file(path).is_file()
}

fn skill_file(path: &Path) -> PathBuf {
    if path.ends_with(SKILL_FILE) { path.into() } else { path.join(SKILL_FILE) }
}

/// These skills, each as one bundle, and nothing else that their folders hold.
pub fn gather_skills(paths: &[&Path]) -> Gathered {
    let (nothing, mut gathered) = (GlobSet::empty(), Gathered::default());
    let mut search = Search::new(working_folder(), &nothing);
    paths.iter().for_each(|path| search.add_bundle(&skill_file(path), &SKILL));
    search.read_bundles(&mut gathered);
    search.finish(gathered)
}

impl Search<'_> {
    /// For a main file that was named. Its links may lead anywhere in its git repository, if the scan runs in that.
    pub(super) fn add_bundle(&mut self, main_file: &Path, kind: &'static FileKind) {
        let reached = main_file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let real = match fs::canonicalize(reached) {
            Ok(real) => real,
            Err(error) => return self.coverage.problems.push(unreadable(&with_slashes(reached), &error)),
        };
        let repository = real.ancestors().find(|folder| folder.join(".git").exists());
        let tree = repository.filter(|root| *root == self.here).unwrap_or(&real).into();
        let main_file = main_file.file_name().unwrap_or_default().into();
        self.bundles.push(FoundBundle { folder: Folder { reached: reached.into(), real }, main_file, kind, tree });
    }

    pub(super) fn read_bundles(&mut self, gathered: &mut Gathered) {
        let mut bundles = std::mem::take(&mut self.bundles);
        let place = |it: &FoundBundle| it.folder.real.clone();
        // Of two ways to one bundle, that with the wider tree is kept.
        bundles.sort_by_cached_key(|bundle| (place(bundle), bundle.tree.clone()));
        bundles.dedup_by_key(|bundle| place(bundle));
        let places: FxHashSet<PathBuf> = bundles.iter().map(place).collect();
        let (mut enclosing, mut allowance) = (Vec::<&Path>::new(), LinkAllowance::default());
        let mut listed = Vec::new();
        for bundle in &bundles {
            while enclosing.last().is_some_and(|outer| !bundle.folder.real.starts_with(outer)) {
                enclosing.pop();
            }
            listed.push((bundle, self.list_bundle(bundle, enclosing.len(), &places, &mut allowance)));
            enclosing.push(&bundle.folder.real);
        }
        let open_all = |(bundle, listing): (&FoundBundle, Result<Listing, OverLimit>)| -> Result<_, OverLimit> {
            let listing = listing?;
            let files = listing.files.par_iter().zip(listing.metadata(&bundle.folder.real)?);
            let outcomes: Vec<_> = files.map(|(path, metadata)| self.open(bundle, path, metadata)).collect();
            Ok((listing, outcomes))
        };
        let opened: Vec<_> = listed.into_par_iter().map(open_all).collect();
        for (bundle, opened) in bundles.iter().zip(opened) {
            match opened {
                Ok((listing, outcomes)) => self.add_files(bundle, &listing, outcomes, gathered),
                Err(limit) => {
                    let cause = format!("the {} {limit}; leave some out with --exclude", bundle.kind.artifact.noun());
                    self.coverage.problems.push(Problem::new(&self.name_in(bundle, &bundle.main_file), cause));
                }
            }
        }
    }

    fn name_in(&self, bundle: &FoundBundle, path: &Path) -> String {
        self.prefix(&bundle.folder.reached, &bundle.folder.real) + &with_slashes(path)
    }

    fn open(&self, bundle: &FoundBundle, path: &Path, metadata: io::Result<Metadata>) -> Result<ParsedFile, Problem> {
        let prefix = self.prefix(&bundle.folder.reached, &bundle.folder.real);
        let name = format!("{prefix}{}", with_slashes(path));
        bundle_file(&name, prefix.len(), bundle.kind, read_described(&bundle.folder.real.join(path), metadata, &name)?)
    }

    /// `outcomes` are those of opening the listed files.
    fn add_files(
        &mut self,
        bundle: &FoundBundle,
        listing: &Listing,
        outcomes: Vec<Result<ParsedFile, Problem>>,
        gathered: &mut Gathered,
    ) {
        let mut references = References::new(&bundle.folder.real, &listing.set_aside);
        let (mut has_main_file, mut allowance) = (false, UnpackAllowance::default());
        for (path, outcome) in listing.files.iter().zip(outcomes) {
            let real = bundle.folder.real.join(path);
            match outcome {
                Ok(file) => {
                    self.texts.insert(real.clone(), (file.document.name().into(), Vec::new()));
                    if *path == bundle.main_file {
                        has_main_file = true;
                        self.unfollowed.push((gathered.parsed.len(), Place::of_skill(bundle, real.clone())));
                    }
                    references.collect(path, file.document.text(), true);
                    let members = archives::members(&real, &file, &mut allowance, &mut self.coverage.warnings);
                    gathered.parsed.extend(members.into_iter().map(unpinned));
                    gathered.parsed.push(if is_git_pointer(path, file.document.text()) {
                        unpinned(file)
                    } else {
                        file
                    });
                }
                Err(problem) => self.coverage.problems.push(problem),
            }
            gathered.files.push(real);
        }
        if !has_main_file {
            let (name, prefix) = (self.name_in(bundle, &bundle.main_file), self.name_in(bundle, Path::new("")));
            gathered.parsed.extend(unread_bundle_file(&name, prefix.len(), bundle.kind));
        }
        self.read_referenced(bundle, listing, references, gathered);
    }

    /// A file that the bundle names must be read. What it imports is read as far as the limits go.
    fn read_referenced(
        &mut self,
        bundle: &FoundBundle,
        listing: &Listing,
        mut references: References,
        gathered: &mut Gathered,
    ) {
        let listed = || FxHashSet::from_iter(listing.files.iter().map(|path| bundle.folder.real.join(path)));
        let mut seen = LazyCell::new(listed);
        let (mut files, mut bytes) = (0, 0);
        while let Some(Reference { path, is_named }) = references.pop() {
            let (reached, place) = (bundle.folder.reached.join(&path), bundle.folder.real.join(&path));
            let LinkTarget::Inside(real) = link_target(&place, &bundle.tree) else {
                let cause = "the skill refers to this link, which leads out of the scanned folder; copy its target";
                self.coverage.problems.extend(is_named.then(|| Problem::new(&self.name_in(bundle, &path), cause)));
                continue;
            };
            if !seen.insert(real.clone()) || self.excludes(&reached, &place, &bundle.folder.real) {
                continue;
            }
            if real.is_dir() {
                references.add_folder_entries(self.entries(&reached, &real).iter().map(|(name, _)| path.join(name)));
                continue;
            }
            (files, bytes) = (files + 1, bytes + real.metadata().map_or(0, |file| file.len() as usize));
            let (max_files, max_bytes) = match is_named {
                true => (limits::BUNDLE_FILES, limits::FILE_BYTES),
                false => (limits::DEPENDENCY_FILES, limits::DEPENDENCY_BYTES),
            };
            if files > max_files || bytes > max_bytes {
                let cause = format!(
                    "the dependencies that it refers to are over {max_files} files or {} MiB, and the rest were not read",
                    max_bytes >> 20
                );
                let problem = Problem::new(&self.name_in(bundle, &bundle.main_file), cause);
                return if is_named { &mut self.coverage.problems } else { &mut self.coverage.warnings }.push(problem);
            }
            match self.open(bundle, &path, place.metadata()) {
                // Whatever else lies in a folder that was named, such as git's objects, is not the skill's code.
                Ok(file) if !is_named && file.document.text().is_empty() => {}
                Ok(file) => {
                    references.collect(&path, file.document.text(), is_named);
                    let is_pinned = is_named && !path.iter().any(|segment| segment == ".git");
                    gathered.parsed.push(if is_pinned { file } else { unpinned(file) });
                    gathered.files.push(real);
                }
                Err(problem) if is_named => self.coverage.problems.push(problem),
                Err(problem) => self.coverage.warnings.push(problem),
            }
        }
        if references.is_cut_short() {
            let cause =
                "it names too many paths that may lie in .git or node_modules; remove that folder, or use --exclude";
            self.coverage.problems.push(Problem::new(&self.name_in(bundle, &bundle.main_file), cause));
        }
    }
}

fn unpinned(mut file: ParsedFile) -> ParsedFile {
    if let Origin::Bundle { is_pinned, .. } = &mut file.origin {
        *is_pinned = false;
    }
    file
}

/// Whether it is the one line that git writes for a submodule or a worktree, which differs between checkouts.
fn is_git_pointer(path: &Path, text: &str) -> bool {
    let is_path = |rest: &str| rest.trim_end().chars().all(|c| c.is_alphanumeric() || " /\\.:_-@+".contains(c));
    path.ends_with(".git") && text.strip_prefix("gitdir: ").is_some_and(is_path)
}
