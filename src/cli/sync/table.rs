//! How `sync` ends: any differences, and then a row for each server.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::flags::TableFormat;
use super::mending::Unlisted;
use crate::cli::output::{self, wrapped};
use toolvet_core::baseline::Drift;
use toolvet_core::report::escape::{markdown, markdown_with_code};
use toolvet_core::report::stories;
use toolvet_core::secret::Safe;

const MAX_ID_WIDTH: usize = 24;
/// GitHub drops a whole summary that is over 1 MiB.
const MAX_MARKDOWN_BYTES: usize = 600_000;

pub struct Row {
    pub id: Safe,
    pub status: Status,
}

pub enum Status {
    Saved { is_new: bool, contents: String, file: Safe },
    Unchanged { contents: String },
    Differs { why: &'static str, drift: Option<Drift> },
    Skipped(&'static str),
    Failed(Unlisted),
}

impl Status {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Saved { is_new: true, .. } => "saved",
            Self::Saved { .. } => "updated",
            Self::Unchanged { .. } => "unchanged",
            Self::Differs { .. } => "differs",
            Self::Skipped(_) => "skipped",
            Self::Failed(_) => "failed",
        }
    }

    fn style(&self) -> Style {
        match self {
            Self::Saved { .. } => AnsiColor::Green.on_default().bold(),
            Self::Differs { .. } | Self::Failed(_) => AnsiColor::Red.on_default().bold(),
            Self::Unchanged { .. } | Self::Skipped(_) => Style::new(),
        }
    }

    fn detail(&self) -> String {
        match self {
            Self::Saved { contents, file, .. } => format!("{contents} in {file}"),
            Self::Unchanged { contents } => contents.clone(),
            Self::Differs { why, .. } | Self::Skipped(why) => (*why).into(),
            Self::Failed(unlisted) => unlisted.cause.clone(),
        }
    }
}

pub fn write(rows: &[Row], closing: &str, format: TableFormat, out: &mut dyn Write) -> io::Result<()> {
    let drifts = rows.iter().filter_map(|row| match &row.status {
        Status::Differs { drift, .. } => drift.as_ref(),
        _ => None,
    });
    let all: Vec<_> = drifts.flat_map(Drift::stories).collect();
    match format {
        TableFormat::Text => {
            all.iter()
                .try_for_each(|story| writeln!(out, "{}", stories::text(story, "", output::width(), usize::MAX)))?;
            write_text(rows, out)?;
            writeln!(out, "{}", wrapped(closing, "", ""))
        }
        TableFormat::Markdown => {
            writeln!(out, "# toolvet\n\n{}.", markdown_with_code(closing))?;
            write_markdown(rows, out)?;
            let mut bytes = 0;
            for piece in all.iter().flat_map(stories::markdown_pieces) {
                bytes += piece.len();
                if bytes > MAX_MARKDOWN_BYTES {
                    return writeln!(out, "\nThere is more, which the text format shows.");
                }
                out.write_all(piece.as_bytes())?;
            }
            Ok(())
        }
    }
}

/// A command has a line of its own and is never wrapped, so that it can be copied.
fn write_text(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let widths = rows.iter().map(|row| row.id.as_str().chars().count());
    let column = widths.filter(|width| *width <= MAX_ID_WIDTH).max().unwrap_or(0);
    for Row { id, status } in rows {
        let (style, indent) = (status.style(), " ".repeat(column + 17));
        let detail = wrapped(&status.detail(), &indent, &indent);
        let gap = if id.as_str().chars().count() > column { format!("\n{:1$}", "", column + 4) } else { String::new() };
        writeln!(out, "  - {id:column$}{gap}  {style}{:9}{style:#}  {}", status.word(), &detail[indent.len()..])?;
        if let Status::Failed(unlisted) = status {
            writeln!(out, "    run: {}", unlisted.command)?;
        }
    }
    if rows.is_empty() { Ok(()) } else { writeln!(out) }
}

fn write_markdown(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    if !rows.is_empty() {
        writeln!(out, "\n| Server | Result | Details |\n|---|---|---|")?;
    }
    for Row { id, status } in rows {
        let command = match status {
            Status::Failed(unlisted) => format!("<br>Run <code>{}</code>", markdown(&unlisted.command)),
            _ => String::new(),
        };
        let (id, detail) = (markdown(id.as_str()), markdown_with_code(&status.detail()));
        writeln!(out, "| <code>{id}</code> | {} | {detail}{command} |", status.word())?;
    }
    Ok(())
}
