//! The files that toolvet reads: whose each is, where it lies, and what it holds.
//!
//! Adding a client, or a kind of file, is one row of `table`. A key that runs or grants something is one row of
//! `client_keys`. How a file is read follows from the kind of artifact that it is.

mod client_keys;
mod keys;
mod lookup;
mod row;
mod table;

pub use client_keys::{CLAUDE_SETTINGS, PLUGIN, PLUGIN_DEFAULTS};
pub use keys::{Key, Part, Reading};
pub use lookup::{bundle_at, bundles, config_at, configs, for_part, is_client_folder, is_client_subfolder};
pub use row::{Entries, FileKind};
pub use table::{FILE_KINDS, SKILL, SKILL_FILE};
