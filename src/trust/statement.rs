//! In-toto statements, version 1: what is inside an envelope.

use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::attestation::Attestation;
use super::claim::Claim;
use super::dsse::{self, Envelope};
use super::encoding::{cause, sha256, time};
use super::gate::Denial;
use super::keys::{PrivateKey, Signers};
use toolvet_core::doc::Problem;
use toolvet_core::secret::Safe;

const STATEMENT: &str = "https://in-toto.io/Statement/v1";
const ATTESTATION: &str = "urn:toolvet:attestation:1";
const REVOCATION: &str = "urn:toolvet:revocation:1";

pub enum Statement {
    Attestation(Box<Attestation>),
    Revocation(Revocation),
}

#[derive(Serialize, Deserialize)]
pub struct Revocation {
    /// The SHA-256 of the attestation's payload, which a new envelope around it does not change.
    pub attestation: String,
    /// The name that the index files the attestation under.
    pub server: String,
    pub reason: String,
    #[serde(with = "time")]
    pub revoked_at: Timestamp,
}

#[derive(Deserialize)]
struct Written<'w> {
    #[serde(rename = "_type")]
    kind: String,
    #[serde(rename = "predicateType")]
    predicate_type: String,
    #[serde(borrow)]
    predicate: &'w RawValue,
}

impl Statement {
    pub fn of(name: &str, envelope: &Envelope) -> Result<Self, Problem> {
        let invalid = |error| Problem::new(name, format!("the signed statement cannot be read: {}", cause(&error)));
        let Written { kind, predicate_type, predicate } = serde_json::from_slice(&envelope.payload).map_err(invalid)?;
        let is_in_toto = envelope.holds_a_statement() && kind == STATEMENT;
        match predicate_type.as_str() {
            ATTESTATION if is_in_toto => serde_json::from_str(predicate.get()).map(Self::Attestation).map_err(invalid),
            REVOCATION if is_in_toto => serde_json::from_str(predicate.get()).map(Self::Revocation).map_err(invalid),
            _ => Err(Problem::new(name, "the statement is not one of toolvet's, or needs a newer toolvet")),
        }
    }

    pub fn server(&self) -> String {
        match self {
            Self::Attestation(attestation) => attestation.identity().name(),
            Self::Revocation(revocation) => revocation.server.clone(),
        }
    }
}

/// A statement in its envelope, ready to be written.
pub struct Signed {
    pub text: String,
    pub(super) server: String,
    pub(super) is_revocation: bool,
}

impl Signed {
    pub fn attestation(attestation: &Attestation, key: &PrivateKey) -> Self {
        let subject = json!({ "name": attestation.server_ref, "digest": { "sha256": attestation.content_digest } });
        Self::new(ATTESTATION, subject, json!(attestation), attestation.identity().name(), key)
    }

    pub fn revocation(claim: &Claim, reason: &str, now: Timestamp, key: &PrivateKey) -> Self {
        let (server, reason) = (claim.identity.name(), Safe::new(reason).to_string());
        let subject = json!({ "name": server, "digest": { "sha256": claim.id } });
        let revocation = Revocation { attestation: claim.id.clone(), server: server.clone(), reason, revoked_at: now };
        Self::new(REVOCATION, subject, json!(revocation), server, key)
    }

    fn new(kind: &str, subject: Value, predicate: Value, server: String, key: &PrivateKey) -> Self {
        let statement =
            json!({ "_type": STATEMENT, "subject": [subject], "predicateType": kind, "predicate": predicate });
        let payload = statement.to_string().into_bytes();
        Self { text: dsse::sign(&payload, key), server, is_revocation: kind == REVOCATION }
    }
}

impl Claim {
    /// The payload is read only once its signature holds.
    pub fn read(path: &Path, signers: &Signers) -> Result<Self, Denial> {
        let name = path.to_string_lossy();
        let envelope = Envelope::parse(&name, &toolvet_fs::read_text(path, &name)?).map_err(|problem| Problem {
            cause: Safe::new(format!("{}; `toolvet trust attest` writes an attestation", problem.cause)),
            ..problem
        })?;
        let signer = envelope.signer(signers)?;
        match Statement::of(&name, &envelope)? {
            Statement::Attestation(attestation) => Ok(attestation.claim(sha256(&envelope.payload), signer.short_id())),
            Statement::Revocation(_) => Err(Problem::new(&name, "this is a revocation, not an attestation").into()),
        }
    }
}
