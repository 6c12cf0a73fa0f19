//! What it means that data gets from a source to a sink, in any language.
//!
//! The command analyser follows data through shell text, and `rules::source` through Python and JavaScript. Both mark
//! values with a [`Taint`], and ask here what sending, running, writing or removing one amounts to.

mod address;
mod files;
mod judge;
mod taint;
#[cfg(test)]
mod tests;
mod vendors;

pub use address::Host;
pub use files::{
    credential_file_pattern, file_name, is_credential_file, is_credential_store, is_users_keys, private_file,
    whole_folder,
};
pub use judge::{
    Message, hands_out_credentials, is_installer_of, of_removing, of_running, of_scheduling, of_sending, of_writing,
};
pub use taint::{Action, Place, SavedFiles, Source, Taint, output_key};
pub use toolvet_rules::commands::Concern;
pub use toolvet_rules::flow::SourceKind;
pub use vendors::{Ownership, holds_credential, is_drop_host, ownership};
