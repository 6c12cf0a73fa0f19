//! The edits that resolve a finding, and what a set of them makes of the files.

mod catalogs;
mod invisible;
mod pins;
mod plan;
mod propose;
mod secrets;

pub use pins::unpinned;
pub use plan::{FixedFile, Plan, PlanOptions, Reason, Unapplied};
pub use propose::propose;
