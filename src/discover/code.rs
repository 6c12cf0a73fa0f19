//! Reads a folder of a server's code, and says what it passes over.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use globset::GlobSet;
use rayon::prelude::*;

use super::search::{DEPENDENCY_FOLDER, LINK_LEAVES, LinkTarget, Search, is_version_control, link_target};
use toolvet_core::doc::{Problem, limits};
use toolvet_core::finding::Skipped;
use toolvet_core::load::Gathered;
use toolvet_core::load::{Language, Origin, OtherLanguage, ParsedFile, code_document, is_declaration};
use toolvet_core::text::counted;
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
        let mut others = Vec::new();
        let (files, first) = (self.code_files(root, &tree, &mut others), gathered.parsed.len());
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
        self.report_other_languages(others, &gathered.parsed[first..]);
    }

    /// One message a language. A script that nothing ties to the server is a warning, and any other code a gap.
    fn report_other_languages(&mut self, others: Vec<(OtherLanguage, String)>, read: &[ParsedFile]) {
        let is_used = |path: &str| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let (finder, mut files) = (memchr::memmem::Finder::new(name), read.iter());
            let names_it = |file: &ParsedFile| match file.origin {
                Origin::Code { .. } => name.contains('.') && finder.find(file.document.text().as_bytes()).is_some(),
                _ => entry_points(file).any(|text| finder.find(text.as_bytes()).is_some()),
            };
            folder.rsplit('/').next() == Some("bin") || files.any(names_it)
        };
        let mut groups = BTreeMap::<_, Vec<String>>::new();
        for (language, path) in others {
            groups.entry((language.name, !language.is_auxiliary || is_used(&path))).or_default().push(path);
        }
        for ((language, is_gap), paths) in groups {
            let Some(first) = paths.iter().min() else { continue };
            let cause = format!(
                "{language} code cannot be analysed ({} in all); review it in another way, or use --exclude",
                counted(paths.len(), "file")
            );
            if is_gap { &mut self.coverage.problems } else { &mut self.coverage.warnings }
                .push(Problem::new(first, cause));
        }
    }

    fn code_files(&mut self, root: &Path, tree: &Path, others: &mut Vec<(OtherLanguage, String)>) -> Vec<Found> {
        let prefix = self.prefix(root, tree);
        let (mut folders, mut files, folder) = (vec![PathBuf::new()], Vec::new(), prefix.len());
        while let Some(inner) = folders.pop() {
            for (file_name, kind) in self.entries(&root.join(&inner), &tree.join(&inner)).iter() {
                let (path, name) = (inner.join(file_name), file_name.to_string_lossy());
                let (reached, real) = (root.join(&path), tree.join(&path));
                if is_version_control(&name) || self.excludes(&reached, &real, tree) {
                    continue;
                }
                let target = kind.is_symlink().then(|| link_target(&real, tree));
                let leaves = matches!(target, Some(LinkTarget::Outside | LinkTarget::Missing));
                let shown = format!("{prefix}{}", with_slashes(&path));
                let reason = if DEPENDENCIES.contains(&&*name) {
                    DEPENDENCY_FOLDER
                } else if is_test(&name) {
                    "tests"
                } else if matches!(target, Some(LinkTarget::Loop)) {
                    Skipped::LINK_LOOP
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
                } else {
                    let start = start_of(&name, &real);
                    // A program that cannot be read may have a `#!` line.
                    if start.as_ref().map_or(!name.contains('.'), |start| Language::of(&name, start).is_some()) {
                        files.push(Found { real, name: shown, origin: Origin::Code { folder } });
                        continue;
                    }
                    others
                        .extend(OtherLanguage::of(&name, &start.unwrap_or_default()).map(|language| (language, shown)));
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
    TESTS.contains(&name)
        || name.contains(".test.")
        || name.contains(".spec.")
        || name.ends_with("_test.go")
        || is_python_test
}

/// Its first bytes, unless its name already tells its language. `None` if it cannot be read.
fn start_of(name: &str, path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    if Language::of(name, b"").is_none() && path.metadata().is_ok_and(|file| file.is_file()) {
        open(path).and_then(|file| file.take(128).read_to_end(&mut start)).ok()?;
    }
    Some(start)
}

/// What a manifest says is run when the server is installed or started.
fn entry_points(manifest: &ParsedFile) -> impl Iterator<Item = &str> {
    let root = manifest.document.root();
    let scripts = root.all(&["scripts"]).flat_map(|it| it.all(&["preinstall", "install", "postinstall", "start"]));
    root.all(&["bin", "main", "server"]).chain(scripts).flat_map(|it| it.descendants(&[])).map(|node| node.text())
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
