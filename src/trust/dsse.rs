//! The Dead Simple Signing Envelope, version 1.

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use serde::Deserialize;
use serde_json::json;

use super::encoding::parse;
use super::gate::{Reason, Refusal};
use super::keys::{PrivateKey, PublicKey, Signers};
use toolvet_core::doc::Problem;

const PAYLOAD_TYPE: &str = "application/vnd.in-toto+json";
/// Each is tried with every listed key.
const MAX_SIGNATURES: usize = 16;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Written {
    payload: String,
    payload_type: String,
    signatures: Vec<Signature>,
}

#[derive(Deserialize)]
struct Signature {
    /// A hint, which nothing protects.
    keyid: Option<String>,
    sig: String,
}

pub struct Envelope {
    /// Anyone's words, until [`Self::signer`] has found whose.
    pub payload: Vec<u8>,
    payload_type: String,
    signatures: Vec<Signature>,
}

pub fn sign(payload: &[u8], key: &PrivateKey) -> String {
    let signature = STANDARD.encode(key.sign(&signed_bytes(PAYLOAD_TYPE, payload)));
    let envelope = json!({
        "payload": STANDARD.encode(payload),
        "payloadType": PAYLOAD_TYPE,
        "signatures": [{ "keyid": key.public().id, "sig": signature }],
    });
    format!("{envelope:#}\n")
}

/// The specification's pre-authentication encoding.
fn signed_bytes(payload_type: &str, payload: &[u8]) -> Vec<u8> {
    [format!("DSSEv1 {} {payload_type} {} ", payload_type.len(), payload.len()).as_bytes(), payload].concat()
}

/// The specification allows either alphabet.
fn decoded(text: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD.decode(text.trim_end_matches('=').replace('-', "+").replace('_', "/")).ok()
}

impl Envelope {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let Written { payload, payload_type, signatures } = parse(name, bytes, "a DSSE envelope")?;
        if signatures.len() > MAX_SIGNATURES {
            return Err(Problem::new(name, format!("the envelope has over {MAX_SIGNATURES} signatures")));
        }
        let payload = decoded(&payload).ok_or_else(|| Problem::new(name, "`payload` is not base64"))?;
        Ok(Self { payload, payload_type, signatures })
    }

    pub fn holds_a_statement(&self) -> bool {
        self.payload_type == PAYLOAD_TYPE
    }

    pub fn signer<'s>(&self, signers: &'s Signers) -> Result<&'s PublicKey, Refusal> {
        let message = signed_bytes(&self.payload_type, &self.payload);
        let signatures: Vec<Vec<u8>> = self.signatures.iter().filter_map(|one| decoded(&one.sig)).collect();
        let is_named = |key: &&PublicKey| self.signatures.iter().any(|one| one.keyid.as_ref() == Some(&key.id));
        let (named, others): (Vec<_>, Vec<_>) = signers.0.iter().partition(is_named);
        let has_signed = |key: &&&PublicKey| signatures.iter().any(|signature| key.has_signed(&message, signature));
        match named.iter().chain(&others).find(has_signed) {
            Some(key) => Ok(key),
            None if named.is_empty() && !self.signatures.is_empty() => Err(Reason::UnlistedSigner.into()),
            None => Err(Reason::BadSignature.into()),
        }
    }
}
