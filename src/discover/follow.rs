//! Follows what agent files name: scripts, imports and the parts of plugins. Nothing outside the scan is opened.

use std::fs;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::locations::home;
use super::search::{AgentFile, LinkTarget, Place, Search, is_version_control, link_target};
use super::walk::SKIPPED_FOLDERS;
use toolvet_core::doc::{Problem, limits};
use toolvet_core::load::file_kinds::{self, Part};
use toolvet_core::load::{self, FollowOutcome, Followed, Gathered, Origin, Reference, Start, Target, path_pattern};
use toolvet_fs::with_slashes;

/// What lies in these, or is called so, differs between checkouts.
const UNPINNED: [&str; 5] = ["node_modules", ".venv", "venv", "site-packages", ".env"];

impl Search<'_> {
    pub(super) fn follow_references(&mut self, gathered: &mut Gathered) {
        let files = std::mem::take(&mut self.unfollowed);
        let named: Vec<_> = files.par_iter().map(|(at, _)| load::references(&gathered.parsed[*at])).collect();
        // Many files of one plugin name the same folder.
        let mut searched = FxHashSet::default();
        for ((at, place), references) in files.iter().zip(named) {
            let mut followed = Vec::new();
            for reference in references {
                let is_new = matches!(reference.target, Target::Script { .. } | Target::Import)
                    || searched.insert((place.root.join(&reference.plugin), reference.written.clone()));
                let outcomes = if is_new { self.follow_reference(&reference, place) } else { Vec::new() };
                followed.extend(outcomes.into_iter().map(|outcome| Followed { reference: reference.clone(), outcome }));
            }
            gathered.parsed[*at].followed = followed;
        }
    }

    fn follow_reference(&mut self, reference: &Reference, from: &Place) -> Vec<FollowOutcome> {
        let root = without_dots(&from.root.join(&reference.plugin));
        let home = self.includes_home.then(home).flatten().filter(|home| from.real.starts_with(home));
        let tree = home.as_ref().filter(|_| reference.start == Start::Home).unwrap_or(&from.tree);
        let own_folder = from.real.parent().unwrap_or(&from.root);
        let starts: Vec<&Path> = match reference.start {
            Start::Itself => return Vec::from_iter(self.add_target(reference, from.clone(), from)),
            Start::Root | Start::Nowhere => vec![&root],
            Start::Nearby | Start::Variable => vec![&root, own_folder, &from.tree],
            Start::Home => Vec::from_iter(home.as_deref()),
        };
        // An address is no path, and opening a network share would open a socket.
        let paths = reference.paths.iter().filter(|path| !path.contains("://") && !path.starts_with("//"));
        let mut places: Vec<PathBuf> =
            paths.flat_map(|path| starts.iter().map(move |start| without_dots(&start.join(path)))).collect();
        let mut seen = FxHashSet::default();
        places.retain(|place| seen.insert(place.clone()));
        let mut leaves = places.iter().all(|place| !place.starts_with(tree));
        // The first place is where the client looks, and the others are guesses.
        let is_meant_outside = places.first().is_some_and(|place| !place.starts_with(tree));
        let (mut outcomes, mut exists) = (Vec::new(), false);
        for place in places.into_iter().filter(|place| place.starts_with(tree)) {
            let (fixed, pattern) = split_glob(&place);
            match link_target(&fixed, tree) {
                LinkTarget::Inside(real) => {
                    let target = Place { reached: from.way_to(&fixed), real, root: root.clone(), tree: tree.clone() };
                    let is_script = matches!(reference.target, Target::Script { .. });
                    exists |= !is_script || !target.real.is_dir();
                    match (reference.target, pattern) {
                        (Target::Files(part), Some(pattern)) => self.add_matching(&target, part, &[&pattern]),
                        (Target::Files(part), None) if target.real.is_dir() => self.add_folder(&target, part),
                        (_, None) if target.real.is_file() => outcomes.extend(self.add_target(reference, target, from)),
                        _ => {}
                    }
                }
                LinkTarget::Outside => leaves = true,
                LinkTarget::Missing | LinkTarget::Loop => {}
            }
        }
        if leaves && matches!(reference.target, Target::Files(_)) {
            self.report_outside(reference, from, &root);
        }
        let gap = if leaves || is_meant_outside { FollowOutcome::Outside } else { FollowOutcome::Missing };
        outcomes.extend((!exists).then_some(gap));
        outcomes
    }

    /// A client would load it from there, so the scan has a gap. The user's own folder is no part of a project.
    fn report_outside(&mut self, reference: &Reference, from: &Place, root: &Path) {
        let path = if root.starts_with(&from.tree) { &reference.written } else { &reference.plugin };
        let cause = format!("`{path}` leads out of the scanned folder; scan a folder that holds both");
        let problem = Problem::new(&self.name(&from.reached, &from.real), cause);
        let list =
            if reference.start == Start::Root { &mut self.coverage.problems } else { &mut self.coverage.warnings };
        if list.last() != Some(&problem) {
            list.push(problem);
        }
    }

    /// `None` if it is excluded.
    fn add_target(&mut self, reference: &Reference, place: Place, from: &Place) -> Option<FollowOutcome> {
        let inner = place.real.strip_prefix(&place.tree).unwrap_or(&place.real);
        let is_pinned = !inner.iter().any(|name| UNPINNED.iter().any(|unpinned| name == *unpinned));
        let path = with_slashes(place.real.strip_prefix(&from.root).unwrap_or(inner));
        let outcome = FollowOutcome::Read { name: self.text_name(&place), path, is_pinned };
        self.add_part(place, reference.target.part(), is_pinned).then_some(outcome)
    }

    fn add_part(&mut self, place: Place, part: Part, is_pinned: bool) -> bool {
        // The search of the scanned folder stops at an excluded one, but a path leads straight into it.
        let depth = place.real.strip_prefix(&place.tree).map_or(1, |inner| inner.components().count());
        let mut ways = place.reached.ancestors().zip(place.real.ancestors()).take(depth);
        if ways.any(|(reached, real)| self.excludes(reached, real, &place.tree)) {
            return false;
        }
        match file_kinds::for_part(part, &with_slashes(&place.real)) {
            Some(kind) if kind.is_structured() => {
                let file = Candidate::new(place.reached, place.real, &place.tree, Origin::Found);
                self.candidates.push(Candidate { kind: Some(kind), root: Some(place.root), ..file });
            }
            Some(kind) => self.agent_files.push(AgentFile { place, kind, is_pinned }),
            None => {}
        }
        true
    }

    pub(super) fn add_folder(&mut self, folder: &Place, part: Part) {
        self.add_matching(folder, part, part.patterns());
    }

    fn add_matching(&mut self, top: &Place, part: Part, patterns: &[&str]) {
        let (mut folders, mut seen, mut count) = (vec![top.clone()], FxHashSet::default(), 0);
        while let Some(folder) = folders.pop() {
            if !seen.insert(folder.real.clone()) {
                continue;
            }
            for (name, kind) in self.entries(&folder.reached, &folder.real).iter() {
                let (reached, entry) = (folder.reached.join(name), folder.real.join(name));
                let name = name.to_string_lossy();
                let is_match = patterns.iter().any(|pattern| path_pattern::ends_with(&with_slashes(&reached), pattern));
                // A shell finds the programs of a folder, and not those of the folders in it.
                let is_folder = kind.is_dir() || (kind.is_symlink() && entry.is_dir());
                let is_entered = is_folder
                    && part != Part::Programs
                    && !is_version_control(&name)
                    && (!SKIPPED_FOLDERS.contains(&&*name) || patterns == part.patterns());
                let is_wanted = is_entered || (is_match && !is_folder);
                let real = match (is_wanted, kind.is_symlink()) {
                    (false, _) => None,
                    (true, false) => Some(entry),
                    (true, true) => self.target_of(&reached, &entry, &top.tree),
                };
                let Some(real) = real else { continue };
                let place = Place { reached, real, ..folder.clone() };
                if is_entered {
                    folders.push(place);
                } else {
                    count += usize::from(self.add_part(place, part, true));
                }
            }
            if count > limits::BUNDLE_FILES {
                let cause = format!("over {} agent files are named here; use --exclude", limits::BUNDLE_FILES);
                return self.coverage.problems.push(Problem::new(&self.name(&top.reached, &top.real), cause));
            }
        }
    }
}

impl Place {
    /// A path to `target` that starts as the one to this file does, so that reports show the two alike.
    fn way_to(&self, target: &Path) -> PathBuf {
        let is_tree = |folder: &&Path| fs::canonicalize(folder).is_ok_and(|real| real == self.tree);
        let depth = self.real.strip_prefix(&self.tree).map_or(0, |inner| inner.components().count());
        let way = self.reached.ancestors().nth(depth).into_iter().chain(self.reached.ancestors()).find(is_tree);
        way.zip(target.strip_prefix(&self.tree).ok()).map_or(target.into(), |(tree, inner)| tree.join(inner))
    }
}

pub(super) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            Component::CurDir => {}
            other => plain.push(other),
        }
    }
    plain
}

/// The folder before the first wildcard, and the pattern from there on.
fn split_glob(path: &Path) -> (PathBuf, Option<String>) {
    let is_fixed = |part: &Component| !part.as_os_str().to_string_lossy().contains('*');
    let rest: PathBuf = path.components().skip_while(is_fixed).collect();
    let pattern = with_slashes(&rest).trim_start_matches("**/").to_owned();
    let pattern = pattern.strip_suffix("**").map_or(pattern.clone(), |start| format!("{start}*"));
    (path.components().take_while(is_fixed).collect(), Some(pattern).filter(|pattern| !pattern.is_empty()))
}
