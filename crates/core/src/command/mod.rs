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
mod guess;
mod options;
mod programs;
mod script;
mod specifier;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub use analyser::MAX_SCRIPT_BYTES;
pub use code::{credential_file_pattern, is_credential_file};
pub use entry::{TextKind, analyse_arguments, analyse_launch, analyse_text};
pub use specifier::{image, is_default_registry, is_exact_version, is_variable_name, repository};
pub use specifier::{is_local, parse as package};
pub use table::operand_of;
pub use toolvet_rules::commands::{Dialect, Operand};
