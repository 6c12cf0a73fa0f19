//! `scan --source`, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod declared;
mod flow;
mod folders;
