//! Which module of a crate uses which, read from the source text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::common::files_under;

/// From the crate's root, which is the empty path.
pub type ModulePath = Vec<String>;

struct Module {
    /// Every path that it names, from the crate's root.
    uses: Vec<ModulePath>,
    /// What it hands on with `pub use`, or imports where its children can see it.
    imported: BTreeMap<String, ModulePath>,
}

pub struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    pub fn read(source: &Path) -> Self {
        let files =
            files_under(source).into_iter().filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
        let module = |file: std::path::PathBuf| {
            let relative = file.strip_prefix(source).unwrap().with_extension("");
            let mut path: ModulePath = relative.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
            path.pop_if(|name| name == "mod" || name == "lib");
            (path.clone(), Module::parse(&path, &fs::read_to_string(&file).unwrap()))
        };
        Self(files.map(module).collect())
    }

    pub fn of(files: &[(&str, &str)]) -> Self {
        let module = |(path, text): &(&str, &str)| {
            let path: ModulePath = path.split_terminator("::").map(String::from).collect();
            (path.clone(), Module::parse(&path, text))
        };
        Self(files.iter().map(module).collect())
    }

    /// The module that defines what a path names.
    fn definer(&self, path: &[String]) -> &ModulePath {
        let (name, module) = (0..=path.len()).rev().find_map(|end| self.0.get_key_value(&path[..end])).unwrap();
        match path.get(name.len()).and_then(|item| module.imported.get(item)) {
            Some(origin) if origin != path => self.definer(origin),
            _ => name,
        }
    }

    /// Pairs of files or folders of one folder, of which the first uses the second. A folder's `mod.rs` is left out:
    /// it may hold what its files share, and call them.
    pub fn sibling_imports(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut edges = BTreeSet::new();
        for (user, module) in self.0.iter().filter(|(path, _)| path.last().is_none_or(|name| name != "tests")) {
            for used in module.uses.iter().map(|path| self.definer(path)) {
                let shared = user.iter().zip(used).take_while(|(ours, theirs)| ours == theirs).count();
                if shared < user.len() && shared < used.len() {
                    edges.insert((user[..=shared].to_vec(), used[..=shared].to_vec()));
                }
            }
        }
        edges
    }

    /// The imports that lie on a circle.
    pub fn circular_imports(&self) -> Vec<String> {
        let mut edges = self.sibling_imports();
        loop {
            let users: BTreeSet<_> = edges.iter().map(|(user, _)| user.clone()).collect();
            let used: BTreeSet<_> = edges.iter().map(|(_, used)| used.clone()).collect();
            let count = edges.len();
            edges.retain(|(from, to)| used.contains(from) && users.contains(to));
            if edges.len() == count {
                return edges.iter().map(|(from, to)| format!("{} uses {}", from.join("::"), to.join("::"))).collect();
            }
        }
    }
}

impl Module {
    fn parse(own: &[String], text: &str) -> Self {
        static USE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^ *(?:pub\S*(?: \S+\))? )?use ([^;]+);").unwrap());
        static INLINE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[^\w`:](?:crate|super)(?:::\w+)+").unwrap());
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let is_child = |name: &str| code.contains(&format!("mod {name};"));
        let absolute = |written: &str| {
            let mut parts = written.split("::").map(str::trim).filter(|part| *part != "self").peekable();
            let mut path = own.to_vec();
            match *parts.peek()? {
                "crate" => path.clear(),
                first if first != "super" && !is_child(first) => return None,
                _ => {}
            }
            for part in parts.filter(|part| *part != "crate") {
                if part == "super" { drop(path.pop()) } else { path.push(part.split(" as ").next()?.into()) }
            }
            Some(path)
        };
        let declared = USE.captures_iter(code).flat_map(|found| flatten(&found[1]));
        let mut uses: Vec<ModulePath> = declared.filter_map(|path| absolute(&path)).collect();
        let imported = uses.iter().filter_map(|path| Some((path.last()?.clone(), path.clone()))).collect();
        uses.extend(INLINE.find_iter(&USE.replace_all(code, "")).filter_map(|found| absolute(&found.as_str()[1..])));
        Self { uses, imported }
    }
}

/// The paths of a `use` tree.
fn flatten(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths) = (vec![String::new()], Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).trim();
        let path = format!("{}{name}", prefixes.last().unwrap());
        if piece.ends_with('{') {
            prefixes.push(path);
        } else if !name.is_empty() {
            paths.push(path);
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}
