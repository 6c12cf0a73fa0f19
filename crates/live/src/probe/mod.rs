//! The audit's probes, score and grade.
//!
//! [`exercise`] sends the probes and records the replies. [`judge`] turns a record into a grade,
//! and touches no server.

mod arguments;
mod attempts;
mod echo;
mod grade;
mod guesses;
mod inputs;
mod judge;
mod learned;
mod payloads;
mod plan;
mod record;
mod session;

pub use arguments::Builder;
pub use inputs::{Inputs, strings_of, value_of};
pub use judge::{GradingOptions, ProbedServer, is_significant_write, judge, names_host, some_of};
pub use payloads::HOST as PROBE_HOST;
pub use plan::{AllowedTools, ProbeEnvironment, claims_read_only, name_of, rank};
pub use session::exercise;
pub use toolvet_core::model::fingerprint;
