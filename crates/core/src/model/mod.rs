//! What was found in the input: servers, how they start, and what they advertise.

mod artifact;
mod declared;
mod digest;
pub mod endpoint;
pub mod fingerprint;
mod inventory;
mod launch;
mod revision;
mod rotation;
mod skill;

pub use artifact::{Artifact, ArtifactKind, Field};
pub use declared::{Declared, Fact, Topic};
pub use digest::{Digest, content_digest, digest_of_members, is_unordered, surface_digest};
pub use inventory::{Inventory, Server};
pub use launch::{Launch, Package, Registry, Step, Variable, Word};
pub use revision::{Era, Revision, UnknownRevision};
pub use rotation::{launch_digests, rotation_forms};
pub use skill::{SKILL_FILE, Skill};
pub use toolvet_rules::Role;
