//! `scan --source`, through the real binary.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

#[path = "../common/mod.rs"]
mod common;

mod declared;
mod flow;
mod folders;
