//! What a bundle's files refer to in the folders that were set aside: paths that they name, and modules that they import.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::node_modules;
use toolvet_core::load::Language;
use toolvet_fs::with_slashes;

/// How many words of one bundle are looked up in the file system.
const MAX_LOOKUPS: usize = 200_000;
/// Commands that run a program of `node_modules/.bin`.
const RUNNERS: [&str; 6] = ["npx", "bunx", "npm", "pnpm", "pnpx", "yarn"];

/// These name every installed package, and run none.
const LOCK_FILES: [&str; 5] = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];
/// What a folder holds beside anything that could run or be read as instructions.
const NOT_RUN: [&str; 6] = ["/node_modules", "/.git/objects", ".d.ts", ".d.mts", ".d.cts", ".map"];

pub(super) struct Reference {
    /// From the bundle's folder.
    pub path: PathBuf,
    /// Whether the bundle gives this file's path. Otherwise it is imported, or lies in a folder whose path is given.
    pub is_named: bool,
}

pub(super) struct References<'b> {
    top: &'b Path,
    set_aside: &'b [PathBuf],
    named: VecDeque<PathBuf>,
    implied: VecDeque<PathBuf>,
    tried: FxHashSet<PathBuf>,
}

impl<'b> References<'b> {
    pub fn new(top: &'b Path, set_aside: &'b [PathBuf]) -> Self {
        Self { top, set_aside, named: VecDeque::new(), implied: VecDeque::new(), tried: FxHashSet::default() }
    }

    /// The named ones come first, so that no limit on the others keeps them from being read.
    pub fn pop(&mut self) -> Option<Reference> {
        let named = self.named.pop_front().map(|path| Reference { path, is_named: true });
        named.or_else(|| Some(Reference { path: self.implied.pop_front()?, is_named: false }))
    }

    pub fn add_folder_entries(&mut self, entries: impl Iterator<Item = PathBuf>) {
        let may_run = |path: &PathBuf| {
            let path = format!("/{}", with_slashes(path));
            !NOT_RUN.iter().any(|ending| path.ends_with(ending))
        };
        self.implied.extend(entries.filter(may_run));
    }

    /// Adds what the file at `path` refers to. Only the bundle's own files, and those that they name, can name more.
    pub fn collect(&mut self, path: &Path, text: &str, may_name: bool) {
        if self.set_aside.is_empty() {
            return;
        }
        if may_name && !LOCK_FILES.iter().any(|name| path.ends_with(name)) {
            for aside in self.set_aside {
                self.collect_paths(aside, path, text);
            }
        }
        if Language::of(&path.to_string_lossy(), text.as_bytes()).is_some_and(|it| it != Language::Python) {
            self.implied.extend(node_modules::imported_files(self.top, path, text));
        }
    }

    /// A path may be put together from parts, as in `cd node_modules && sh x/run.sh`. So in a file that names the
    /// folder, every word with a slash is tried inside it, and so is every other word on a line that names it.
    fn collect_paths(&mut self, aside: &Path, file: &Path, text: &str) {
        let name = aside.file_name().unwrap_or_default().to_string_lossy();
        let names_it = |word: &str| word.split(['/', '\\']).any(|segment| segment == name);
        let is_named = text.contains(&*name) && words(text).any(names_it);
        let own_folder = file.parent().filter(|folder| folder.starts_with(aside));
        // Many a word of a sentence is also the name of a package.
        let is_prose = file.extension().is_some_and(|ending| ending == "md");
        for line in text.lines() {
            if name == "node_modules" && RUNNERS.iter().any(|runner| line.contains(runner)) {
                let after_runner = words(line).skip_while(|word| !RUNNERS.contains(word));
                after_runner.for_each(|word| self.add(&aside.join(".bin"), word, false));
            }
            let is_named_here = is_named && words(line).any(names_it) && (!is_prose || line.contains("cd "));
            for word in words(line) {
                if names_it(word) {
                    let word = word.replace('\\', "/");
                    let inner = word.split('/').skip_while(|segment| *segment != name).skip(1);
                    self.add(aside, &inner.collect::<Vec<_>>().join("/"), true);
                } else if is_named_here || (is_named && word.contains('/')) {
                    self.add(aside, word, true);
                }
                // A script that was set aside names the files beside it without the folder.
                if let Some(folder) = own_folder.filter(|_| word.contains(['/', '.'])) {
                    self.add(folder, word, true);
                }
            }
        }
    }

    /// Whether some words were not looked up.
    pub fn is_cut_short(&self) -> bool {
        self.tried.len() == MAX_LOOKUPS
    }

    fn add(&mut self, folder: &Path, word: &str, is_named: bool) {
        let Some(path) = node_modules::resolved(folder, word.trim_start_matches('/')) else { return };
        let is_set_aside = self.set_aside.iter().any(|aside| path.starts_with(aside) && path != *aside);
        if !is_set_aside || path == folder || self.tried.len() == MAX_LOOKUPS || !self.tried.insert(path.clone()) {
            return;
        }
        match self.top.join(&path).metadata() {
            Ok(found) if found.is_file() && is_named => self.named.push_back(path),
            Ok(found) if found.is_file() => self.implied.push_back(node_modules::without_links(self.top, path)),
            Ok(_) => self.implied.push_back(path),
            Err(_) => {}
        }
    }
}

/// The runs of characters that a path may have. Of one that a wildcard or a variable cuts short, its folder is given.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let ends_word = |c: char| !c.is_alphanumeric() && !"/\\._-@+~".contains(c);
    let words = text.split_inclusive(ends_word).map(move |piece| {
        let word = piece.trim_end_matches(ends_word);
        let folder = word.rsplit_once(['/', '\\']).filter(|_| piece.ends_with(['*', '?', '[', '$', '{', '%']));
        folder.map_or(word.trim_end_matches('.'), |(folder, _)| folder)
    });
    words.filter(|word| !word.is_empty())
}
