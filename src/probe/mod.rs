//! The audit's probes, score and grade.
//!
//! [`exercise`] sends the probes and records the replies. [`judge`] turns a record into a grade,
//! and touches no server.

mod echo;
pub mod fingerprint;
mod grade;
mod judge;
mod local;
mod payloads;
mod plan;
mod record;
mod session;
pub mod target;

pub use judge::{Case, Setting, judge};
pub use local::{Local, Options};
pub use plan::Consent;
pub use session::exercise;
