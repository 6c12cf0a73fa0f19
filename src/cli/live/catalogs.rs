//! Where a live server's catalog goes, and which file of the repository stands for the server.

use std::path::Path;

use crate::cli::Failure;
use crate::cli::output::{self, NOTE};
use toolvet_core::doc::Position;
use toolvet_core::model::Digest;
use toolvet_core::secret::Safe;
use toolvet_live::inspect::Catalog;

/// The first of these files that the repository holds, or else one that most repositories do.
pub(in crate::cli) fn anchor_among<'p>(files: impl IntoIterator<Item = &'p Path>) -> Option<(Safe, Position)> {
    let names = files.into_iter().map(shown_path).chain([".mcp.json", "README.md", ".gitignore"].map(String::from));
    let mut present = names.filter(|name| Path::new(name).is_relative() && Path::new(name).is_file());
    Some((Safe::new(present.next().unwrap_or("README.md".into())), Position::START))
}

/// From the working folder, where the file lies below it.
pub(in crate::cli) fn shown_path(file: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = file.strip_prefix(here).or(file.strip_prefix(".")).unwrap_or(file);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A catalog that cannot be scanned in full does not replace one that can.
pub(in crate::cli) fn save(catalog: &Catalog, file: &Path) -> Result<(), Failure> {
    let name = Safe::new(shown_path(file));
    if !catalog.problems().is_empty() {
        output::complain(NOTE, &[format!("{name} was not written, since the catalog is not valid")]);
        return Ok(());
    }
    let text = catalog.to_saved()?;
    Ok(toolvet_fs::write_atomically(file, |out| out.write_all(text.as_bytes()))?)
}

/// A config chooses its ids, so one that is not plain becomes a slug and a hash.
pub(in crate::cli) fn file_name(id: &str) -> String {
    let shown = Safe::new(id);
    let slug: String =
        shown.as_str().chars().filter(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).take(60).collect();
    if slug == id && !id.is_empty() {
        format!("{id}.json")
    } else {
        format!("{slug}-{}.json", &Digest::of_text(id).to_string()[..8])
    }
}
