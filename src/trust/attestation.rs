//! What a signer says of one audit. `schemas/attestation.schema.json` describes it; fields are only ever added.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::encoding::time;
use super::reference::{Identity, Package};
use toolvet_core::finding::Grade;
use toolvet_core::report::audit::{Category, Exercised, Status};

#[derive(Serialize, Deserialize)]
pub struct Attestation {
    pub server_ref: String,
    pub launch_digest: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub package: Option<Package>,
    pub tools_listed: usize,
    /// The tools that were called, with or without success.
    pub tools_exercised: Vec<String>,
    /// How many of them did their work. The first release did not record it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tools_succeeded: Option<usize>,
    pub fingerprint: String,
    pub content_digest: String,
    pub categories: BTreeMap<String, Status>,
    pub grade: Grade,
    pub score: u8,
    pub methodology: String,
    pub isolation: String,
    /// Of the report's file.
    pub evidence_sha256: String,
    #[serde(with = "time")]
    pub audited_at: Timestamp,
    #[serde(with = "time")]
    pub issued_at: Timestamp,
    #[serde(with = "time")]
    pub expires_at: Timestamp,
}

impl Attestation {
    pub fn exercised(&self) -> Option<Exercised> {
        self.tools_succeeded.map(|tools_exercised| Exercised { tools_exercised, tools_listed: self.tools_listed })
    }

    pub(super) fn identity(&self) -> Identity {
        Identity {
            reference: self.server_ref.clone(),
            launch_digest: Some(self.launch_digest.clone()),
            package: self.package.clone(),
        }
    }

    pub fn claim(self, id: String, signer: &str) -> Claim {
        Claim {
            id,
            signer: signer.into(),
            identity: self.identity(),
            exercised: self.exercised(),
            fingerprint: self.fingerprint,
            content_digest: Some(self.content_digest),
            has_called_a_tool: !self.tools_exercised.is_empty(),
            is_egress_verified: self.categories.get(Category::Overreach.code()) == Some(&Status::Pass),
            grade: self.grade,
            methodology: self.methodology,
            audited_at: self.audited_at,
            issued_at: self.issued_at,
            expires_at: Some(self.expires_at),
            revocation: None,
        }
    }
}
