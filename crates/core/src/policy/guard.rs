//! `require_guard`: which servers must run behind the guard.

use super::Scope;
use super::definition::GuardRequirement;
use super::reader::Reader;
use crate::doc::Node;
use crate::finding::Hit;
use crate::model::{Guard, Server};
use crate::rules::registry::GUARD_MISSING;
use crate::text::quoted;

impl Reader {
    pub(super) fn guard_requirement(&mut self, node: Option<Node>) -> Option<GuardRequirement> {
        if let Some(path) = node?.as_str().filter(|text| text.contains(['.', '/'])) {
            return Some(GuardRequirement::WithBaseline(path.into()));
        }
        Some(if self.flag(node)? { GuardRequirement::WithAnyBaseline } else { GuardRequirement::NotRequired })
    }
}

pub(super) fn check_guard<'a>(server: &'a Server<'a>, scopes: &[&Scope]) -> Option<Hit<'a>> {
    let baseline = match scopes.iter().find_map(|scope| scope.require_guard.as_ref())? {
        GuardRequirement::NotRequired => return None,
        GuardRequirement::WithAnyBaseline => None,
        GuardRequirement::WithBaseline(path) => Some(path.as_str()),
    };
    let starts = server.launches.iter().filter(|launch| launch.starts_the_server()).count();
    if !server.artifact.is_configured || server.is_disabled || server.is_manifest || starts == 0 {
        return None;
    }
    let hit = Hit::on_name(&GUARD_MISSING, &server.artifact);
    match server.guard().filter(|_| starts == 1) {
        None => Some(hit),
        Some(guard) => weakness(&guard, server.id(), baseline).map(|note| hit.with_note(note)),
    }
}

fn weakness(guard: &Guard, id: &str, baseline: Option<&str>) -> Option<String> {
    let flag = |name| guard.flag(name).map(|word| word.text.as_str());
    let in_project = |path: &str| path.trim_start_matches("${workspaceFolder}/").trim_start_matches("./").to_owned();
    if !guard.is_installed_program() {
        Some("its guard is started by a path that could be any program; name `toolvet` alone".into())
    } else if flag("--mode").is_some_and(|mode| mode != "enforce") {
        Some("its guard only reports".into())
    } else if flag("--server") != Some(id) {
        Some("its guard checks the approval of another server".into())
    } else if flag("--baseline").is_none_or(|own| baseline.is_some_and(|it| in_project(it) != in_project(own))) {
        Some(format!("its guard does not use {}", baseline.map_or("a baseline".into(), quoted)))
    } else {
        None
    }
}
