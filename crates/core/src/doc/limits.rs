//! The most that one scan takes in. The manual states each of these.

pub const FILE_BYTES: usize = 256 << 20;
/// A syntax tree takes some thirty times the room of its text.
pub const CODE_BYTES: usize = 32 << 20;
pub const BUNDLE_FILES: usize = 4096;
pub const DEPTH: usize = 128;
pub const VALUES: usize = 50_000_000;
pub const ARTIFACTS: usize = 1_000_000;
/// What YAML aliases may add to a document, in values and in bytes of text.
pub const ALIAS_VALUES: usize = 1_000_000;
pub const ALIAS_BYTES: usize = 32 << 20;
