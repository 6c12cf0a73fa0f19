//! The table as text, CSV, JSON and HTML.

use std::io::{self, Write};

use askama::Template;
use clap::ValueEnum;
use serde::Serialize;

use super::table::{Review, Row, Table, Use};
use toolvet_core::report::html::Head;
use toolvet_core::report::{Cell, VERSION, csv_error};
use toolvet_core::secret::Safe;
use toolvet_core::text::counted;

const PLACES_IN_A_ROW: usize = 3;
/// A longer name moves the rest of its own line, and not that of every other.
const MAX_COLUMN_WIDTH: usize = 56;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Html,
}

pub fn write(table: &Table, format: Format, mut out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => return text(table, out),
        Format::Csv => return spreadsheet(table, out),
        Format::Json => serde_json::to_writer(&mut out, table)?,
        Format::Html => {
            let head = Head::new("toolvet inventory".into(), include_str!("../../templates/inventory.css"), None);
            Page { head, table }.write_into(out)?;
        }
    }
    writeln!(out)
}

#[derive(Template)]
#[template(path = "inventory.html")]
struct Page<'t> {
    head: Head,
    table: &'t Table,
}

impl Table {
    fn vulnerable(&self) -> usize {
        self.servers.iter().filter(|row| !row.advisories.is_empty()).count()
    }

    fn unreviewed(&self) -> usize {
        self.servers.iter().filter(|row| row.unreviewed > 0).count()
    }

    fn uses(&self) -> usize {
        self.servers.iter().map(|row| row.uses.len()).sum()
    }
}

fn joined<'s>(texts: impl IntoIterator<Item = &'s Safe>) -> String {
    texts.into_iter().map(Safe::as_str).collect::<Vec<_>>().join(" ")
}

/// Those where it is not reviewed come first.
fn places(row: &Row) -> String {
    let mut uses: Vec<&Use> = row.uses.iter().collect();
    uses.sort_by_key(|used| (&used.label, used.review == Review::Reviewed));
    uses.dedup_by_key(|used| used.label.clone());
    uses.sort_by_key(|used| used.review == Review::Reviewed);
    let shown: Vec<&str> = uses.iter().take(PLACES_IN_A_ROW).map(|used| used.label.as_str()).collect();
    match uses.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

fn text(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let cells = |row: &Row| {
        let (uses, unreviewed) = (row.uses.len().to_string(), row.unreviewed.to_string());
        [row.server.name.to_string(), row.version(), uses, unreviewed, joined(&row.advisories), places(row)]
            .map(|cell| if cell.is_empty() { "-".into() } else { cell })
    };
    let heading = ["Server", "Version", "Uses", "Unreviewed", "Advisories", "Where"].map(String::from);
    let lines: Vec<[String; 6]> = [heading].into_iter().chain(table.servers.iter().map(cells)).collect();
    let [name, version, uses, unreviewed, advisories] = [0, 1, 2, 3, 4].map(|column| {
        lines.iter().map(|line| line[column].chars().count()).filter(|it| *it <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
    });
    if !table.servers.is_empty() {
        for [a, b, c, d, e, places] in &lines {
            writeln!(out, "{a:name$}  {b:version$}  {c:>uses$}  {d:>unreviewed$}  {e:advisories$}  {places}")?;
        }
        writeln!(out)?;
    }
    let (versions, reports) = (counted(table.servers.len(), "server version"), counted(table.reports, "report"));
    writeln!(
        out,
        "{versions} in {reports}: {} vulnerable, {} not reviewed everywhere",
        table.vulnerable(),
        table.unreviewed()
    )
}

/// One for each use. Columns are only ever appended.
#[derive(Serialize)]
struct Record {
    server: Cell,
    version: Cell,
    pinned: Option<bool>,
    label: Cell,
    file: Cell,
    id: Cell,
    client: Cell,
    review: Review,
    guarded: bool,
    disabled: bool,
    advisories: Cell,
    scanned_at: Cell,
}

const COLUMNS: [&str; 12] = [
    "server",
    "version",
    "pinned",
    "label",
    "file",
    "id",
    "client",
    "review",
    "guarded",
    "disabled",
    "advisories",
    "scanned_at",
];

fn spreadsheet(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    // A table with no row has its heading too.
    let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    sheet.write_record(COLUMNS).map_err(csv_error)?;
    for (Row { server, .. }, used) in table.servers.iter().flat_map(|row| row.uses.iter().map(move |it| (row, it))) {
        let record = Record {
            server: Cell::new(&server.name),
            version: Cell::new(&server.version),
            pinned: server.pinned,
            label: Cell::new(&used.label),
            file: Cell::new(&used.file),
            id: Cell::new(&used.id),
            client: used.client.as_ref().map(Cell::new).unwrap_or_default(),
            review: used.review,
            guarded: used.guarded,
            disabled: used.disabled,
            advisories: Cell::new(joined(&used.advisories)),
            scanned_at: Cell::new(&used.scanned_at),
        };
        sheet.serialize(record).map_err(csv_error)?;
    }
    sheet.flush()
}
