//! Fetches a package into a cache without running any of its code.

mod cache;
mod dependencies;
pub(super) mod entry;
mod error;
mod github;
mod npm;
mod pypi;
mod spec;
mod tool;

pub(super) use cache::fetch;
pub use error::{EntryError, StageError};
pub use spec::{InvalidPackage, PackageSpec};
