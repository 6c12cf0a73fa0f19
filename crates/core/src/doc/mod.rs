//! One spanned tree for JSON, YAML and TOML. It keeps duplicate keys and the text of numbers.

mod builder;
mod document;
pub mod edit;
mod encoding;
mod error;
mod excerpts;
mod front_matter;
mod json;
mod kind;
pub mod limits;
mod lines;
mod locate;
mod node;
mod parse;
mod place;
mod plain;
mod problem;
mod syntax;
mod syntax_hints;
mod toml;
mod tree;
mod yaml;

pub use builder::NodeArena;
pub use document::Document;
pub use encoding::{FileEncoding, decode};
pub use excerpts::Excerpt;
pub use kind::Kind;
pub use lines::Position;
pub use node::Node;
pub use problem::Problem;
pub use syntax::Syntax;
