//! The differences from a baseline, to read in a terminal or a pull request, and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::escape::markdown;
use super::outcome::SCHEMA_VERSION;
use super::stories;
use crate::baseline::{Drift, DriftEntry};
use crate::finding::Change;
use crate::secret::Safe;
use crate::text::counted;

#[derive(Serialize)]
pub(super) struct Summary<'d> {
    path: &'d Safe,
    version: &'static str,
    added: usize,
    changed: usize,
    removed: usize,
    server_changed: usize,
}

pub(super) fn summary(drift: &Drift) -> Summary<'_> {
    let [added, changed, removed] = [Change::Added, Change::Changed, Change::Removed].map(|change| drift.count(change));
    Summary {
        path: &drift.path,
        version: drift.version,
        added,
        changed,
        removed,
        server_changed: drift.servers_changed(),
    }
}

/// As in "2 differences from toolvet-baseline.json: 1 added, 1 changed".
pub(super) fn headline(drift: &Drift) -> String {
    let count = |change| drift.entries.iter().filter(|entry| entry.change_type == change).count();
    let counts = [Change::Added, Change::Changed, Change::Removed].into_iter().filter(|change| count(*change) > 0);
    match counts.map(|change| format!("{} {}", count(change), change.name())).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("No difference from {}", drift.path),
        counts => format!("{} from {}: {counts}", counted(drift.entries.len(), "difference"), drift.path),
    }
}

pub fn write_text(drift: &Drift, width: usize, out: &mut impl Write) -> io::Result<()> {
    drift.stories().iter().try_for_each(|story| writeln!(out, "{}", stories::text(story, "", width, usize::MAX)))?;
    writeln!(out, "{}", headline(drift))
}

pub fn write_markdown(drift: &Drift, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", markdown_heading(drift))?;
    drift.stories().iter().flat_map(stories::markdown_pieces).try_for_each(|piece| out.write_all(piece.as_bytes()))
}

pub(super) fn markdown_heading(drift: &Drift) -> String {
    format!("## Drift\n\n{}.", markdown(&headline(drift)))
}

pub fn write_json(drift: &Drift, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct View<'d> {
        schema_version: &'static str,
        baseline_summary: Summary<'d>,
        drift: &'d [DriftEntry],
    }
    let view = View { schema_version: SCHEMA_VERSION, baseline_summary: summary(drift), drift: &drift.entries };
    serde_json::to_writer(&mut *out, &view)?;
    out.write_all(b"\n")
}
