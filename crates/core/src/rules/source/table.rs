//! Looks calls up in `rules/flow/calls.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use toolvet_rules::CALLS;
use toolvet_rules::flow::{CallEffect, Functions, SourceKind};

/// By a function's name, the modules that have one, and what it means there.
type Index<T> = FxHashMap<&'static str, Vec<(&'static str, T)>>;

static EFFECTS: LazyLock<Index<CallEffect>> = LazyLock::new(|| index(&CALLS.effects));
static SOURCES: LazyLock<Index<SourceKind>> = LazyLock::new(|| index(&CALLS.sources));

fn index<T: Copy>(table: &'static BTreeMap<T, Functions>) -> Index<T> {
    let mut index = Index::default();
    for (meaning, modules) in table {
        for (module, names) in modules {
            names.iter().for_each(|name| index.entry(name).or_default().push((module, *meaning)));
        }
    }
    index
}

/// `method` is the name of a call that has a receiver.
fn find<T: Copy>(index: &Index<T>, path: &str, method: Option<&str>) -> Option<T> {
    let dot = path.bytes().rposition(|byte| byte == b'.');
    let (module, name) = dot.map_or(("global", path), |dot| (&path[..dot], &path[dot + 1..]));
    let listed = |module: &str, name: &str| Some(index.get(name)?.iter().rfind(|(own, _)| *own == module)?.1);
    listed(module, name).or_else(|| listed("any", method.or(dot.map(|_| name))?))
}

pub(super) fn effect(path: &str, method: Option<&str>) -> Option<CallEffect> {
    find(&EFFECTS, path, method)
}

pub(super) fn source(path: &str, method: Option<&str>) -> Option<SourceKind> {
    find(&SOURCES, path, method)
}

/// Whether a module of this name is the standard or well-known one, whatever files lie around.
pub(super) fn is_known_module(name: &str) -> bool {
    static KNOWN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        EFFECTS.values().flatten().map(|(module, _)| *module).chain(["json", "pathlib", "urllib"]).collect()
    });
    KNOWN.contains(name)
}

pub(super) fn known_path(name: &str) -> Option<&'static str> {
    static PATHS: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| CALLS.paths.iter().map(|(name, path)| (name.as_str(), path.as_str())).collect());
    PATHS.get(name).copied()
}
