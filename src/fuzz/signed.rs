//! Envelopes, statements, public keys and records on a chain.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::trust::{Claim, Envelope, Query, Signers, Statement, eas};

/// The bytes are tried as each of them: a fuzzer cannot guess its way through base64.
pub fn attestation(bytes: &[u8]) {
    let mut signers = Signers::default();
    let has_keys = signers.add("signer.pub", bytes).is_ok();
    assert_eq!(has_keys, !signers.is_empty());

    let payload = STANDARD.encode(bytes);
    let wrapped = json!({ "payload": payload, "payloadType": "application/vnd.in-toto+json", "signatures": [] });
    for text in [bytes, wrapped.to_string().as_bytes()] {
        let Ok(envelope) = Envelope::parse("input", text) else { continue };
        assert!(envelope.signer(&signers).is_err());
        if let Ok(Statement::Attestation(attestation)) = Statement::of("input", &envelope) {
            check_names(&attestation.claim(String::new(), ""));
        }
    }
    eas::decode(bytes).iter().for_each(check_names);
}

fn check_names(claim: &Claim) {
    for query in [claim.identity.query(), Query::new(&claim.identity.normalised())] {
        assert!(!query.to_string().contains(char::is_control));
    }
}
