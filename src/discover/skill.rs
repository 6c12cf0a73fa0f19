//! Reads every file of a skill's folder.

use std::fs;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rayon::prelude::*;

use super::search::{DEPENDENCY_FOLDER, Folder, Search, leaves};
use super::working_folder;
use toolvet_core::doc::{Problem, limits};
use toolvet_core::load::Gathered;
use toolvet_core::load::{is_skill_file, skill_document};
use toolvet_core::model::SKILL_FILE;
use toolvet_fs::with_slashes;
use toolvet_fs::{read, unreadable};

/// Whether a path is a SKILL.md, or a folder that has one.
pub fn is_skill(path: &Path) -> bool {
    instructions(path).is_file()
}

fn instructions(path: &Path) -> PathBuf {
    if path.ends_with(SKILL_FILE) { path.into() } else { path.join(SKILL_FILE) }
}

/// These skills, each as one bundle, and nothing else that their folders hold.
pub fn gather_skills(paths: &[&Path]) -> Gathered {
    let (nothing, mut gathered) = (GlobSet::empty(), Gathered::default());
    let mut search = Search::new(working_folder(), &nothing);
    paths.iter().for_each(|path| search.add_skill(&instructions(path)));
    search.read_skills(&mut gathered);
    search.finish(gathered)
}

impl Search<'_> {
    pub(super) fn add_skill(&mut self, instructions: &Path) {
        let reached = instructions.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        match fs::canonicalize(reached) {
            Ok(real) => self.skills.push(Folder { reached: reached.into(), real }),
            Err(error) => self.coverage.problems.push(unreadable(&with_slashes(reached), &error)),
        }
    }

    pub(super) fn read_skills(&mut self, gathered: &mut Gathered) {
        let mut skills = std::mem::take(&mut self.skills);
        skills.sort_by(|a, b| a.real.cmp(&b.real));
        skills.dedup_by(|next, kept| next.real == kept.real);
        for skill in skills {
            let prefix = self.prefix(&skill.reached, &skill.real);
            let paths = match self.bundle(&skill) {
                Ok(paths) => paths,
                Err(limit) => {
                    let cause = format!("the skill's folder holds over {limit}; leave some out with --exclude");
                    self.coverage.problems.push(Problem::new(&format!("{prefix}{SKILL_FILE}"), cause));
                    continue;
                }
            };
            let open = |path: &PathBuf| {
                let name = format!("{prefix}{}", with_slashes(path));
                skill_document(&name, prefix.len(), read(&skill.real.join(path), &name)?)
            };
            for (path, outcome) in paths.iter().zip(paths.par_iter().map(open).collect::<Vec<_>>()) {
                match outcome {
                    Ok(source) => gathered.sources.push(source),
                    Err(problem) => self.coverage.problems.push(problem),
                }
                gathered.files.push(skill.real.join(path));
            }
        }
    }

    /// The paths of its files from its folder, or the limit that they are over.
    fn bundle(&mut self, skill: &Folder) -> Result<Vec<PathBuf>, String> {
        let (mut folders, mut files, mut bytes) = (vec![PathBuf::new()], Vec::new(), 0);
        while let Some(inner) = folders.pop() {
            for (name, kind) in self.entries(&skill.reached.join(&inner), &skill.real.join(&inner)) {
                let path = inner.join(&name);
                let (reached, real) = (skill.reached.join(&path), skill.real.join(&path));
                let is_instructions = is_skill_file(&path.to_string_lossy());
                if name == ".git" || (!is_instructions && self.excludes(&reached, &real, &skill.real)) {
                    continue;
                }
                if name == "node_modules" {
                    self.skip(&reached, &real, DEPENDENCY_FOLDER);
                } else if kind.is_symlink() && leaves(&real, &skill.real) {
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
                if files.len() > limits::SKILL_FILES || bytes > limits::FILE_BYTES as u64 {
                    return Err(format!("{} files or {} MiB", limits::SKILL_FILES, limits::FILE_BYTES >> 20));
                }
            }
        }
        Ok(files)
    }
}
