//! What the fuzzer calls. Each target takes any bytes, and panics only if toolvet is wrong.
//!
//! They are here, and not in `fuzz/`, so that the parsers stay private and `cargo test` can replay
//! the inputs in `fuzz/inputs`.

mod bundles;
mod commands;
mod documents;
mod edits;
mod pipeline;
#[cfg(feature = "live")]
mod references;
#[cfg(feature = "live")]
mod relay;
mod signed;
#[cfg(feature = "live")]
mod streams;

pub use bundles::{archive, context, javascript, python};
pub use commands::shell;
pub use documents::{json, text, toml, yaml};
pub use edits::edit;
pub use pipeline::{agent, baseline, launch, policy, scan};
#[cfg(feature = "live")]
pub use references::reference;
#[cfg(feature = "live")]
pub use relay::guard;
pub use signed::attestation;
#[cfg(feature = "live")]
pub use streams::*;
