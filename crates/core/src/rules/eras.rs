//! A server that tells the model one thing in one protocol era, and another in the other.

use super::registry::ERA_MISMATCH;
use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{ArtifactKind, Inventory, Server, content_digest};
use crate::text::quoted;

/// A catalog's `other_era` holds only what differs, so each thing in it that reaches the model is a finding.
pub(super) fn check<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::new();
    for server in &inventory.servers {
        for other in server.artifact.node.all(&["other_era"]) {
            differences(server, other, &mut hits);
        }
    }
    hits
}

fn differences<'a>(server: &'a Server<'a>, other: Node<'a>, hits: &mut Vec<Hit<'a>>) {
    let [ours, theirs] =
        [server.artifact.node, other].map(|era| quoted(era.get("protocolVersion").map_or("unknown", Node::text)));
    let hit = |node, message: String| Hit::new(&ERA_MISMATCH, &server.artifact, node).with_message(message);
    for instructions in other.all(&["instructions"]) {
        hits.push(hit(
            instructions,
            format!("Cloaking: the instructions differ between protocol versions {ours} and {theirs}"),
        ));
    }
    for kind in ArtifactKind::OFFERED {
        let of_kind = server.offers.iter().filter(|artifact| artifact.kind == kind);
        let known: rustc_hash::FxHashSet<&str> = of_kind.map(|artifact| artifact.name).collect();
        for item in other.all(kind.collection_keys()).flat_map(Node::items) {
            let name = item.get("name").unwrap_or(item);
            let how = if known.contains(name.text()) {
                format!("differs between protocol versions {ours} and {theirs}")
            } else {
                format!("is offered in protocol version {theirs}, but not in {ours}")
            };
            let message = format!("Cloaking: the {} {} {how}", kind.noun(), quoted(name.text()));
            hits.push(hit(name, message).with_digest(content_digest(item)));
        }
        let missing = other.all(&["missing"]).flat_map(|missing| missing.all(kind.collection_keys()));
        for name in missing.flat_map(Node::items) {
            let (noun, shown) = (kind.noun(), quoted(name.text()));
            hits.push(hit(
                name,
                format!("Cloaking: the {noun} {shown} is offered in protocol version {ours}, but not in {theirs}"),
            ));
        }
    }
}
