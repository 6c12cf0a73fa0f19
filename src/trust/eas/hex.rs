//! Addresses and uids, which are written as `0x` and hex digits.

use toolvet_core::text::hex;

use crate::trust::encoding::from_hex;

pub type Address = [u8; 20];
pub type Uid = [u8; 32];

#[derive(Debug, thiserror::Error)]
#[error("expected 0x and {digits} hex digits")]
pub struct InvalidHex {
    digits: usize,
}

pub fn bytes<const N: usize>(text: &str) -> Result<[u8; N], InvalidHex> {
    from_hex(text).and_then(|bytes| bytes.try_into().ok()).ok_or(InvalidHex { digits: 2 * N })
}

pub(super) fn prefixed(bytes: &[u8]) -> String {
    format!("0x{}", hex(bytes))
}
