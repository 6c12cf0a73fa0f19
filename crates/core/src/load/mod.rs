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
mod other_syntaxes;
pub mod path_pattern;
mod read;
mod reference;
mod resolved;
mod server;
mod server_lists;
mod settings;
mod shape;
mod template;

pub use bundle_file::{bundle_file, locked_bundle_file, unread_bundle_file};
pub use code::{code_document, without_lone_returns};
pub use declared::{declared, is_declaration};
pub use input::{Gathered, Origin, ParsedFile};
pub use language::{Language, OtherLanguage, is_runnable};
pub use likelihood::{Likelihood, likelihood};
pub use loaded::Loaded;
pub use other_syntaxes::{has_other_syntax, is_dotenv, other_document};
pub use read::load;
pub use reference::{FollowOutcome, Followed, Reference, Start, Target};
pub use settings::references;
pub use shape::{pointers, recognises};
pub use template::recipe_without_tags;
