//! toolvet vets Model Context Protocol servers before an agent trusts them.
//!
//! The supported interface is the command line and the file formats. This library exists for the
//! binary and its tests, and may change in any release.

// A module imports only those listed above it; tests/architecture.rs holds this order.

#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod secret;

#[doc(hidden)]
pub mod doc;

#[doc(hidden)]
pub mod model;

mod finding;

mod load;

mod rules;

mod baseline;

mod policy;

mod report;

mod scan;

// Only the modules from here on may touch a file, a socket or a process: see clippy.toml.

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod files;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod mcp;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod inspect;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod sandbox;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod target;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod probe;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod observe;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod trust;

#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod serve;

#[doc(hidden)]
pub mod fuzz;

#[doc(hidden)]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
pub mod cli;
