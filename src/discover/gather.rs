//! From the paths on a command line to parsed files.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::candidate::{Candidate, Outcome, STANDARD_INPUT};
use super::search::Search;
use super::working_folder;
use toolvet_core::doc::Problem;
use toolvet_core::load::Gathered;
use toolvet_core::load::file_kinds::{self, FILE_KINDS, FileKind};
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_fs::unreadable;
use toolvet_fs::with_slashes;

#[derive(Default)]
pub struct Inputs {
    /// Files, folders, or `-`.
    pub paths: Vec<PathBuf>,
    /// Folders of a server's code.
    pub code: Vec<PathBuf>,
    pub user: bool,
    pub system: bool,
    pub excluded: GlobSet,
}

pub fn gather(inputs: &Inputs) -> Gathered {
    let mut search = Search::new(working_folder(), &inputs.excluded);
    inputs.paths.iter().for_each(|path| search.add(path, None));
    for kind in FILE_KINDS {
        let locations = kind.user.iter().filter(|_| inputs.user).chain(kind.system.iter().filter(|_| inputs.system));
        for location in locations {
            search.at_location(location).iter().for_each(|path| search.add(path, Some(kind)));
        }
    }

    let (mut gathered, mut taken) = (Gathered::default(), FxHashSet::default());
    while !search.candidates.is_empty() {
        let mut batch = std::mem::take(&mut search.candidates);
        // A file reached in two ways is read once, in the way that says most about it.
        batch.sort_by_cached_key(|file| (file.real.clone(), file.kind.is_none(), file.origin == Origin::Found));
        batch.dedup_by(|next, kept| next.real == kept.real);
        batch.retain(|file| !taken.contains(&file.real));
        let outcomes: Vec<Outcome> =
            batch.par_iter().map(|file| file.open(&search.name(&file.reached, &file.real))).collect();
        for (file, outcome) in batch.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Unrelated => continue,
                Outcome::Skipped(reason) => search.skip(&file.reached, &file.real, reason),
                Outcome::Failed(problem) => search.coverage.problems.push(problem),
                Outcome::Parsed(parsed) => {
                    search.add_pointed(&parsed, &file);
                    gathered.parsed.push(*parsed);
                }
            }
            taken.insert(file.real.clone());
            gathered.files.push(file.real);
        }
    }
    inputs.code.iter().for_each(|folder| search.code(folder, &mut gathered));
    search.read_bundles(&mut gathered);
    search.finish(gathered)
}

impl Search<'_> {
    fn add(&mut self, path: &Path, kind: Option<&'static FileKind>) {
        if path == Path::new("-") || path == Path::new("/dev/stdin") {
            return self.candidates.push(Candidate::new(
                STANDARD_INPUT.into(),
                STANDARD_INPUT.into(),
                &self.here,
                Origin::Named,
            ));
        }
        let real = match fs::canonicalize(path) {
            Ok(real) => real,
            Err(_) if path.exists() => path.into(),
            Err(error) => return self.coverage.problems.push(not_reached(&with_slashes(path), &error)),
        };
        if self.excludes(path, &real, &self.here.clone()) {
            return;
        }
        if real.is_dir() {
            return self.discover(path, &real);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let by_name = || file_kinds::bundles().find(|kind| kind.is_main_file(&name));
        if let Some(kind) = file_kinds::bundle_at(&with_slashes(&real)).or_else(by_name) {
            return self.add_bundle(path, kind);
        }
        let tree = if real.starts_with(&self.here) { self.here.clone() } else { plugin_root(&real).into() };
        let file = Candidate::new(path.into(), real, &tree, Origin::Named);
        self.candidates.push(Candidate { kind: kind.or(file.kind), ..file });
    }

    fn add_pointed(&mut self, parsed: &ParsedFile, from: &Candidate) {
        for pointer in load::pointers(parsed) {
            let path = pointer.text().trim_start_matches("${CLAUDE_PLUGIN_ROOT}/");
            let reached: PathBuf =
                plugin_root(&from.reached).join(path).components().filter(|part| *part != Component::CurDir).collect();
            let cause = match fs::canonicalize(&reached) {
                _ if self.excludes(&reached, &self.here.join(&reached), &from.tree) => continue,
                _ if path.contains("://") || path.ends_with(".mcpb") || path.ends_with(".dxt") => {
                    "it points to a bundle; unpack that and scan its manifest.json"
                }
                Ok(real) if real.starts_with(&from.tree) => {
                    self.candidates.push(Candidate::new(reached, real, &from.tree, Origin::Named));
                    continue;
                }
                Ok(_) => "it points out of the scanned folder",
                Err(_) => "it points to a file that cannot be found",
            };
            self.coverage.problems.push(pointer.problem(format!("`mcpServers` cannot be followed: {cause}")));
        }
    }
}

/// With advice for an argument that was not meant as a plain path.
fn not_reached(name: &str, error: &io::Error) -> Problem {
    let advice = match name {
        _ if name.contains("://") => "`toolvet inspect --url` scans a remote server",
        _ if ["npm/", "pypi/", "github/"].iter().any(|start| name.starts_with(start)) => {
            "`toolvet capture` scans a package"
        }
        _ if name.starts_with('~') || name.contains('*') => "`~` and `*` work only where your shell expands them",
        _ => return unreadable(name, error),
    };
    Problem::new(name, format!("{}; {advice}", unreadable(name, error).cause))
}

/// The folder that a manifest's paths start from: its own, or the one that holds `.claude-plugin`.
fn plugin_root(manifest: &Path) -> &Path {
    let folder = manifest.parent().unwrap_or(Path::new(""));
    let is_plugin_folder = folder
        .file_name()
        .is_some_and(|name| name.to_string_lossy().ends_with("-plugin") && name.to_string_lossy().starts_with('.'));
    folder.parent().filter(|_| is_plugin_folder).unwrap_or(folder)
}
