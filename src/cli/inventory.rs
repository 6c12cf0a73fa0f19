//! `inventory`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;

use super::output::{self, ERROR, WARNING};
use super::{Failure, Outcome, Verdict};
use crate::inventory::{self, Format, ScanReport, Table};
use toolvet_core::doc::Problem;

#[derive(Args)]
#[command(after_help = "\
Example:
  toolvet scan --user --label ada-laptop --baseline toolvet-baseline.json --report reports/ada.json
  toolvet inventory reports --format html > inventory.html

It exits 2 if a report cannot be read; the table then holds the others.")]
pub struct Inventory {
    /// JSON reports of `toolvet scan`, folders of them, or `-` for standard input
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,

    /// Format of standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
}

impl Inventory {
    pub(super) fn run(self) -> Outcome {
        let (mut files, mut unread, mut reports) = (Vec::new(), Vec::new(), Vec::new());
        self.reports.iter().for_each(|path| collect(path, &mut files, &mut unread));
        let mut seen = BTreeSet::new();
        files.retain(|file| seen.insert(fs::canonicalize(file).unwrap_or_else(|_| file.clone())));
        for outcome in files.par_iter().map(|file| read(file)).collect::<Vec<_>>() {
            outcome.map_or_else(|problem| unread.push(problem), |report| reports.push(report));
        }
        match (reports.is_empty(), unread.is_empty()) {
            (true, true) => return Err(Failure::new("no report was found; `toolvet scan --report FILE` writes one")),
            (true, false) => return Err(unread.into()),
            _ => {}
        }
        output::complain(ERROR, &unread);
        output::complain(WARNING, &reports.iter().filter_map(ScanReport::gap).collect::<Vec<_>>());
        output::print(|out| inventory::write(&Table::of(&reports, &unread), self.format, out))?;
        Ok(if unread.is_empty() { Verdict::Pass } else { Verdict::Incomplete })
    }
}

/// In a folder, every `.json` file at any depth. A link to a folder is followed only where it is named.
fn collect(path: &Path, files: &mut Vec<PathBuf>, unread: &mut Vec<Problem>) {
    if !path.is_dir() {
        return files.push(path.into());
    }
    let mut entries = match fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(entries) => entries,
        Err(error) => return unread.push(toolvet_fs::unreadable(&toolvet_fs::with_slashes(path), &error)),
    };
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            collect(&path, files, unread);
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            files.push(path);
        }
    }
}

fn read(file: &Path) -> Result<ScanReport, Problem> {
    let name = toolvet_fs::with_slashes(file);
    let bytes = if name == "-" { toolvet_fs::read_standard_input(&name)? } else { toolvet_fs::read(file, &name)? };
    ScanReport::parse(&name, &toolvet_fs::as_utf8(&name, bytes)?)
}
