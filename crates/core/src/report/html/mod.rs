//! One self-contained page for a reviewer. All of it is there without its script, which only filters.
//!
//! The markup is in `templates/`, which escapes every value. These files prepare what the templates show.

mod findings;
mod head;
mod page;
mod prose;
mod rows;
mod servers;

pub use head::Head;
pub(super) use page::write;
pub use prose::Prose;
