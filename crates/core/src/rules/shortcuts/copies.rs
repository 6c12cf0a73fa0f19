//! A shortcut: a repository often holds one skill, or one of its files, in several places.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::finding::Hit;
use crate::flow::file_name;
use crate::model::{Artifact, Bundle};
use crate::rules::schedule::largest_first;

/// Files that are likely to be copies of each other share a batch, and so a cache of the texts that are clean.
pub(in crate::rules) fn with_copies<'a>(
    artifacts: impl Iterator<Item = &'a Artifact<'a>>,
    is_in_use: bool,
) -> Vec<Vec<&'a Artifact<'a>>> {
    grouped(artifacts, |artifact| {
        let document = artifact.node.document();
        let key = (artifact.kind, artifact.role as u8, file_name(document.name()), document.text().len());
        Some(key).filter(|_| is_in_use && artifact.is_file())
    })
}

/// A copy of a bundle in which `check` finds nothing is not checked.
pub(in crate::rules) fn check_each_once<'a>(
    bundles: &'a [Bundle<'a>],
    check: impl Fn(&'a Bundle<'a>) -> Vec<Hit<'a>> + Sync,
) -> Vec<Hit<'a>> {
    let check_group = |group: Vec<(usize, &'a Bundle<'a>)>| {
        let (first, of_first) = (group[0], check(group[0].1));
        let others = group[1..].iter().filter(|(_, other)| !of_first.is_empty() || !is_copy(other, first.1));
        let others: Vec<_> = others.map(|&(index, other)| (index, check(other))).collect();
        [(first.0, of_first)].into_iter().chain(others)
    };
    let groups = grouped(bundles.iter().enumerate(), |(_, bundle)| Some(bundle.content_hash.as_str()));
    let size = |group: &Vec<(usize, &Bundle)>| group[0].1.artifacts().map(|file| file.node.span().len()).sum();
    let mut found = Vec::from_iter(largest_first(groups, size, check_group).into_iter().flatten());
    found.sort_by_key(|(index, _)| *index);
    found.into_iter().flat_map(|(_, hits)| hits).collect()
}

/// The content hash leaves out the kind, and the files that are not pinned.
fn is_copy<'a>(one: &Bundle<'a>, other: &Bundle<'a>) -> bool {
    let outline = |file: &Artifact<'a>| (file.kind, file.role, file.name, file.node.document().text());
    one.artifacts().map(outline).eq(other.artifacts().map(outline))
}

/// In the order of their first members. An item with no key stands alone.
fn grouped<T, K: Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> Option<K>) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let place = key(&item).map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        match groups.get_mut(place) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}
