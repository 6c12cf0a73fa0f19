//! Hex, hashes, times and JSON, as the signed formats write them.

use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use toolvet_core::doc::{Position, Problem};
use toolvet_core::text::hex;

/// With or without `0x`.
pub fn from_hex(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.strip_prefix("0x").unwrap_or(text).as_bytes().as_chunks::<2>() else { return None };
    let digit = |byte: u8| char::from(byte).to_digit(16);
    pairs.iter().map(|[high, low]| u8::try_from(digit(*high)? << 4 | digit(*low)?).ok()).collect()
}

pub fn sha256(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// `what` is what the file should be, such as "an attestation".
pub fn parse<T: DeserializeOwned>(name: &str, bytes: &[u8], what: &str) -> Result<T, Problem> {
    serde_json::from_slice(bytes).map_err(|error| {
        let position = Position { line: error.line().max(1), column: error.column().max(1) };
        Problem::at(name, position, format!("this is not {what}: {}", cause(&error)))
    })
}

/// Most of the library's messages quote the input. These name only fields of ours.
pub fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.split_once(" at line") {
        Some((start, _)) if start.starts_with("missing field") || start.starts_with("duplicate field") => start.into(),
        _ if error.is_data() => "a value has the wrong form".into(),
        _ => "it is not valid JSON".into(),
    }
}

/// For serde: RFC 3339, in whole seconds.
pub mod time {
    use jiff::Timestamp;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{time:.0}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(|_| de::Error::custom("expected a time"))
    }
}
