//! Attestations, the index, and the gate that checks them.
//!
//! A signed file and a record on a chain both become a [`Claim`]. [`Terms`] say whether a claim is
//! good enough, and [`Claim::covers`] whether it is about the [`Surface`] at hand.

mod advisories;
mod attestation;
mod claim;
mod dsse;
pub mod eas;
mod encoding;
mod evidence;
mod gate;
mod index;
mod keys;
mod lookup;
mod policy;
mod reference;
mod statement;
mod store;
mod surface;

pub use advisories::advisories_in;
pub use attestation::Attestation;
pub use claim::Claim;
pub use dsse::Envelope;
pub use evidence::Evidence;
pub use gate::{Denial, Refusal, Terms};
pub use index::Index;
pub use keys::{PrivateKey, Signers};
pub use lookup::{Answer, Entry};
pub use policy::with_grades;
pub use reference::Query;
pub use statement::{Signed, Statement};
pub use store::{Store, WebFolder};
pub use surface::Surface;
