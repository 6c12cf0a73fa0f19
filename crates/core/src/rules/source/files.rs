//! The files that are analysed together, and which of them an import names.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::tree::{Node, Tree};
use super::{parse, table};
use crate::load::Language;

/// A larger file is a bundle of packages. It is analysed by itself, and not for the files that import it.
const MAX_IMPORTED_BYTES: usize = 256 << 10;
const MAX_KEPT_BYTES: usize = 512 << 10;
const MAX_NAMESAKES: usize = 64;

pub struct CodeFile<'t> {
    pub name: &'t str,
    pub text: &'t str,
    pub language: Option<Language>,
}

pub struct CodeFiles<'t> {
    pub all: Vec<CodeFile<'t>>,
    /// What places call the first of them.
    pub first_index: usize,
    /// Where each block starts, if there is one file and that was joined from several.
    pub blocks: &'t [usize],
    /// Only those that [`Self::kept_tree`] or an import has asked for.
    trees: Vec<OnceLock<Option<Tree>>>,
    is_small: bool,
    /// By the last part of a module's path.
    by_name: FxHashMap<&'t str, Vec<usize>>,
    by_path: FxHashMap<(&'t str, bool), usize>,
}

impl<'t> CodeFile<'t> {
    pub fn is_python(&self) -> bool {
        self.language == Some(Language::Python)
    }

    fn module_path(&self) -> &'t str {
        let stem = without_ending(self.name);
        stem.strip_suffix("/__init__").or(stem.strip_suffix("/index")).unwrap_or(stem)
    }
}

impl<'t> CodeFiles<'t> {
    pub fn new(all: Vec<CodeFile<'t>>) -> Self {
        let (mut by_name, mut by_path) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (index, file) in all.iter().enumerate().filter(|(_, file)| file.language.is_some()) {
            by_name.entry(file.module_path().rsplit('/').next().unwrap_or_default()).or_default().push(index);
            by_path.insert((file.module_path(), file.is_python()), index);
            by_path.insert((without_ending(file.name), file.is_python()), index);
        }
        let code = all.iter().filter(|file| file.language.is_some());
        let is_small = code.map(|file| file.text.len()).sum::<usize>() <= MAX_KEPT_BYTES;
        let trees = all.iter().map(|_| OnceLock::new()).collect();
        Self { is_small, trees, all, first_index: 0, blocks: &[], by_name, by_path }
    }

    /// A script may be imported later, or read again. Its tree is kept for that, unless all would take much memory.
    pub(super) fn kept_tree(&self, index: usize) -> Option<&Tree> {
        if self.is_small { self.tree(index) } else { self.trees[index].get()?.as_ref() }
    }

    pub(super) fn root(&self, index: usize) -> Option<Node<'_>> {
        self.tree(index).map(Tree::root)
    }

    fn tree(&self, index: usize) -> Option<&Tree> {
        let file = Some(&self.all[index]).filter(|file| file.text.len() <= MAX_IMPORTED_BYTES)?;
        self.trees[index]
            .get_or_init(|| parse::with_tree(file.text, file.language, self.blocks, |tree| tree).ok())
            .as_ref()
    }

    /// The file that `importer` means by `module`.
    pub(super) fn resolve(&self, importer: usize, module: &str) -> Option<usize> {
        let (file, name) = (&self.all[importer], module.trim_start_matches('.'));
        let relative = |path: &str| self.by_path.get(&(beside(file.name, path).as_str(), file.is_python())).copied();
        if !file.is_python() {
            return module.starts_with('.').then(|| relative(without_ending(module)))?;
        }
        let path = name.replace('.', "/");
        if let Some(levels_up) = (module.len() - name.len()).checked_sub(1) {
            return relative(&("../".repeat(levels_up) + &path));
        }
        if table::is_known_module(name.split('.').next()?) {
            return None;
        }
        // Which folders Python searches is decided elsewhere, so the nearest file of that name is taken.
        let namesakes = self.by_name.get(path.rsplit('/').next()?)?.iter().take(MAX_NAMESAKES).copied();
        let fits = |index: &usize| {
            let rest = self.all[*index].module_path().strip_suffix(&path);
            *index != importer
                && self.all[*index].is_python()
                && rest.is_some_and(|it| it.is_empty() || it.ends_with('/'))
        };
        let shared =
            |index: &usize| self.all[*index].name.bytes().zip(file.name.bytes()).take_while(|(a, b)| a == b).count();
        relative(&path).filter(|index| *index != importer).or_else(|| namesakes.filter(fits).max_by_key(shared))
    }
}

fn without_ending(path: &str) -> &str {
    path.rsplit_once('.').filter(|_| Language::of(path, b"").is_some()).map_or(path, |(stem, _)| stem)
}

/// A path from the folder of `file`.
fn beside(file: &str, path: &str) -> String {
    let mut segments: Vec<&str> = file.split('/').collect();
    segments.pop();
    for segment in path.split('/').filter(|segment| !matches!(*segment, "" | ".")) {
        match segment {
            ".." => segments.truncate(segments.len().saturating_sub(1)),
            _ => segments.push(segment),
        }
    }
    segments.join("/")
}
