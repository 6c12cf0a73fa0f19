//! Reads a folder of a server's code, and says what it passes over.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rayon::prelude::*;

use super::search::{DEPENDENCY_FOLDER, LINK_LEAVES, Search, is_version_control, leaves};
use toolvet_core::doc::{Problem, limits};
use toolvet_core::load::Gathered;
use toolvet_core::load::{Language, Origin, ParsedFile, code_document, is_declaration};
use toolvet_fs::with_slashes;
use toolvet_fs::{open, read, unreadable};

/// `dist` and `build` are not among them: a published package has nothing else.
const DEPENDENCIES: [&str; 9] =
    ["node_modules", "bower_components", ".yarn", "site-packages", ".venv", "venv", ".tox", ".nox", "__pycache__"];
const TESTS: [&str; 5] = ["test", "tests", "__tests__", "__mocks__", "e2e"];

struct Found {
    real: PathBuf,
    name: String,
    origin: Origin,
}

/// A source folder by itself, with its files named from that folder.
pub fn gather_source(folder: &Path) -> Gathered {
    let (nothing, mut gathered) = (GlobSet::empty(), Gathered::default());
    let mut search = Search::new(fs::canonicalize(folder).unwrap_or_default(), &nothing);
    search.code(folder, &mut gathered);
    search.finish(gathered)
}

impl Search<'_> {
    pub(super) fn code(&mut self, root: &Path, gathered: &mut Gathered) {
        let tree = match fs::canonicalize(root) {
            Ok(tree) if tree.is_dir() => tree,
            Ok(_) => {
                let cause = "--source takes a folder; unpack an archive first";
                return self.coverage.problems.push(Problem::new(&with_slashes(root), cause));
            }
            Err(error) => return self.coverage.problems.push(unreadable(&with_slashes(root), &error)),
        };
        let files = self.code_files(root, &tree);
        if !files.iter().any(|file| matches!(file.origin, Origin::Code { .. })) {
            let cause = "there is no JavaScript, TypeScript or Python here, so no code was scanned";
            self.coverage.problems.push(Problem::new(&self.name(root, &tree), cause));
        }
        for outcome in files.par_iter().map(Found::open).collect::<Vec<_>>() {
            match outcome {
                Ok(source) => gathered.parsed.push(source),
                Err(problem) => self.coverage.problems.push(problem),
            }
        }
        gathered.files.extend(files.into_iter().map(|file| file.real));
    }

    fn code_files(&mut self, root: &Path, tree: &Path) -> Vec<Found> {
        let prefix = self.prefix(root, tree);
        let (mut folders, mut files, folder) = (vec![PathBuf::new()], Vec::new(), prefix.len());
        while let Some(inner) = folders.pop() {
            for (file_name, kind) in self.entries(&root.join(&inner), &tree.join(&inner)) {
                let (path, name) = (inner.join(&file_name), file_name.to_string_lossy());
                let (reached, real) = (root.join(&path), tree.join(&path));
                if is_version_control(&name) || self.excludes(&reached, &real, tree) {
                    continue;
                }
                let leaves = kind.is_symlink() && leaves(&real, tree);
                let shown = format!("{prefix}{}", with_slashes(&path));
                let reason = if DEPENDENCIES.contains(&&*name) {
                    DEPENDENCY_FOLDER
                } else if is_test(&name) {
                    "tests"
                } else if leaves && Language::of(&name, b"").is_some() {
                    let cause =
                        "this link is broken or leads out of the source folder; copy its target, or use --exclude";
                    self.coverage.problems.push(Problem::new(&shown, cause));
                    continue;
                } else if leaves {
                    LINK_LEAVES
                } else if kind.is_dir() {
                    folders.push(path);
                    continue;
                } else if kind.is_symlink() && real.is_dir() {
                    "link to another folder of the source"
                } else if is_declaration(&shown[folder..]) {
                    files.push(Found { real, name: shown, origin: Origin::Declaration { folder } });
                    continue;
                } else if [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| name.ends_with(ending)) {
                    "type declarations"
                } else if may_be_code(&name, &real) {
                    files.push(Found { real, name: shown, origin: Origin::Code { folder } });
                    continue;
                } else {
                    "not JavaScript, TypeScript or Python"
                };
                self.skip(&reached, &real, reason);
            }
        }
        files
    }
}

fn is_test(name: &str) -> bool {
    let is_python_test = name.ends_with("_test.py") || (name.starts_with("test_") && name.ends_with(".py"));
    TESTS.contains(&name) || name.contains(".test.") || name.contains(".spec.") || is_python_test
}

/// By its name, or else by its `#!` line. A program that cannot be read may have one.
fn may_be_code(name: &str, path: &Path) -> bool {
    if Language::of(name, b"").is_some() {
        return true;
    }
    if path.metadata().is_ok_and(|file| !file.is_file()) {
        return false;
    }
    let mut start = Vec::new();
    match open(path).and_then(|file| file.take(128).read_to_end(&mut start)) {
        Ok(_) => Language::of(name, &start).is_some(),
        Err(_) => !name.contains('.'),
    }
}

impl Found {
    fn open(&self) -> Result<ParsedFile, Problem> {
        if self.real.metadata().is_ok_and(|file| file.len() > limits::CODE_BYTES as u64) {
            let cause = format!("the file is over the limit of {} MiB for code", limits::CODE_BYTES >> 20);
            return Err(Problem::new(&self.name, cause));
        }
        let document = code_document(&self.name, read(&self.real, &self.name)?)?;
        Ok(ParsedFile::new(document, self.origin))
    }
}
