//! Loading, rules and reports, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod broken_input;
mod catalogs;
mod clients;
mod containment;
mod discovery;
mod launches;
mod logging;
mod output;
mod properties;
mod readers;
mod related;
mod rules;
