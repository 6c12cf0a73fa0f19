//! What the `trust` commands share.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::Failure;
use crate::cli::gate::Gate;
use crate::cli::input::Input;
use crate::cli::output::{self, WARNING};
use crate::trust::{self, Claim};
use toolvet_core::load::Gathered;
use toolvet_core::secret::Safe;

/// Of the JSON that `verify`, `check` and `list` print. Fields are only ever added.
pub const SCHEMA_VERSION: &str = "1.0";

/// For a command that writes to an index, or that opens no socket.
pub fn local_index(index: &Path) -> Result<&Path, Failure> {
    match index.to_string_lossy().contains("://") {
        true => Err(Failure::new("--index: this command takes a folder, not a URL")),
        false => Ok(index),
    }
}

#[derive(Args)]
pub struct AdvisoryFlags {
    /// OSV records to add to the bundled ones: an all.zip, a JSON file or a folder; repeatable
    #[arg(long, value_name = "PATH")]
    advisories: Vec<PathBuf>,
}

impl AdvisoryFlags {
    /// Warns of each advisory against the attested package, and returns them.
    pub fn warn_about(&self, claim: Option<&Claim>) -> Result<Vec<Safe>, Failure> {
        let Some(catalog) = claim.map(Claim::package_as_catalog).transpose()?.flatten() else { return Ok(Vec::new()) };
        let gathered = Gathered { parsed: vec![catalog], ..Gathered::default() };
        let input = Input { gathered, source_type: None, source_path: String::new(), anchor: None };
        let gate = Gate { advisories: self.advisories.clone(), ..Gate::default() };
        let findings = gate.with_request(&input, |request| Ok(trust::advisories_in(request.files, request)))?;
        let warnings: Vec<Safe> =
            findings.iter().map(|it| Safe::new(format!("{} ({})", it.message, it.severity))).collect();
        output::complain(WARNING, &warnings);
        Ok(warnings)
    }
}
