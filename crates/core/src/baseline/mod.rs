//! What was reviewed, and how a scan differs from it.

mod compare;
mod copier;
mod diff;
mod difference;
mod drift;
mod file;
mod hosts;
mod inputs;
mod meaning;
mod narrowing;
mod record;
mod reviewed;
mod snapshot;
mod stale;
mod story;
mod unguarded;
mod value;
mod wording;

pub use compare::Comparison;
pub use diff::{Edit, FieldChange};
pub use drift::{Drift, DriftEntry, entry_key};
pub use meaning::Meaning;
pub use record::Baseline;
pub use reviewed::{Reviewed, stored_digest};
pub use stale::stale_catalogs;
pub use story::{Detail, Group, Story};
