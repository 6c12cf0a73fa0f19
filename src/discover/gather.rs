//! From the paths on a command line to parsed files.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use globset::GlobSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::candidate::{Candidate, Outcome, STANDARD_INPUT};
use super::locations::is_home;
use super::search::{AgentFile, Folder, LinkTarget, Place, Search, link_target};
use super::working_folder;
use toolvet_core::doc::{Node, Problem};
use toolvet_core::finding::Skipped;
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
    pub excluded_by_policy: GlobSet,
}

pub fn gather(inputs: &Inputs) -> Gathered {
    let mut search = Search::new(working_folder(), &inputs.excluded);
    (search.excluded_by_policy, search.includes_home) = (Some(&inputs.excluded_by_policy), inputs.user);
    inputs.paths.iter().for_each(|path| search.add(path, None));
    for kind in FILE_KINDS {
        let locations = kind.user.iter().filter(|_| inputs.user).chain(kind.system.iter().filter(|_| inputs.system));
        for location in locations {
            search.at_location(location).iter().for_each(|path| search.add(path, Some(kind)));
        }
    }

    let mut gathered = Gathered::default();
    let mut taken = Taken::default();
    search.read_candidates(&mut taken, &mut gathered);
    inputs.code.iter().for_each(|folder| search.code(folder, &mut gathered));
    search.read_bundles(&mut gathered);
    // In rounds, since a plugin names hooks, a hook names a script, and that names another.
    while !search.unfollowed.is_empty() || !search.agent_files.is_empty() {
        search.read_agent_files(&mut gathered);
        search.follow_references(&mut gathered);
        search.read_candidates(&mut taken, &mut gathered);
        search.read_agent_files(&mut gathered);
    }
    search.finish(gathered)
}

/// For each config that was read, its place among the parsed files, unless it failed.
type Taken = FxHashMap<PathBuf, Option<usize>>;

impl Search<'_> {
    /// In rounds, since a config may point to others.
    fn read_candidates(&mut self, taken: &mut Taken, gathered: &mut Gathered) {
        while !self.candidates.is_empty() {
            let mut batch = std::mem::take(&mut self.candidates);
            batch.sort_by_cached_key(Candidate::rank);
            batch.dedup_by(|next, kept| {
                let is_same = next.real == kept.real;
                if is_same {
                    kept.merge(next);
                }
                is_same
            });
            batch.retain(|file| {
                let Some(place) = taken.get(&file.real) else { return true };
                if let Some(parsed) =
                    place.filter(|_| file.origin == Origin::Pointed).map(|at| &mut gathered.parsed[at])
                {
                    (parsed.origin, parsed.is_mcp_file) = (Origin::Pointed, true);
                }
                // A file of unknown name that a plugin turns out to take its hooks from.
                if let Some(at) = place.filter(|at| file.root.is_some() && gathered.parsed[*at].kind.is_none()) {
                    gathered.parsed[at].kind = file.kind;
                    self.unfollowed.push((at, self.place_of(file)));
                }
                false
            });
            let outcomes: Vec<Outcome> =
                batch.par_iter().map(|file| file.open(&self.name(&file.reached, &file.real))).collect();
            for (file, outcome) in batch.into_iter().zip(outcomes) {
                match outcome {
                    Outcome::Unrelated => continue,
                    Outcome::Skipped(reason) => self.skip(&file.reached, &file.real, reason),
                    Outcome::Failed(problem) => {
                        taken.insert(file.real.clone(), None);
                        self.coverage.problems.push(problem);
                    }
                    Outcome::Parsed(parsed) => {
                        taken.insert(file.real.clone(), Some(gathered.parsed.len()));
                        self.add_pointed(&parsed, &file);
                        self.add_projects(&parsed, &file);
                        self.unfollowed.push((gathered.parsed.len(), self.place_of(&file)));
                        gathered.parsed.push(*parsed);
                    }
                }
                gathered.files.push(file.real);
            }
        }
    }

    fn place_of(&self, file: &Candidate) -> Place {
        let (reached, real) = (file.reached.clone(), file.real.clone());
        let place = match file.origin {
            Origin::Named => Place::of_named(reached, real, &self.here, file.kind),
            _ => Place::new(reached, real, &file.tree, file.kind),
        };
        Place { root: file.root.clone().unwrap_or(place.root), ..place }
    }

    /// `kind` is given for a path from the table's locations outside a project.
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
        if let Some((kind, part)) = kind.and_then(|kind| Some((kind, kind.part?))).filter(|_| real.is_dir()) {
            let place = Place::of_named(path.into(), real.clone(), &real, Some(kind));
            return self.add_folder(&place, part);
        }
        if real.is_dir() {
            return self.discover(Folder { reached: path.into(), real: real.clone() }, &real);
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let by_name = || file_kinds::bundles().find(|kind| kind.is_main_file(&name));
        let as_reached = || file_kinds::bundle_at(&with_slashes(&self.here.join(path)));
        let by_location = kind.filter(|kind| !kind.is_structured());
        match file_kinds::bundle_at(&with_slashes(&real)).or_else(as_reached).or_else(by_name).or(by_location) {
            Some(kind) if kind.takes_folder() => return self.add_bundle(path, kind),
            Some(kind) => {
                let place = Place::of_named(path.into(), real, &self.here, Some(kind));
                return self.agent_files.push(AgentFile { place, kind, is_pinned: true });
            }
            None => {}
        }
        let tree = if real.starts_with(&self.here) { self.here.clone() } else { plugin_root(&real).into() };
        let file = Candidate::new(path.into(), real, &tree, Origin::Named);
        self.candidates.push(Candidate { kind: kind.or(file.kind), is_users: kind.is_some(), ..file });
    }

    /// Only what the client reads in each project. A project may be the home folder, which is too large to search.
    fn add_projects(&mut self, parsed: &ParsedFile, from: &Candidate) {
        let Some((key, locations)) = from.kind.and_then(|kind| kind.projects).filter(|_| from.is_users) else { return };
        for (project, _) in parsed.document.root().all(&[key]).flat_map(Node::members) {
            // Opening a network share would open a socket.
            let is_local =
                Path::new(project.text()).is_absolute() && !project.text().replace('\\', "/").starts_with("//");
            let Some(tree) = is_local.then(|| fs::canonicalize(project.text()).ok()).flatten() else { continue };
            for path in
                locations.iter().flat_map(|location| self.below(vec![tree.clone()], location)).collect::<Vec<_>>()
            {
                self.add_from_project(path, &tree);
            }
        }
    }

    /// A project may be a stranger's, so its links must stay inside it.
    fn add_from_project(&mut self, reached: PathBuf, tree: &Path) {
        match link_target(&reached, tree) {
            _ if self.excludes(&reached, &reached, tree) => {}
            _ if is_home(tree) => self.add(&reached, None),
            LinkTarget::Inside(real) if real.is_dir() => self.discover(Folder { reached, real }, tree),
            LinkTarget::Inside(real) => match file_kinds::bundle_at(&with_slashes(&reached)) {
                Some(kind) => self.add_agent_file(reached, &real, tree, kind),
                None => self.candidates.push(Candidate::new(reached, real, tree, Origin::Found)),
            },
            LinkTarget::Loop => self.skip(&reached, &reached, Skipped::LINK_LOOP),
            LinkTarget::Outside | LinkTarget::Missing => {
                let cause =
                    "this link is broken or leads out of its project; name its target to scan it, or use --exclude";
                self.coverage.problems.push(Problem::new(&self.name(&reached, &reached), cause));
            }
        }
    }

    fn add_pointed(&mut self, parsed: &ParsedFile, from: &Candidate) {
        for pointer in load::pointers(parsed) {
            let path = pointer.text().split_once("PLUGIN_ROOT}/").filter(|(start, _)| start.starts_with("${"));
            let path = path.map_or(pointer.text(), |(_, from_root)| from_root);
            let reached: PathBuf =
                plugin_root(&from.reached).join(path).components().filter(|part| *part != Component::CurDir).collect();
            let cause = match fs::canonicalize(&reached) {
                _ if self.excludes(&reached, &self.here.join(&reached), &from.tree) => continue,
                _ if path.contains("://") || path.ends_with(".mcpb") || path.ends_with(".dxt") => {
                    "it points to a bundle; unpack that and scan its manifest.json"
                }
                Ok(real) if real.starts_with(&from.tree) => {
                    self.candidates.push(Candidate::new(reached, real, &from.tree, Origin::Pointed));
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

/// The folder that a manifest's paths start from: its own, or the one that holds `.claude-plugin` or its like.
fn plugin_root(manifest: &Path) -> &Path {
    let folder = manifest.parent().unwrap_or(Path::new(""));
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let levels = match folder.ends_with(".github/plugin") {
        true => 2,
        false => usize::from(name.starts_with('.') && name.ends_with("plugin")),
    };
    folder.ancestors().nth(levels).unwrap_or(folder)
}
