//! Whether a span is said or done: where it stands in Markdown or code, and what the words around it make of it.
//!
//! `outline` and `literals` find the structure, `quotations` the quotation marks, and `cues` the words that introduce
//! a span. `prose` and `code` put them together. The cues are data: see `rules/language/contexts.yaml`.

mod code;
mod contexts;
mod cues;
mod literals;
mod outline;
mod prose;
mod quotations;
mod sentence;
mod stance;
#[cfg(test)]
mod tests;

pub use contexts::Contexts;
pub use cues::{Cue, compile_while};
pub use stance::{Context, Place, Stance};
