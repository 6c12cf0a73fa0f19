//! Changes a JSON, YAML or TOML file and keeps the rest of it: comments, layout, encoding and line ends.

mod brackets;
mod editor;
mod route;
mod splice;
#[cfg(test)]
mod tests;
mod toml;
mod value;
mod yaml;

pub use editor::Editor;
pub use route::{Route, Step};
pub use splice::{Splice, spliced};
pub use value::Value;
