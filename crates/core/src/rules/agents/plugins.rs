//! Plugins and marketplaces whose code can change after a review.

use crate::finding::{Hit, Severity};
use crate::model::{Setting, Source};
use crate::rules::launch::exposure;
use crate::rules::registry::PLUGIN_SOURCE;

pub(super) fn notice<'a>(setting: &'a Setting<'a>, source: &Source) -> Option<Hit<'a>> {
    let mut urls = setting.launches.iter().flat_map(|launch| &launch.urls);
    let is_plain =
        urls.any(|url| url.text.starts_with("git://") || exposure(url.text.trim_start_matches("git+")).is_some());
    let updates_itself = setting.artifact.node.get("autoUpdate").and_then(|it| it.as_bool()) == Some(true);
    let (fault, severity) = match source {
        Source::Command => ("comes from a command, which runs at every start", Severity::Medium),
        Source::Remote { .. } if is_plain => ("is fetched over a connection that is not encrypted", Severity::Medium),
        Source::Remote { is_pinned: false, .. } if updates_itself => {
            ("is not pinned, and updates itself", Severity::Medium)
        }
        Source::Remote { is_pinned: false, .. } => ("is not pinned to a commit, a digest or a version", Severity::Low),
        Source::Remote { .. } | Source::Folder(_) | Source::Marketplace => return None,
    };
    let hit = Hit::on_name(&PLUGIN_SOURCE, &setting.artifact).with_severity(severity);
    Some(hit.with_message(format!("The {} {fault}", setting.artifact.kind.noun())))
}
