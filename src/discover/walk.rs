//! Searches a folder for files that may be configs or catalogs, hidden and git-ignored ones included.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::search::{
    DEPENDENCY_FOLDER, Folder, FoundBundle, LINK_LEAVES, LinkTarget, Search, is_version_control, link_target,
};
use toolvet_core::doc::{Problem, Syntax};
use toolvet_core::finding::Skipped;
use toolvet_core::load::{self, Origin, file_kinds};
use toolvet_fs::with_slashes;

pub(super) const SKIPPED_FOLDERS: [&str; 24] = [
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
    /// Links must stay in `tree`, which is `root` or holds it.
    pub(super) fn discover(&mut self, root: Folder, tree: &Path) {
        self.list_ahead(&root, tree);
        // Folders come before links to them, so each is searched once and under its own name first.
        let (mut folders, mut links) = (vec![root], Vec::new());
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
            // Through a link, a folder may have another name, and that is the one which a client goes by.
            let reached_name =
                Some(with_slashes(&folder.reached)).filter(|name| !folder_name.ends_with(name.trim_start_matches('.')));
            for (file_name, kind) in self.entries(&folder.reached, &folder.real).iter().rev() {
                let name = file_name.to_string_lossy();
                let (reached, place) = (|| folder.reached.join(file_name), || folder.real.join(file_name));
                let bundle = file_kinds::bundle_at(&format!("{folder_name}/{name}"))
                    .or_else(|| file_kinds::bundle_at(&format!("{}/{name}", reached_name.as_ref()?)));
                if let Some(bundle) = bundle.filter(|_| !kind.is_dir()) {
                    if kind.is_symlink() && matches!(link_target(&place(), tree), LinkTarget::Loop) {
                        self.skip(&reached(), &place(), Skipped::LINK_LOOP);
                    } else if !bundle.takes_folder() {
                        self.add_agent_file(reached(), &place(), tree, bundle);
                    } else if !self.excludes(&reached(), &place(), tree) {
                        let (folder, main_file) = (folder.clone(), file_name.into());
                        self.bundles.push(FoundBundle { folder, main_file, kind: bundle, tree: tree.into() });
                    }
                    continue;
                }
                let is_config = Syntax::from_name(&name).is_some()
                    || (load::has_other_syntax(&name) && file_kinds::config_at(&with_slashes(&reached())).is_some());
                if (kind.is_file() && !is_config) || is_version_control(&name) {
                    continue;
                }
                let (reached, place) = (reached(), place());
                if self.excludes(&reached, &place, tree) {
                    continue;
                }
                // A skill, or a group of them, may well be called `build`.
                let is_skill_group =
                    matches!(&*name, "build" | "dist" | "target" | "vendor") && folder.reached.ends_with("skills");
                if SKIPPED_FOLDERS.contains(&&*name) && !kind.is_file() && !is_skill_group && !holds_bundle(&place) {
                    self.skip(&reached, &place, DEPENDENCY_FOLDER);
                    continue;
                }
                let Some(real) = (if kind.is_symlink() { self.follow(&reached, &place, tree) } else { Some(place) })
                else {
                    continue;
                };
                if kind.is_dir() || (kind.is_symlink() && real.is_dir()) {
                    if kind.is_dir() { &mut folders } else { &mut links }.push(Folder { reached, real });
                } else if is_config {
                    self.candidates.push(Candidate::new(reached, real, tree, Origin::Found));
                }
            }
        }
    }

    /// The search goes through the folders in order, since the first way to a file decides its name.
    fn list_ahead(&mut self, root: &Folder, tree: &Path) {
        let mut listings = std::mem::take(&mut self.listings);
        listings.add_tree(&root.real, |folder| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let reached = root.reached.join(folder.strip_prefix(&root.real).unwrap_or(folder));
            !is_version_control(&name)
                && !SKIPPED_FOLDERS.contains(&&*name)
                && self.why_excluded(&reached, folder, tree).is_none()
        });
        self.listings = listings;
    }

    /// The target of a link, if it lies inside the tree. A client would read one that does not.
    fn follow(&mut self, reached: &Path, link: &Path, tree: &Path) -> Option<PathBuf> {
        let cause = match link_target(link, tree) {
            LinkTarget::Inside(real) => return Some(real),
            LinkTarget::Loop => {
                self.skip(reached, link, Skipped::LINK_LOOP);
                return None;
            }
            LinkTarget::Outside => {
                "this link leads out of the scanned folder; name its target to scan it, or use --exclude"
            }
            LinkTarget::Missing => "this link is broken",
        };
        let path = with_slashes(link);
        let name = path.rsplit('/').next().unwrap_or_default();
        let in_client_folder = link.is_dir() && path.rsplit('/').take(2).any(file_kinds::is_client_folder);
        if load::is_dotenv(name) {
            // People keep the real one elsewhere on purpose.
            self.skip(reached, link, LINK_LEAVES);
        } else if file_kinds::config_at(&with_slashes(reached)).or(file_kinds::config_at(&path)).is_some()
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
