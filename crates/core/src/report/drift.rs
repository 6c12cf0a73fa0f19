//! The differences from a baseline, to read in a terminal or a pull request, and as JSON.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::escape::{Span, markdown, spans_between};
use super::outcome::SCHEMA_VERSION;
use super::style::{FAINT, STRONG, WIDTH, of_severity, paint, wrap};
use crate::baseline::{Drift, DriftEntry, Edit, FieldChange, Meaning};
use crate::finding::{Change, Severity};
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

/// As in "tool `search` of server `notes` was changed".
pub(super) fn title_spans(entry: &DriftEntry) -> Vec<Span> {
    // A scanned name may hold a backtick, but never a control character.
    let [name, owner] = [&entry.subject_name, &entry.server_id].map(|name| format!("\0{name}\0"));
    let title = format!("{} was {}", entry.subject_type.described(&name, &owner), entry.change_type.name());
    spans_between('\0', &title)
}

/// `quote` marks up a scanned name.
fn title(entry: &DriftEntry, quote: impl Fn(&str) -> String) -> String {
    title_spans(entry).into_iter().map(|span| if span.is_code { quote(&span.text) } else { span.text }).collect()
}

/// What was removed is in the baseline for whoever wants it.
pub(super) fn fields(entry: &DriftEntry) -> &[FieldChange] {
    if entry.change_type == Change::Removed { &[] } else { &entry.fields }
}

/// The severity whose colour an entry takes.
pub(super) fn weight(entry: &DriftEntry) -> Severity {
    match entry.meaning {
        meaning if meaning <= Meaning::CapabilityGained => Severity::High,
        meaning if meaning >= Meaning::Wording => Severity::Low,
        _ => Severity::Medium,
    }
}

pub fn write_text(drift: &Drift, out: &mut impl Write) -> io::Result<()> {
    for entry in &drift.entries {
        let style = of_severity(weight(entry));
        writeln!(
            out,
            "{}: {}",
            paint(style, entry.meaning.label()),
            paint(STRONG, title(entry, |name| format!("`{name}`")))
        )?;
        writeln!(out, "  --> {}:{}", entry.file, entry.line)?;
        for field in fields(entry) {
            let meaning = if entry.change_type == Change::Changed {
                paint(FAINT, format!(" ({})", field.meaning.label()))
            } else {
                String::new()
            };
            writeln!(out, "  @ {}{meaning}", field.field)?;
            wrap(&coloured(field), WIDTH - 6).iter().try_for_each(|line| writeln!(out, "    | {}", line.trim_end()))?;
        }
        if entry.fields_omitted > 0 {
            writeln!(out, "  and {}", counted(entry.fields_omitted, "more field"))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", headline(drift))
}

fn coloured(field: &FieldChange) -> String {
    let piece = |(edit, text): &(Edit, Safe)| match edit {
        Edit::Keep => paint(Style::new(), text),
        Edit::Delete => paint(AnsiColor::Red.on_default(), format!("[-{text}-]")),
        Edit::Insert => paint(AnsiColor::Green.on_default(), format!("{{+{text}+}}")),
    };
    field.edits.iter().map(piece).collect()
}

fn markdown_edits(field: &FieldChange) -> String {
    let piece = |(edit, text): &(Edit, Safe)| match edit {
        Edit::Keep => markdown(text.as_str()),
        Edit::Delete => format!("<del>{}</del>", markdown(text.as_str())),
        Edit::Insert => format!("<ins>{}</ins>", markdown(text.as_str())),
    };
    field.edits.iter().map(piece).collect()
}

pub fn write_markdown(drift: &Drift, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", markdown_heading(drift))?;
    drift.entries.iter().try_for_each(|entry| out.write_all(markdown_entry(entry).as_bytes()))
}

pub(super) fn markdown_heading(drift: &Drift) -> String {
    format!("## Drift\n\n{}.", markdown(&headline(drift)))
}

pub(super) fn markdown_entry(entry: &DriftEntry) -> String {
    let code = |text: &str| format!("<code>{}</code>", markdown(text));
    let mut text = format!(
        "\n### {}: {}\n\n{}, line {}\n",
        entry.meaning.label(),
        title(entry, code),
        code(entry.file.as_str()),
        entry.line
    );
    if !fields(entry).is_empty() {
        text += "\n| Field | Meaning | Change |\n|---|---|---|\n";
    }
    for field in fields(entry) {
        let change = markdown_edits(field);
        text += &format!("| {} | {} | <code>{change}</code> |\n", code(field.field.as_str()), field.meaning.label());
    }
    if entry.fields_omitted > 0 {
        text += &format!("\nAnd {}.\n", counted(entry.fields_omitted, "more field"));
    }
    text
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
