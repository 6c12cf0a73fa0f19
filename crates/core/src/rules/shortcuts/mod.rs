//! What stands in front of the plain loop to save time. None of it changes a result: `tests` compares the two, and
//! docs/performance.md gives what each shortcut saves.

mod checker;
mod choice;
mod clean_texts;
mod copies;
mod kept_variants;
#[cfg(test)]
mod tests;

pub(super) use checker::FastChecker;
pub use choice::Shortcuts;
pub(crate) use clean_texts::CleanTextCache;
pub(super) use copies::{check_each_once, with_copies};
