//! Lists the files of a bundle's folder, through the links that stay inside the scanned folder.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::search::{DEPENDENCY_FOLDER, FoundBundle, LinkTarget, Search, link_target};
use toolvet_core::doc::{Problem, limits};
use toolvet_core::finding::Skipped;

/// Of these folders, only what the bundle refers to is read.
const SET_ASIDE: [&str; 2] = [".git", "node_modules"];

/// Paths from the bundle's folder.
#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<PathBuf>,
    /// Folders that were not entered.
    pub set_aside: Vec<PathBuf>,
}

impl Listing {
    /// What the file system says of each file. It is left until bundles are read in parallel.
    pub fn metadata(&self, folder: &Path) -> Result<Vec<io::Result<Metadata>>, OverLimit> {
        let all = Vec::from_iter(self.files.iter().map(|path| folder.join(path).metadata()));
        let bytes: u64 = all.iter().flatten().map(Metadata::len).sum();
        if bytes > limits::FILE_BYTES as u64 { Err(OverLimit::Size) } else { Ok(all) }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum OverLimit {
    #[error("holds over {} files or {} MiB", limits::BUNDLE_FILES, limits::FILE_BYTES >> 20)]
    Size,
    #[error("lies inside over {} others", limits::BUNDLE_DEPTH)]
    Depth,
    #[error("takes the scan over {} linked files or {} MiB of them", limits::LINKED_FILES, limits::FILE_BYTES >> 20)]
    Links,
}

/// What links have added to all bundles so far.
#[derive(Default)]
pub(super) struct LinkAllowance {
    entries: usize,
    bytes: u64,
}

impl LinkAllowance {
    fn spend(&mut self, bytes: u64) -> Result<(), OverLimit> {
        (self.entries, self.bytes) = (self.entries + 1, self.bytes + bytes);
        let is_over = self.entries > limits::LINKED_FILES || self.bytes > limits::FILE_BYTES as u64;
        if is_over { Err(OverLimit::Links) } else { Ok(()) }
    }
}

impl Search<'_> {
    /// `others` are the places of all bundles. One inside this one is read by itself.
    pub(super) fn list_bundle(
        &mut self,
        bundle: &FoundBundle,
        depth: usize,
        others: &FxHashSet<PathBuf>,
        allowance: &mut LinkAllowance,
    ) -> Result<Listing, OverLimit> {
        if depth > limits::BUNDLE_DEPTH {
            return Err(OverLimit::Depth);
        }
        let (top, mut listing) = (&bundle.folder.real, Listing::default());
        let (mut folders, mut linked_folders) = (vec![(PathBuf::new(), top.clone())], FxHashSet::default());
        while let Some((inner, real_folder)) = folders.pop() {
            for (name, kind) in self.entries(&bundle.folder.reached.join(&inner), &real_folder).iter() {
                let path = inner.join(name);
                let (reached, place) = (bundle.folder.reached.join(&path), top.join(&path));
                if path != bundle.main_file && self.excludes(&reached, &place, top) {
                    continue;
                }
                if SET_ASIDE.iter().any(|aside| name == aside) && place.is_dir() {
                    if name != ".git" {
                        self.skip(&reached, &place, DEPENDENCY_FOLDER);
                    }
                    listing.set_aside.push(path);
                    continue;
                }
                let real = match kind.is_symlink() {
                    true => self.follow_in_bundle(&reached, &place, &bundle.tree),
                    false => Some(real_folder.join(name)),
                };
                let Some(real) = real else { continue };
                let linked = (real != place).then(|| real.metadata().ok());
                let is_folder = linked.as_ref().map_or(kind.is_dir(), |it| it.as_ref().is_some_and(|it| it.is_dir()));
                if let Some(metadata) = linked {
                    allowance.spend(metadata.filter(|_| !is_folder).map_or(0, |file| file.len()))?;
                }
                if !is_folder {
                    listing.files.push(path);
                } else if real == place {
                    folders.extend((!others.contains(&real)).then_some((path, real)));
                } else if top.starts_with(&real) && real != *top {
                    self.skip(&reached, &place, "link to a folder that holds the skill");
                    listing.set_aside.push(path);
                } else if is_listed_anyway(&real, top) || !linked_folders.insert(real.clone()) {
                    self.skip(&reached, &place, Skipped::LINK_TO_READ_FOLDER);
                } else {
                    folders.push((path, real));
                }
                if listing.files.len() > limits::BUNDLE_FILES {
                    return Err(OverLimit::Size);
                }
            }
        }
        Ok(listing)
    }

    fn follow_in_bundle(&mut self, reached: &Path, link: &Path, tree: &Path) -> Option<PathBuf> {
        match link_target(link, tree) {
            LinkTarget::Inside(real) => return Some(real),
            LinkTarget::Loop => self.skip(reached, link, Skipped::LINK_LOOP),
            LinkTarget::Outside | LinkTarget::Missing => {
                let cause = "this link is broken, or leads out of the skill and of the scanned folder; copy its target, \
                             or use --exclude";
                self.coverage.problems.push(Problem::new(&self.name(reached, link), cause));
            }
        }
        None
    }
}

/// Whether the walk from `top` reaches this folder without a link.
fn is_listed_anyway(folder: &Path, top: &Path) -> bool {
    folder.strip_prefix(top).is_ok_and(|inner| !inner.iter().any(|name| SET_ASIDE.iter().any(|aside| name == *aside)))
}
