//! The command analyser: what a command line runs, fetches, sends and changes, and what could not be determined.
//!
//! [`syntax`] turns text into simple commands. `script` and `expand` follow data through their pipes, files and
//! variables. `programs` and `effects` apply what `rules/commands` says of each program, and `guess` deals with all
//! others. Nothing is run, and no file is opened.

mod analyser;
mod code;
mod effects;
mod embedded;
mod entry;
mod expand;
mod fetch;
mod files;
mod guess;
mod known;
mod network;
mod options;
mod programs;
mod script;
mod specifier;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod texts;
mod value;

pub use analyser::{EmbeddedCode, MAX_SCRIPT_BYTES};
pub use embedded::{has_trigger, may_hold_command};
pub use entry::{analyse_arguments, analyse_launch, analyse_words};
pub use specifier::parse as package;
pub use specifier::{image, is_default_registry, is_exact_version, is_variable_name, repository};
pub use table::operand_of;
pub use texts::{
    INSERTED, Piece, ScriptFacts, UNKNOWN, analyse_line, analyse_script, analyse_text, is_command, without_vague,
};
pub use toolvet_rules::commands::{Dialect, Operand};
