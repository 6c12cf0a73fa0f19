//! Fetches a package or an image into a cache without running any of its code.

mod cache;
mod dependencies;
pub(super) mod entry;
mod error;
mod github;
mod image_reference;
mod image_store;
#[cfg(target_os = "linux")]
mod layers;
mod npm;
#[cfg(target_os = "linux")]
mod pull;
mod pypi;
mod spec;
mod tool;

pub(super) use cache::fetch;
pub use error::{EntryError, StageError};
pub use image_reference::ImageReference;
pub(super) use image_store::pull_into_engine;
#[cfg(target_os = "linux")]
pub(super) use layers::within;
#[cfg(target_os = "linux")]
pub(super) use pull::pull;
pub use spec::{InvalidPackage, PackageSpec};
pub(super) use tool::Staging;
