//! From parsed files to the model. Configs and catalogs are recognised by shape as well as by name.

mod bundle;
mod bundle_file;
mod catalog;
mod code;
mod declared;
pub mod file_kinds;
mod input;
mod keys;
mod language;
mod launch;
mod likelihood;
mod loaded;
mod manifest;
pub mod path_pattern;
mod read;
mod resolved;
mod server;
mod server_lists;
mod shape;
mod template;

pub use bundle_file::{bundle_file, unread_bundle_file};
pub use code::code_document;
pub use declared::{declared, is_declaration};
pub use input::{Gathered, Origin, ParsedFile};
pub use language::{Language, OtherLanguage};
pub use likelihood::{Likelihood, likelihood};
pub use loaded::Loaded;
pub use read::load;
pub use shape::{pointers, recognises};
pub use template::recipe_without_tags;
