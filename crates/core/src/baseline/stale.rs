//! A saved catalog describes a server only as long as that server starts the same way.

use crate::finding::Hit;
use crate::model::{Digest, Inventory, Launch};
use crate::rules::registry::STALE_CATALOG;

pub fn stale_catalogs<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::new();
    for server in inventory.servers.iter().filter(|server| server.artifact.is_configured) {
        let Some(current) = server.launches.iter().find_map(Launch::digests) else { continue };
        for catalog in inventory.parts(server) {
            let Some(recorded) = catalog.advertised(&["launch_digest"]) else { continue };
            if !recorded.text().parse().is_ok_and(|recorded| current.contains(&recorded)) {
                let hit = Hit::on_name(&STALE_CATALOG, &server.artifact)
                    .with_digest(Digest::of([current[0], Digest::of_scalar(recorded)]));
                hits.push(hit.with_note(format!("the catalog is {}; `toolvet sync` saves it anew", catalog.file())));
            }
        }
    }
    hits
}
