//! Content digests: the same for any layout of the same values, different for any other values.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use sha2::{Digest as _, Sha256};

use crate::doc::{Kind, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    /// Each part is preceded by its length, so no two lists of parts give the same bytes.
    pub fn of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self(hasher.finalize().into())
    }

    /// Git may check a file out with either line ending, so the two count as one.
    pub fn of_text(text: &str) -> Self {
        if text.contains('\r') { Self::of(["string", &text.replace("\r\n", "\n")]) } else { Self::of(["string", text]) }
    }

    pub fn of_scalar(node: Node) -> Self {
        match node.kind() {
            Kind::String => Self::of_text(node.text()),
            Kind::Number => Self::of(["number", &canonical_number(node.text())]),
            _ => Self::of(["word", node.text()]),
        }
    }

    pub fn of_list(items: &[Self]) -> Self {
        Self::of([&b"list"[..]].into_iter().chain(items.iter().map(AsRef::as_ref)))
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |at: usize| b"0123456789abcdef"[usize::from(self.0[at / 2] >> (4 - at % 2 * 4) & 15)];
        f.write_str(str::from_utf8(&std::array::from_fn::<u8, 64, _>(digit)).map_err(|_| fmt::Error)?)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 64 hex digits")]
pub struct InvalidDigest;

impl FromStr for Digest {
    type Err = InvalidDigest;

    fn from_str(hex: &str) -> Result<Self, InvalidDigest> {
        if hex.len() != 64 || !hex.bytes().all(|b| b.is_ascii_hexdigit()) {
            return Err(InvalidDigest);
        }
        Ok(Self(std::array::from_fn(|at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap_or_default())))
    }
}

impl Serialize for Digest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A tree of hashes, so that a copy can give the digest of a value that it must not show.
pub fn content_digest(node: Node) -> Digest {
    match node.kind() {
        Kind::Map => {
            digest_of_members(node.members().map(|member| <[Node; 2]>::from(member).map(content_digest)).collect())
        }
        Kind::List => {
            let mut items: Vec<Digest> = node.items().map(content_digest).collect();
            if is_unordered(node) {
                items.sort_unstable();
            }
            Digest::of_list(&items)
        }
        _ => Digest::of_scalar(node),
    }
}

/// Of all that a server advertises, from its entry in a catalog. Signed attestations hold it, so it must not change.
pub fn surface_digest(entry: Node) -> Digest {
    const OURS: [&str; 4] = ["server_ref", "launch_digest", "resolved_package", "protocolVersion"];
    let member = |(key, value): (Node, Node)| {
        if !value.is_list() {
            return [key, value].map(content_digest);
        }
        let mut items: Vec<Digest> = value.items().map(content_digest).collect();
        items.sort_unstable();
        [content_digest(key), Digest::of_list(&items)]
    };
    digest_of_members(entry.members().filter(|(key, _)| !OURS.contains(&key.text())).map(member).collect())
}

pub fn digest_of_members(mut members: Vec<[Digest; 2]>) -> Digest {
    members.sort_unstable();
    Digest::of([&b"map"[..]].into_iter().chain(members.iter().flatten().map(AsRef::as_ref)))
}

/// Whether JSON Schema gives this list's order no meaning. Inside a literal value, order counts.
pub fn is_unordered(list: Node) -> bool {
    let is_literal = |node: Node| {
        let is_property = node.parent().is_some_and(|parent| parent.key_text() == "properties");
        let in_schema = || node.ancestors().any(|outer| outer.key_text().to_ascii_lowercase().ends_with("schema"));
        matches!(node.key_text(), "default" | "const" | "examples" | "enum") && !is_property && in_schema()
    };
    matches!(list.key_text(), "required" | "enum" | "type") && !list.ancestors().skip(1).any(is_literal)
}

/// Digits and a power of ten, so that `1.50`, `15e-1` and `1.5` agree and nothing is rounded.
fn canonical_number(written: &str) -> String {
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let Ok(exponent) = exponent.parse::<i64>() else { return written.into() };
    let (whole, fraction) = mantissa
        .trim_start_matches(['+', '-'])
        .split_once('.')
        .unwrap_or((mantissa.trim_start_matches(['+', '-']), ""));
    let digits = format!("{whole}{fraction}");
    let significant = digits.trim_end_matches('0');
    let power = i128::from(exponent) + (digits.len() - significant.len()) as i128 - fraction.len() as i128;
    match significant.trim_start_matches('0') {
        "" => "0".into(),
        digits => format!("{}{digits}e{power}", if written.starts_with('-') { "-" } else { "" }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Document;

    fn digest(json: &str) -> Digest {
        content_digest(Document::parse("a.json", json.into()).unwrap().root())
    }

    #[test]
    fn layout_does_not_count() {
        assert_eq!(digest(r#"{"a": 1.50, "enum": [1, 200]}"#), digest(r#"{"enum":[2e2,1],"\u0061":15e-1}"#));
    }

    #[test]
    fn values_and_meaningful_order_count() {
        for (one, other) in [
            ("9007199254740992", "9007199254740993"),
            ("1", "\"1\""),
            ("null", "\"\""),
            ("[]", "{}"),
            (r#"{"args": [1, 2]}"#, r#"{"args": [2, 1]}"#),
            (r#"{"inputSchema": {"default": {"type": [1, 2]}}}"#, r#"{"inputSchema": {"default": {"type": [2, 1]}}}"#),
        ] {
            assert_ne!(digest(one), digest(other), "{one}");
        }
    }
}
