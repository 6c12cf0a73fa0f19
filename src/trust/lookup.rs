//! Which of an index's attestations speaks for a server.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::claim::Claim;
use super::gate::{Denial, Reason, Refusal};
use super::index::Index;
use super::keys::Signers;
use super::reference::{Identity, Query};
use super::surface::Surface;
use toolvet_core::doc::Problem;
use toolvet_core::text::quoted;

pub struct Answer {
    pub latest: Option<Claim>,
    /// Other versions that have an attestation.
    pub other_versions: BTreeSet<String>,
    /// How many of the server's files no listed key has signed.
    pub unlisted: usize,
}

/// A claim, and whether it holds today.
pub struct Entry<'c> {
    pub claim: &'c Claim,
    pub validity: Result<(), Refusal>,
}

impl Index {
    pub fn look_up(&self, query: &Query, signers: &Signers) -> Result<Answer, Vec<Problem>> {
        self.look_up_among(query, signers, |_| true)
    }

    /// The attestation of this very launch line or URL.
    pub fn claim_for(&self, surface: &Surface, signers: &Signers) -> Result<Claim, Denial> {
        let (query, applies) =
            (surface.identity.query(), |claim: &Claim| claim.identity.is_started_like(&surface.identity));
        Ok(self.look_up_among(&query, signers, applies)?.into_claim(&surface.identity)?)
    }

    /// The latest audit decides, even if it is revoked or has expired: an older and better grade never stands in.
    pub(super) fn look_up_among(
        &self,
        query: &Query,
        signers: &Signers,
        applies: impl Fn(&Claim) -> bool,
    ) -> Result<Answer, Vec<Problem>> {
        let found = self.find(Some(&query.name), signers);
        if !found.problems.is_empty() {
            return Err(found.problems);
        }
        let version_of = |claim: &Claim| claim.identity.version().map(String::from);
        let mut other_versions: BTreeSet<String> = found.claims.iter().filter_map(version_of).collect();
        let is_wanted =
            |claim: &Claim| (query.version.is_none() || version_of(claim) == query.version) && applies(claim);
        let candidates = found.claims.into_iter().filter(is_wanted);
        let latest = candidates.max_by_key(|one| (one.audited_at, one.issued_at, one.revocation.is_some(), one.grade));
        other_versions.retain(|version| Some(version) != latest.as_ref().and_then(version_of).as_ref());
        Ok(Answer { latest, other_versions, unlisted: found.unlisted })
    }
}

impl Answer {
    pub(super) fn into_claim(self, of: &Identity) -> Result<Claim, Refusal> {
        let server = quoted(&of.reference);
        let by_whom = if self.unlisted > 0 { " by a signer that you listed" } else { "" };
        self.latest.ok_or_else(|| Reason::NoAttestation.with(format!("the index has none of {server}{by_whom}")))
    }
}

impl<'c> Entry<'c> {
    pub fn new(claim: &'c Claim, now: Timestamp) -> Self {
        Self { claim, validity: claim.is_in_force(now) }
    }

    pub fn status(&self) -> &'static str {
        match self.validity.as_ref().map_err(|refusal| refusal.reason) {
            Ok(()) => "graded",
            Err(Reason::Revoked) => "revoked",
            Err(Reason::Expired) => "expired",
            Err(_) => "not-yet-valid",
        }
    }

    pub fn to_json(&self) -> Value {
        let mut entry = self.claim.to_json();
        entry["status"] = json!(self.status());
        entry
    }
}
