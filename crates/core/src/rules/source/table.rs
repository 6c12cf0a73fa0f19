//! Looks calls up in `rules/flow/calls.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use toolvet_rules::CALLS;
use toolvet_rules::flow::{CallEffect, Functions, SourceKind};

type Index<T> = FxHashMap<(&'static str, &'static str), T>;

static EFFECTS: LazyLock<Index<CallEffect>> = LazyLock::new(|| index(&CALLS.effects));
static SOURCES: LazyLock<Index<SourceKind>> = LazyLock::new(|| index(&CALLS.sources));

fn index<T: Copy>(table: &'static BTreeMap<T, Functions>) -> Index<T> {
    let modules = table.iter().flat_map(|(meaning, modules)| modules.iter().map(move |module| (*meaning, module)));
    modules.flat_map(|(it, (module, names))| names.iter().map(move |name| ((module.as_str(), name), it))).collect()
}

/// `method` is the name of a call that has a receiver.
fn find<T: Copy>(index: &Index<T>, path: &str, method: Option<&str>) -> Option<T> {
    let index: &FxHashMap<(&str, &str), T> = index;
    let (module, name) = path.rsplit_once('.').unwrap_or(("global", path));
    let method = method.or(Some(name).filter(|_| module != "global"));
    index.get(&(module, name)).or_else(|| index.get(&("any", method?))).copied()
}

pub(super) fn effect(path: &str, method: Option<&str>) -> Option<CallEffect> {
    find(&EFFECTS, path, method)
}

pub(super) fn source(path: &str, method: Option<&str>) -> Option<SourceKind> {
    find(&SOURCES, path, method)
}

/// Whether a module of this name is the standard or well-known one, whatever files lie around.
pub(super) fn is_known_module(name: &str) -> bool {
    static KNOWN: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| EFFECTS.keys().map(|(module, _)| *module).chain(["json", "pathlib", "urllib"]).collect());
    KNOWN.contains(name)
}

pub(super) fn known_path(name: &str) -> Option<&'static str> {
    CALLS.paths.iter().find(|(known, _)| *known == name).map(|(_, path)| path.as_str())
}
