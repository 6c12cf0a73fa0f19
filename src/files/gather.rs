//! From the paths on a command line to parsed sources.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::discover::Folder;
use super::read::{read, read_standard_input, unreadable};
use super::{with_slashes, working_folder};
use crate::doc::{Document, Problem, Syntax, limits};
use crate::finding::{Coverage, Skipped};
use crate::load::clients::{self, Client};
use crate::load::{self, Likelihood, Origin, Source};
use crate::model::SKILL_FILE;
use crate::secret::Safe;

const STANDARD_INPUT: &str = "<stdin>";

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

#[derive(Default)]
pub struct Gathered {
    pub sources: Vec<Source>,
    pub coverage: Coverage,
    /// Every file that was used or should have been, so that no output replaces one.
    pub files: Vec<PathBuf>,
}

pub(super) struct Candidate {
    reached: PathBuf,
    /// With links resolved.
    real: PathBuf,
    /// The folder that what it points to must stay in.
    tree: PathBuf,
    origin: Origin,
    client: Option<&'static Client>,
}

pub(super) struct Search<'i> {
    pub here: PathBuf,
    excluded: &'i GlobSet,
    pub candidates: Vec<Candidate>,
    /// Folders that hold a skill.
    pub skills: Vec<Folder>,
    pub coverage: Coverage,
}

enum Outcome {
    Parsed(Box<Source>),
    Unrelated,
    Skipped(&'static str),
    Failed(Problem),
}

pub fn gather(inputs: &Inputs) -> Gathered {
    let mut search = Search::new(working_folder(), &inputs.excluded);
    inputs.paths.iter().for_each(|path| search.add(path, None));
    for client in clients::CLIENTS {
        let locations =
            client.user.iter().filter(|_| inputs.user).chain(client.system.iter().filter(|_| inputs.system));
        for location in locations {
            search.at_location(location).iter().for_each(|path| search.add(path, Some(client)));
        }
    }
    // Each skill is added by itself, since installers link them in from elsewhere.
    for location in clients::CLIENTS.iter().flat_map(|client| client.skills).filter(|_| inputs.user) {
        search.at_location(location).iter().filter(|path| path.is_dir()).for_each(|path| search.add(path, None));
    }

    let (mut gathered, mut taken) = (Gathered::default(), FxHashSet::default());
    while !search.candidates.is_empty() {
        let mut batch = std::mem::take(&mut search.candidates);
        // A file reached in two ways is read once, in the way that says most about it.
        batch.sort_by_cached_key(|file| (file.real.clone(), file.client.is_none(), file.origin == Origin::Found));
        batch.dedup_by(|next, kept| next.real == kept.real);
        batch.retain(|file| !taken.contains(&file.real));
        let outcomes: Vec<Outcome> =
            batch.par_iter().map(|file| file.open(&search.name(&file.reached, &file.real))).collect();
        for (file, outcome) in batch.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Unrelated => continue,
                Outcome::Skipped(reason) => search.skip(&file.reached, &file.real, reason),
                Outcome::Failed(problem) => search.coverage.problems.push(problem),
                Outcome::Parsed(source) => {
                    search.add_pointed(&source, &file);
                    gathered.sources.push(*source);
                }
            }
            taken.insert(file.real.clone());
            gathered.files.push(file.real);
        }
    }
    inputs.code.iter().for_each(|folder| search.code(folder, &mut gathered));
    search.read_skills(&mut gathered);
    search.finish(gathered)
}

impl<'i> Search<'i> {
    pub(super) fn new(here: PathBuf, excluded: &'i GlobSet) -> Self {
        Self { here, excluded, candidates: Vec::new(), skills: Vec::new(), coverage: Coverage::default() }
    }

    pub(super) fn finish(mut self, mut gathered: Gathered) -> Gathered {
        gathered.sources.sort_by(|a, b| a.document.name().cmp(b.document.name()));
        self.coverage.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        self.coverage.skipped.dedup_by(|a, b| a.path == b.path);
        // One search may pass over a file that another reads.
        self.coverage.skipped.retain(|skipped| {
            gathered.sources.binary_search_by(|source| source.document.name().cmp(skipped.path.as_str())).is_err()
        });
        Gathered { coverage: self.coverage, ..gathered }
    }

    fn add(&mut self, path: &Path, client: Option<&'static Client>) {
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
        if path.ends_with(SKILL_FILE) {
            return self.add_skill(path);
        }
        let tree = if real.starts_with(&self.here) { self.here.clone() } else { plugin_root(&real).into() };
        let file = Candidate::new(path.into(), real, &tree, Origin::Named);
        self.candidates.push(Candidate { client: client.or(file.client), ..file });
    }

    fn add_pointed(&mut self, source: &Source, from: &Candidate) {
        for pointer in load::pointers(source) {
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

impl Candidate {
    pub(super) fn new(reached: PathBuf, real: PathBuf, tree: &Path, origin: Origin) -> Self {
        // The folders above a file tell whose config it is, even when it was named from inside them.
        let client = std::path::absolute(&reached).ok().and_then(|path| clients::for_path(&with_slashes(&path)));
        Self { reached, real, tree: tree.into(), origin, client }
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        if self.real == Path::new(STANDARD_INPUT) {
            return read_standard_input(name);
        }
        // What a shell makes of `<(command)`.
        if self.reached.starts_with("/dev/fd") && !self.real.is_file() {
            return Err(Problem::new(
                name,
                "this is not a regular file; to scan a stream, pipe it to `toolvet scan -`",
            ));
        }
        read(&self.real, name)
    }

    /// Why a file that could not be read, and that no client expects, leaves no gap in the scan.
    fn excuse(&self) -> Option<&'static str> {
        let file = self.real.metadata().ok()?;
        if !file.is_file() {
            return Some("not a regular file, and not named like a config");
        }
        (file.len() > limits::FILE_BYTES as u64).then_some("over the size limit, and not named like a config")
    }

    fn open(&self, name: &str) -> Outcome {
        let is_expected = self.origin == Origin::Named || self.client.is_some();
        let is_mcp_file =
            self.reached.file_name().is_some_and(|file| file.to_string_lossy().to_lowercase().contains("mcp"));
        let bytes = match self.read(name) {
            Ok(bytes) => bytes,
            Err(problem) if is_expected => return Outcome::Failed(problem),
            Err(problem) => return self.excuse().map_or(Outcome::Failed(problem), Outcome::Skipped),
        };
        let likelihood = if is_expected { Likelihood::Likely } else { load::likelihood(&bytes) };
        if likelihood == Likelihood::None && !is_mcp_file {
            return Outcome::Unrelated;
        }
        // Helm charts and Kubernetes manifests quote configs without being ones.
        let holds = |marker: &str| memchr::memmem::find(&bytes, marker.as_bytes()).is_some();
        let is_template =
            !is_expected && Syntax::from_name(name) == Some(Syntax::Yaml) && (holds("{{") || holds("\n---"));
        match Document::parse(name, bytes).map(|document| Source {
            document,
            origin: self.origin,
            client: self.client,
            is_mcp_file,
        }) {
            Ok(source) if is_expected || load::recognises(&source) => Outcome::Parsed(Box::new(source)),
            Ok(_) => Outcome::Unrelated,
            Err(problem) if likelihood == Likelihood::Likely && !is_template => Outcome::Failed(problem),
            Err(_) => Outcome::Skipped("not one valid document, and not named like a config"),
        }
    }
}
