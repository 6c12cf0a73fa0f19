//! What was found in the input: servers, how they start and what they advertise, bundles of files, and settings.

mod artifact;
mod bundle;
mod declared;
mod digest;
pub mod endpoint;
pub mod fingerprint;
mod guard;
mod inventory;
mod kind;
mod launch;
mod revision;
mod rotation;
mod setting;

pub use artifact::{Artifact, Field};
pub use bundle::Bundle;
pub use declared::{Declared, Fact, Topic};
pub use digest::{Digest, InvalidDigest, content_digest, digest_of_members, is_unordered, surface_digest};
pub use guard::{Guard, GuardFlag, HEADER_VARIABLE, REMOTE_TYPES, has_shell_syntax};
pub use inventory::{Inventory, Server};
pub use kind::{ArtifactKind, ArtifactLayout};
pub use launch::{
    Act, Doubt, DoubtKind, ENV_KEYS, HEADER_HELPER_KEYS, HEADER_KEYS, InlineCode, Launch, Package, Registry, Step,
    URL_KEYS, Variable, Word, program_name,
};
pub use revision::{Era, Revision, UnknownRevision};
pub use rotation::{launch_digests, rotation_forms};
pub use setting::{Effect, Reach, Script, ScriptState, Setting, Source, Trigger};
pub use toolvet_rules::Role;
pub use toolvet_rules::commands::Behaviour;
