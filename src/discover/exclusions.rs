//! The globs of paths to leave out.

use globset::{Glob, GlobBuilder, GlobSet};

use toolvet_core::doc::{Document, Problem};
use toolvet_core::policy::Policy;

/// The library's own message would repeat the pattern, which clap has quoted already.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.kind())]
pub struct InvalidGlob(globset::Error);

pub fn glob(pattern: &str) -> Result<Glob, InvalidGlob> {
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
    GlobBuilder::new(pattern).literal_separator(true).build().map_err(InvalidGlob)
}

/// A policy is read for these before the search starts.
pub fn excluded_by(policy: &Document) -> Result<GlobSet, Vec<Problem>> {
    let entries = Policy::parse_untested(policy)?.excluded;
    let globs = entries.iter().map(|entry| glob(entry.text()).map_err(|error| vec![entry.problem(error.to_string())]));
    GlobSet::new(globs.collect::<Result<Vec<_>, _>>()?)
        .map_err(|error| vec![policy.root().problem(error.kind().to_string())])
}
