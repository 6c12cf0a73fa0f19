//! The Ethereum Attestation Service: a record to publish, and reading one back. No transaction is ever sent.

mod abi;
#[cfg(feature = "live")]
pub mod chain;
mod hex;
mod record;

pub use hex::{Address, Uid, bytes};
pub use record::{SCHEMA, decode, encode};
