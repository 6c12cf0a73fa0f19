//! What was found in the input: servers, how they start, and what they advertise.

mod digest;
mod inventory;
mod launch;
mod subject;

pub use digest::{Digest, content_digest, digest_of_members, digest_with, is_unordered};
pub use inventory::{Inventory, Server};
pub use launch::{Launch, Package, Registry, Step, Variable, Word};
pub use subject::{Field, Subject, SubjectKind};
