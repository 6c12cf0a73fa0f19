//! The Ethereum Attestation Service: a record to publish, and reading one back. No transaction is ever sent.

mod abi;
mod chain;
mod record;

pub use chain::{Chain, Wanted};
pub use record::{SCHEMA, decode, encode};

use super::encoding::{from_hex, hex};

pub type Address = [u8; 20];
pub type Uid = [u8; 32];

/// For clap.
pub fn bytes<const N: usize>(text: &str) -> Result<[u8; N], String> {
    from_hex(text)
        .and_then(|bytes| bytes.try_into().ok())
        .ok_or_else(|| format!("expected 0x and {} hex digits", 2 * N))
}

fn prefixed(bytes: &[u8]) -> String {
    format!("0x{}", hex(bytes))
}
