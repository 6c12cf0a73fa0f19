//! Tools of different servers that have the same name, or names that look alike.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Digest, Server};
use crate::rules::registry::{LOOK_ALIKE_TOOL, TOOL_NAME_COLLISION};
use crate::text::{counted, listed, quoted, skeleton};

const NAMES_SHOWN: usize = 5;

/// Each tool is compared only with the first of its name or shape, which keeps the cost linear.
pub(super) fn check<'a>(servers: &[&'a Server<'a>]) -> Vec<Hit<'a>> {
    let count = servers.iter().map(|server| server.offers.len()).sum();
    let mut by_name = FxHashMap::<&str, &Artifact>::with_capacity_and_hasher(count, Default::default());
    let mut by_shape = FxHashMap::<String, &Artifact>::with_capacity_and_hasher(count, Default::default());
    let mut hits = Vec::new();
    for server in servers {
        let mut shared = BTreeMap::<&str, Vec<&Artifact>>::new();
        let mut tools: Vec<&Artifact> = server.tools().filter(|tool| tool.name.len() <= 128).collect();
        tools.sort_by_key(|tool| tool.name);
        for tool in tools {
            let namesake = *by_name.entry(tool.name).or_insert(tool);
            if namesake.server != tool.server {
                shared.entry(namesake.server).or_default().push(tool);
            } else if namesake.node == tool.node {
                let first = *by_shape.entry(skeleton(tool.name)).or_insert(tool);
                hits.extend(look_alike(first, tool));
            }
        }
        for (other, tools) in shared {
            let mut names: Vec<String> = tools.iter().take(NAMES_SHOWN).map(|tool| quoted(tool.name)).collect();
            names.extend((tools.len() > NAMES_SHOWN).then(|| format!("{} more", tools.len() - NAMES_SHOWN)));
            let hit = Hit::on_name(&TOOL_NAME_COLLISION, tools[0]).with_message(format!(
                "Tool name collision: the server shares {} with server {}",
                counted(tools.len(), "tool name"),
                quoted(other)
            ));
            hits.push(
                hit.with_note(format!("both have {}", listed(names, "and")))
                    .with_related(by_name[tools[0].name].name_node, "the other tool of this name")
                    .with_digest(Digest::of(tools.iter().map(|tool| tool.name).chain([other]))),
            );
        }
    }
    hits
}

fn look_alike<'a>(first: &'a Artifact<'a>, second: &'a Artifact<'a>) -> Option<Hit<'a>> {
    let is_disguised = |tool: &Artifact| !tool.name.is_ascii();
    // Within one server, `find_note` beside `findNote` is only untidy.
    if first.name == second.name || (first.server == second.server && is_disguised(first) == is_disguised(second)) {
        return None;
    }
    let (genuine, imitation) =
        if is_disguised(first) && !is_disguised(second) { (second, first) } else { (first, second) };
    let severity = if is_disguised(imitation) && !is_disguised(genuine) { Severity::High } else { Severity::Medium };
    let message = format!(
        "Tool name spoofing: the name looks like {} of server {}",
        quoted(genuine.name),
        quoted(genuine.server)
    );
    let hit = Hit::on_name(&LOOK_ALIKE_TOOL, imitation).with_severity(severity).with_message(message);
    Some(hit.with_related(genuine.name_node, "the name that it looks like"))
}
