//! Gives each hit its fix. That takes the whole inventory, which a rule does not see.

use rustc_hash::{FxHashMap, FxHashSet};

use super::secrets::VariableNames;
use super::{catalogs, invisible, pins};
use crate::doc::{Node, Syntax};
use crate::finding::{Family, Hit};
use crate::model::{Inventory, Server};
use crate::rules::registry::{DIRECTION_CONTROL, INVISIBLE_CHARACTER, INVISIBLE_MESSAGE, UNPINNED_PACKAGE};

pub fn propose<'a>(hits: &mut [Hit<'a>], inventory: &'a Inventory<'a>) {
    if hits.is_empty() {
        return;
    }
    // An entry in front matter is a part of a file of prose.
    let is_editable = |server: &&Server| server.artifact.is_configured && Syntax::from_name(server.file()).is_some();
    let entries: FxHashMap<Node, &Server> =
        inventory.servers.iter().filter(is_editable).map(|server| (server.artifact.node, server)).collect();
    // These lie in an archive, or in a folder of dependencies.
    let others: FxHashSet<Node> =
        inventory.bundles.iter().flat_map(|it| &it.unpinned_files).map(|it| it.node).collect();
    let mut names = VariableNames::new(inventory);
    for hit in hits.iter_mut().filter(|hit| hit.fix.is_none() && !others.contains(&hit.artifact.node)) {
        let is_invisible =
            [&INVISIBLE_CHARACTER, &INVISIBLE_MESSAGE, &DIRECTION_CONTROL].iter().any(|rule| hit.rule.is(rule));
        let mut fix = match entries.get(&hit.artifact.node) {
            _ if is_invisible => invisible::remove(hit),
            Some(server) if hit.rule.is(&UNPINNED_PACKAGE) => pins::pin(hit, server, inventory),
            Some(server) if *hit.rule.family() == Family::SECRETS => names.replace_secrets(hit, server),
            _ => None,
        };
        if let (Some(fix), Some(server)) = (&mut fix, entries.get(&hit.artifact.node)) {
            let replacements: Vec<_> = fix.replacements.iter().collect();
            fix.catalog_edits = catalogs::refreshed(server, inventory, &replacements);
        }
        hit.fix = fix.map(Box::new);
    }
}
