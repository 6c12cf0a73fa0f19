//! What a server advertises, asked for with the handshake and the listing methods and nothing else.

mod catalog;
mod eras;
mod identity;
mod inspection;
mod json;
mod listing;

pub use catalog::Catalog;
pub use identity::{Identity, Resolved};
pub use inspection::{Inspection, inspect};
pub use listing::{List, Listing, read_list};
