//! The most that one scan takes in. The manual states each of these.

pub const FILE_BYTES: usize = 256 << 20;
/// A syntax tree takes some thirty times the memory of its text.
pub const CODE_BYTES: usize = 32 << 20;
/// Words and punctuation marks in one file of code. Each takes over a hundred bytes in a syntax tree.
pub const CODE_TOKENS: usize = 4_000_000;
pub const BUNDLE_FILES: usize = 4096;
/// Bundles inside each other.
pub const BUNDLE_DEPTH: usize = 256;
/// What one bundle's imports, and the folders that it names, may add to it.
pub const DEPENDENCY_FILES: usize = 512;
pub const DEPENDENCY_BYTES: usize = 8 << 20;
/// What links may add to all the bundles of a scan. Each bundle reads its own copy.
pub const LINKED_FILES: usize = 100_000;
/// The scripts that one hook may lead to.
pub const HOOK_SCRIPTS: usize = 512;
pub const DEPTH: usize = 128;
pub const VALUES: usize = 50_000_000;
/// Line ends, commas, dots and opening brackets in a file of YAML or TOML, whose parsers keep up to some hundred bytes
/// for each.
pub const SEPARATORS: usize = 10_000_000;
pub const ARTIFACTS: usize = 1_000_000;
/// What YAML aliases may add to a document, in values and in bytes of text.
pub const ALIAS_VALUES: usize = 1_000_000;
pub const ALIAS_BYTES: usize = 32 << 20;
