//! From parsed files to the model. Configs and catalogs are recognised by shape as well as by name.

mod bundle;
mod catalog;
mod code;
mod declared;
pub mod file_kinds;
mod input;
mod keys;
mod launch;
mod likelihood;
mod loaded;
mod manifest;
pub mod path_pattern;
mod read;
mod resolved;
mod server;
mod shape;

pub use bundle::bundle_file;
pub use code::{Language, code_document};
pub use declared::{declared, is_declaration};
pub use input::{Gathered, Origin, ParsedFile};
pub use likelihood::{Likelihood, likelihood};
pub use loaded::Loaded;
pub use read::load;
pub use shape::{pointers, recognises};
