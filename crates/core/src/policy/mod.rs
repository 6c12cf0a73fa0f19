//! What a team allows, how much each finding weighs, and what has been suppressed.

mod agents;
mod check;
mod custom;
mod decide;
mod definition;
mod draft;
mod error;
mod globs;
mod grades;
mod guard;
mod launches;
mod lists;
mod migrate;
mod parse;
mod path;
mod reader;
mod running;
mod summary;
mod suppression;
mod trust;
mod uri;
mod version;

pub use definition::Policy;
pub use draft::Draft;
pub use migrate::migrate;
pub use summary::PolicySummary;
pub use trust::Standing;
pub use version::Version;

use definition::{Scope, Selector, ServerEntry};
