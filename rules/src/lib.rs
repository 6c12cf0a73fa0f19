//! toolvet's knowledge as data: the rule files beside this folder, and the language that they are written in.
//!
//! `build.rs` checks the files and embeds them, so a scan parses no YAML. The supported interface is the command line
//! and the file formats, and this library may change in any release.

pub mod built_in;
mod family;
mod role;
mod rule;
mod severity;

pub use family::Family;
pub use role::Role;
pub use rule::{Confidence, Example, Examples, Pattern, Rule, Verdict};
pub use severity::{Severity, Threshold};

/// OSV records of MCP servers, as a JSON list.
pub const ADVISORIES: &[u8] = include_bytes!("../advisories.json");
/// One `registry name` a line.
pub const POPULAR_PACKAGES: &str = include_str!("../popular-packages.txt");
