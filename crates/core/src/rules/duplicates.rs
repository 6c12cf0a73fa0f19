//! MCP: things written twice. Clients disagree on which copy wins, so a reviewer may read the other.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::registry::{DUPLICATE_KEY, DUPLICATE_NAME};
use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Digest, Inventory, content_digest};
use crate::text::quoted;

/// The groups of two or more items that share a key, in the order of their first members.
fn repeats<T, K: Hash + Eq>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut firsts = FxHashMap::<K, (usize, T, Vec<T>)>::with_capacity_and_hasher(
        items.size_hint().1.unwrap_or(0),
        Default::default(),
    );
    for (index, item) in items.enumerate() {
        match firsts.entry(key(&item)) {
            std::collections::hash_map::Entry::Occupied(first) => first.into_mut().2.push(item),
            std::collections::hash_map::Entry::Vacant(slot) => drop(slot.insert((index, item, Vec::new()))),
        }
    }
    let mut groups: Vec<_> = firsts.into_values().filter(|(.., others)| !others.is_empty()).collect();
    groups.sort_by_key(|(index, ..)| *index);
    groups.into_iter().map(|(_, first, others)| [first].into_iter().chain(others).collect()).collect()
}

fn repeated_keys(map: Node<'_>) -> Vec<Vec<Node<'_>>> {
    repeats(map.members().map(|(key, _)| key), |key| key.text())
}

/// The maps that may repeat a key, in document order. Most keys differ in their length or at one of their ends.
fn suspect_maps<'a>(artifact: &Artifact<'a>) -> Vec<Node<'a>> {
    let (mut seen, mut suspects) = ([0_u64; 256], Vec::new());
    artifact.node.descendants(&artifact.excluded).filter(|node| node.is_key()).for_each(|key| {
        let (Some(map), bytes) = (key.parent(), key.key_bytes()) else { return };
        let [first, last] = [bytes.first(), bytes.last()].map(|byte| u32::from(byte.copied().unwrap_or(0)));
        let outline =
            (map.order() << 20 ^ (bytes.len() as u32) << 14 ^ first << 7 ^ last).wrapping_mul(0x9e37_79b1) >> 18;
        let (word, bit) = (&mut seen[outline as usize / 64], 1 << (outline % 64));
        if *word & bit != 0 && suspects.last() != Some(&map) {
            suspects.push(map);
        }
        *word |= bit;
    });
    // A tool's key is left out with the tool, and may repeat one that is not.
    suspects.extend(artifact.excluded.iter().filter(|node| node.is_key()).filter_map(|key| key.parent()));
    suspects.sort_unstable_by_key(|map| map.order());
    suspects.dedup();
    suspects
}

fn covering_all<'a>(hit: Hit<'a>, copies: impl Iterator<Item = Node<'a>> + Clone) -> Hit<'a> {
    let first_line = copies.clone().next().map_or(1, |first| first.document().region(first.span()).start.line);
    let mut digests: Vec<Digest> = copies.map(content_digest).collect();
    digests.sort_unstable();
    hit.with_note(format!("the first of {} copies is on line {first_line}", digests.len()))
        .with_digest(Digest::of_list(&digests))
}

fn duplicate_key<'a>(artifact: &'a Artifact<'a>, keys: &[Node<'a>]) -> Hit<'a> {
    let hit = Hit::new(&DUPLICATE_KEY, artifact, keys[1])
        .with_related(keys[0], "the key is first given here")
        .with_message(format!("The key {} is given more than once", quoted(keys[1].text())));
    covering_all(hit, keys.iter().map(|key| key.value()))
}

pub(super) fn within<'a>(artifact: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let is_unrelated = |map: Node| artifact.kind == ArtifactKind::Config && map == artifact.node;
    for map in suspect_maps(artifact).into_iter().filter(|map| !is_unrelated(*map)) {
        let is_comment = |key: Node| key.text().starts_with("//") && !key.value().is_container();
        hits.extend(
            repeated_keys(map).iter().filter(|keys| !is_comment(keys[0])).map(|keys| duplicate_key(artifact, keys)),
        );
    }
}

pub(super) fn across_artifacts<'a>(inventory: &'a Inventory<'a>, hits: &mut Vec<Hit<'a>>) {
    let mut report = |group: Vec<&'a Artifact<'a>>| {
        let message = format!("More than one {} is called {}", group[1].kind.noun(), quoted(group[1].name));
        hits.push(covering_all(
            Hit::on_name(&DUPLICATE_NAME, group[1])
                .with_message(message)
                .with_related(group[0].name_node, "the name is first used here"),
            group.iter().map(|artifact| artifact.node),
        ));
    };
    let mut hashes = Vec::new();
    for server in &inventory.servers {
        let called_by_name =
            server.offers.iter().filter(|artifact| matches!(artifact.kind, ArtifactKind::Tool | ArtifactKind::Prompt));
        // Most servers repeat no name, which the hashes alone show.
        hashes.clear();
        hashes.extend(called_by_name.clone().map(|artifact| FxBuildHasher.hash_one(artifact.name)));
        hashes.sort_unstable();
        if hashes.is_sorted_by(|first, next| first < next) {
            continue;
        }
        repeats(called_by_name, |artifact| (artifact.kind, artifact.name)).into_iter().for_each(&mut report);
    }
    // `servers` and `mcpServers` side by side serve different clients, so only one list can repeat an id.
    let named =
        inventory.servers.iter().map(|server| &server.artifact).filter(|server| server.name_node != server.node);
    repeats(named, |server| (server.node.parent().unwrap_or(server.node), server.name))
        .into_iter()
        .for_each(&mut report);
    repeated_lists(inventory, hits);
}

/// A key that is repeated on the way down to a server, such as a second `mcpServers`.
fn repeated_lists<'a>(inventory: &'a Inventory<'a>, hits: &mut Vec<Hit<'a>>) {
    let mut leading_to = FxHashMap::<Node, &Artifact>::default();
    let (mut outer_maps, mut seen) = (Vec::new(), FxHashSet::default());
    for server in inventory.servers.iter().map(|server| &server.artifact) {
        for list in server.node.ancestors().skip(1) {
            leading_to.entry(list).or_insert(server);
            outer_maps.extend(list.parent().filter(|outer| seen.insert(*outer)));
        }
    }
    for keys in outer_maps.into_iter().flat_map(repeated_keys) {
        hits.extend(
            keys.iter().find_map(|key| leading_to.get(&key.value())).map(|server| duplicate_key(server, &keys)),
        );
    }
}
