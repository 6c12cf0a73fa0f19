//! LN: risks in how a server is started or reached.

mod approval;
mod code;
mod packages;
mod reach;
mod transport;

use crate::finding::Hit;
use crate::model::{Digest, Inventory};

pub(super) fn check<'a>(inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
    let mut hits = Vec::new();
    for server in &inventory.servers {
        for launch in &server.launches {
            let first = hits.len();
            for check in [packages::check, code::check, reach::check, transport::check] {
                check(&server.subject, launch, &mut hits);
            }
            // One script can break a rule twice, and each time needs its own fingerprint.
            for hit in hits[first..].iter_mut().filter(|hit| hit.covers.is_none()) {
                let start = hit.range.as_ref().map_or(0, |range| range.start).to_string();
                hit.covers = Some(Digest::of([hit.node.text(), &start]));
            }
        }
        approval::of_server(&server.subject, &mut hits);
    }
    inventory.configs.iter().for_each(|config| approval::of_client(config, &mut hits));
    hits
}
