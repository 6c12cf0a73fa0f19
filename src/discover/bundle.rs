//! Reads every file of a bundle, such as a skill's folder.

use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rayon::prelude::*;

use super::search::{DEPENDENCY_FOLDER, Folder, FoundBundle, Search, leaves};
use super::working_folder;
use toolvet_core::doc::{Problem, limits};
use toolvet_core::load::file_kinds::{FileKind, SKILL, SKILL_FILE};
use toolvet_core::load::{Gathered, bundle_file};
use toolvet_fs::{read, unreadable, with_slashes};

#[derive(Debug, thiserror::Error)]
#[error("over {} files or {} MiB", limits::BUNDLE_FILES, limits::FILE_BYTES >> 20)]
struct OverLimit;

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
    pub(super) fn add_bundle(&mut self, main_file: &Path, kind: &'static FileKind) {
        let reached = main_file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let main_file = main_file.file_name().unwrap_or_default().into();
        match fs::canonicalize(reached) {
            Ok(real) => {
                self.bundles.push(FoundBundle { folder: Folder { reached: reached.into(), real }, main_file, kind })
            }
            Err(error) => self.coverage.problems.push(unreadable(&with_slashes(reached), &error)),
        }
    }

    pub(super) fn read_bundles(&mut self, gathered: &mut Gathered) {
        let mut bundles = std::mem::take(&mut self.bundles);
        let place = |it: &FoundBundle| {
            if it.kind.takes_folder() { it.folder.real.clone() } else { it.folder.real.join(&it.main_file) }
        };
        bundles.sort_by_cached_key(place);
        bundles.dedup_by_key(|bundle| place(bundle));
        for bundle in bundles {
            let FoundBundle { folder, main_file, kind } = &bundle;
            let prefix = self.prefix(&folder.reached, &folder.real);
            let paths = match self.files_of(&bundle) {
                Ok(paths) => paths,
                Err(limit) => {
                    let cause =
                        format!("the {}'s folder holds {limit}; leave some out with --exclude", kind.artifact.noun());
                    self.coverage.problems.push(Problem::new(&format!("{prefix}{}", with_slashes(main_file)), cause));
                    continue;
                }
            };
            let open = |path: &PathBuf| {
                let name = format!("{prefix}{}", with_slashes(path));
                bundle_file(&name, prefix.len(), kind, read(&folder.real.join(path), &name)?)
            };
            for (path, outcome) in paths.iter().zip(paths.par_iter().map(open).collect::<Vec<_>>()) {
                match outcome {
                    Ok(source) => gathered.parsed.push(source),
                    Err(problem) => self.coverage.problems.push(problem),
                }
                gathered.files.push(folder.real.join(path));
            }
        }
    }

    /// The paths of its files from its folder, or the limit that they are over.
    fn files_of(&mut self, bundle: &FoundBundle) -> Result<Vec<PathBuf>, OverLimit> {
        let folder = &bundle.folder;
        if !bundle.kind.takes_folder() {
            return Ok(vec![bundle.main_file.clone()]);
        }
        let (mut folders, mut files, mut bytes) = (vec![PathBuf::new()], Vec::new(), 0);
        while let Some(inner) = folders.pop() {
            for (name, kind) in self.entries(&folder.reached.join(&inner), &folder.real.join(&inner)) {
                let path = inner.join(&name);
                let (reached, real) = (folder.reached.join(&path), folder.real.join(&path));
                let is_instructions = bundle.kind.is_main_file(&path.to_string_lossy());
                if name == ".git" || (!is_instructions && self.excludes(&reached, &real, &folder.real)) {
                    continue;
                }
                if name == "node_modules" {
                    self.skip(&reached, &real, DEPENDENCY_FOLDER);
                } else if kind.is_symlink() && leaves(&real, &folder.real) {
                    let cause = "this link is broken or leads out of the skill; copy its target, or use --exclude";
                    self.coverage.problems.push(Problem::new(&self.name(&reached, &real), cause));
                } else if kind.is_dir() {
                    folders.push(path);
                } else if kind.is_symlink() && real.is_dir() {
                    self.skip(&reached, &real, "link to another folder of the skill");
                } else {
                    bytes += real.metadata().map_or(0, |file| file.len());
                    files.push(path);
                }
                if files.len() > limits::BUNDLE_FILES || bytes > limits::FILE_BYTES as u64 {
                    return Err(OverLimit);
                }
            }
        }
        Ok(files)
    }
}
