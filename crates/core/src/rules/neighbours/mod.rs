//! XS: what servers do to each other when one client has them all.

mod collisions;
mod toxic_flow;

use rustc_hash::FxHashMap;

pub(super) use toxic_flow::capabilities;

use crate::finding::Hit;
use crate::model::{Inventory, Server};

/// The servers that share a client: those of one config with their catalogs, or of one catalog file.
///
/// Each server is in exactly one group, as an index into the inventory.
pub(super) fn clients(inventory: &Inventory) -> Vec<Vec<usize>> {
    let mut client_of: Vec<_> = inventory.servers.iter().map(key).collect();
    for server in inventory.servers.iter().rev().filter(|server| !server.is_disabled) {
        server.joined.iter().for_each(|catalog| client_of[*catalog] = key(server));
    }
    let (mut groups, mut positions) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for (index, client) in client_of.into_iter().enumerate() {
        let position = *positions.entry(client).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(index);
    }
    groups
}

/// The projects of one file are separate clients.
fn key<'s>(server: &'s Server) -> (&'s str, &'s str) {
    (server.file(), if server.scope.starts_with("projects.") { &server.scope } else { "" })
}

pub(super) fn collisions<'a>(servers: &[&'a Server<'a>]) -> Vec<Hit<'a>> {
    collisions::check(&enabled(servers))
}

pub(super) fn toxic_flow<'a>(
    servers: &[&'a Server<'a>],
    capabilities: &toxic_flow::Capabilities<'a>,
) -> Option<Hit<'a>> {
    toxic_flow::check(&enabled(servers), capabilities)
}

fn enabled<'a>(servers: &[&'a Server<'a>]) -> Vec<&'a Server<'a>> {
    let mut enabled: Vec<&Server> = servers.iter().copied().filter(|server| !server.is_disabled).collect();
    enabled.sort_by_key(|server| server.id());
    enabled
}
