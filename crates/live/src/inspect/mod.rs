//! What a server advertises, asked for with the handshake and the listing methods and nothing else.

mod catalog;
mod eras;
mod identity;
mod inspection;
mod json;
mod listing;

pub use catalog::Catalog;
pub(crate) use eras::meaning_with;
pub use identity::{Identity, Resolved};
pub use inspection::{Inspection, inspect};
pub(crate) use json::with_texts;
pub use listing::{List, Listing, read_list};
