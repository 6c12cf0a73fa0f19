//! toolvet as an MCP server.
//!
//! Whatever it returns is read by a model, so nothing scanned is quoted: see [`names`].

mod arguments;
mod error;
mod grades;
mod names;
mod protocol;
mod roots;
mod scans;
mod setup;
mod stdio;
mod tools;

pub use roots::Roots;
pub use setup::Setup;
pub use stdio::run;
