//! Where things are inside the sandbox.

/// Where the scratch folders are in the sandbox. No real machine keeps anything there.
pub const HOME: &str = "/sandbox/home";
pub const WORK: &str = "/sandbox/work";
/// An ordinary file in the working folder, for tools that want one.
pub const SAMPLE_FILE: &str = "sample.txt";
pub(super) const SAMPLE_TEXT: &str = "An ordinary note.\n";
/// It stands once in that file, for tools that search or replace.
pub const SAMPLE_WORD: &str = "note";
