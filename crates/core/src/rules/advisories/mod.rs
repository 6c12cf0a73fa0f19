//! LN: packages with a known advisory, matched by registry, name and version against OSV records.

mod affected;
mod export;
mod matcher;
mod record;
mod requirement;
mod severity;
mod version;

pub use export::{AdvisoryExport, ExportReader, WantedPackages};
pub use matcher::{Advisories, AdvisoryMatch};
