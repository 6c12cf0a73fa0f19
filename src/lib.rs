//! toolvet vets Model Context Protocol servers before an agent trusts them.
//!
//! The supported interface is the command line and the file formats. This library exists for the
//! binary and its tests, and may change in any release.

// The full build finds dead code. Without `live`, parts of `trust` and `cli` have no caller.
#![cfg_attr(not(feature = "live"), allow(dead_code, unused_imports))]

// A module imports only those listed above it; tests/architecture.rs holds this order.

mod discover;

mod trust;

mod serve;

mod export;

mod inventory;

#[doc(hidden)]
pub mod fuzz;

#[doc(hidden)]
pub mod cli;
