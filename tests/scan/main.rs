//! Loading, rules and reports, through the real binary.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

#[path = "../common/mod.rs"]
mod common;

mod broken_input;
mod catalogs;
mod clients;
mod containment;
mod discovery;
mod output;
mod properties;
mod rules;
