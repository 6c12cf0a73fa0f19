//! Searches a folder for files that may be configs or catalogs, hidden and git-ignored ones included.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::search::{DEPENDENCY_FOLDER, Folder, FoundBundle, LINK_LEAVES, Search, is_version_control};
use toolvet_core::doc::{Problem, Syntax};
use toolvet_core::load::{Origin, file_kinds};
use toolvet_fs::with_slashes;

const SKIPPED_FOLDERS: [&str; 24] = [
    "node_modules",
    "bower_components",
    ".pnpm-store",
    ".yarn",
    "vendor",
    "site-packages",
    ".venv",
    "venv",
    ".tox",
    ".nox",
    "__pycache__",
    ".mypy_cache",
    ".ruff_cache",
    ".pytest_cache",
    "target",
    "dist",
    "build",
    ".next",
    ".nuxt",
    ".svelte-kit",
    ".turbo",
    ".gradle",
    ".terraform",
    "Pods",
];

impl Search<'_> {
    pub(super) fn discover(&mut self, root: &Path, tree: &Path) {
        // Folders come before links to them, so each is searched once and under its own name first.
        let (mut folders, mut links) = (vec![Folder { reached: root.into(), real: tree.into() }], Vec::new());
        let mut searched = FxHashSet::default();
        while let Some(folder) = folders.pop().or_else(|| links.pop()) {
            let client_part = folder
                .reached
                .iter()
                .rev()
                .take(3)
                .position(|name| file_kinds::is_client_folder(&name.to_string_lossy()));
            let client_path: Option<PathBuf> =
                client_part.map(|depth| folder.reached.iter().rev().take(depth + 1).collect());
            if !searched.insert((folder.real.clone(), client_path)) {
                continue;
            }
            let folder_name = with_slashes(&folder.real);
            for (file_name, kind) in self.entries(&folder.reached, &folder.real).into_iter().rev() {
                let name = file_name.to_string_lossy();
                if !kind.is_dir()
                    && let Some(kind) = file_kinds::bundle_at(&format!("{folder_name}/{name}"))
                    && !self.excludes(&folder.reached.join(&file_name), &folder.real.join(&file_name), tree)
                {
                    self.bundles.push(FoundBundle { folder: folder.clone(), main_file: (&file_name).into(), kind });
                    continue;
                }
                if (kind.is_file() && Syntax::from_name(&name).is_none()) || is_version_control(&name) {
                    continue;
                }
                let (reached, place) = (folder.reached.join(&file_name), folder.real.join(&file_name));
                if self.excludes(&reached, &place, tree) {
                    continue;
                }
                // A skill may well be called `build`.
                if SKIPPED_FOLDERS.contains(&&*name) && !kind.is_file() && !holds_bundle(&place) {
                    self.skip(&reached, &place, DEPENDENCY_FOLDER);
                    continue;
                }
                let Some(real) = (if kind.is_symlink() { self.follow(&reached, &place, tree) } else { Some(place) })
                else {
                    continue;
                };
                if kind.is_dir() || (kind.is_symlink() && real.is_dir()) {
                    if kind.is_dir() { &mut folders } else { &mut links }.push(Folder { reached, real });
                } else if Syntax::from_name(&name).is_some() {
                    self.candidates.push(Candidate::new(reached, real, tree, Origin::Found));
                }
            }
        }
    }

    /// The target of a link, if it lies inside the tree. A client would read one that does not.
    fn follow(&mut self, reached: &Path, link: &Path, tree: &Path) -> Option<PathBuf> {
        let cause = match fs::canonicalize(link) {
            Ok(real) if real.starts_with(tree) => return Some(real),
            Ok(_) => "this link leads out of the scanned folder; name its target to scan it, or use --exclude",
            Err(_) => "this link is broken or leads back to itself",
        };
        let path = with_slashes(link);
        let name = path.rsplit('/').next().unwrap_or_default();
        let in_client_folder = link.is_dir() && path.rsplit('/').take(2).any(file_kinds::is_client_folder);
        if file_kinds::config_at(&with_slashes(reached)).or(file_kinds::config_at(&path)).is_some()
            || file_kinds::is_client_folder(name)
            || holds_bundle(link)
            || (in_client_folder && file_kinds::is_client_subfolder(name))
        {
            self.coverage.problems.push(Problem::new(&self.name(reached, link), cause));
        } else if link.is_dir() || Syntax::from_name(name).is_some() {
            self.skip(reached, link, LINK_LEAVES);
        }
        None
    }
}

fn holds_bundle(folder: &Path) -> bool {
    file_kinds::bundles().filter_map(|kind| kind.main_files().next()).any(|name| folder.join(name).exists())
}
