//! What the fuzzer calls. Each target takes any bytes, and panics only if toolvet is wrong.
//!
//! They are here, and not in `fuzz/`, so that the parsers stay private and `cargo test` can replay
//! the inputs in `fuzz/inputs`.

mod commands;
mod documents;
mod pipeline;
mod signed;
#[cfg(feature = "live")]
mod streams;

pub use commands::shell;
pub use documents::{json, text, toml, yaml};
pub use pipeline::{baseline, launch, policy, scan};
pub use signed::attestation;
#[cfg(feature = "live")]
pub use streams::*;
