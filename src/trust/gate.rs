//! Allows or refuses. Nothing here reads a file, the clock or the network.

use std::fmt;

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;

use super::claim::{Claim, day};
use super::reference::Identity;
use super::surface::Surface;
use toolvet_core::doc::Problem;
use toolvet_core::finding::Grade;
use toolvet_core::report::audit::{EARLIER_METHODOLOGIES, METHODOLOGY};
use toolvet_core::secret::Safe;
use toolvet_core::text::{listed, quoted};

/// How far the signer's clock may be ahead of ours.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(10);

/// Scripts go by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NoAttestation,
    WrongChain,
    BadSignature,
    UnlistedSigner,
    Revoked,
    Expired,
    NotYetValid,
    UnacceptedMethodology,
    GradeTooLow,
    Unexercised,
    EgressUnverified,
    OtherServer,
    PackageChanged,
    SurfaceChanged,
}

impl Reason {
    /// In fixed words, which hold nothing that a server or a signer chose.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NoAttestation => "there is no attestation",
            Self::WrongChain => "the node is on another chain",
            Self::BadSignature => "the signature does not match the content",
            Self::UnlistedSigner => "the signer is not one that you listed",
            Self::Revoked => "the attestation was revoked",
            Self::Expired => "the attestation has expired",
            Self::NotYetValid => "the attestation is dated in the future",
            Self::UnacceptedMethodology => "the methodology is not accepted",
            Self::GradeTooLow => "the grade is below the minimum",
            Self::Unexercised => "the audit called no tool",
            Self::EgressUnverified => "the audit did not verify egress",
            Self::OtherServer => "the attestation is for another server",
            Self::PackageChanged => "the package has changed since the audit",
            Self::SurfaceChanged => "the surface has changed since the audit",
        }
    }

    pub(super) fn with(self, detail: impl AsRef<str>) -> Refusal {
        Refusal { reason: self, detail: Some(Safe::new(detail)) }
    }
}

pub struct Refusal {
    pub reason: Reason,
    detail: Option<Safe>,
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self { reason, detail: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.reason.meaning())?;
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

/// Why a server is not allowed: it was refused, or the files that would decide cannot be read.
pub enum Denial {
    Refused(Refusal),
    Unreadable(Vec<Problem>),
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Problem> for Denial {
    fn from(problem: Problem) -> Self {
        Self::Unreadable(vec![problem])
    }
}

impl From<Vec<Problem>> for Denial {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Unreadable(problems)
    }
}

/// What the user asks of a claim.
pub struct Terms {
    pub min_grade: Grade,
    /// Empty for toolvet's own.
    pub methodologies: Vec<String>,
    pub allows_unexercised: bool,
    pub requires_egress_verified: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            min_grade: Grade::B,
            methodologies: Vec::new(),
            allows_unexercised: false,
            requires_egress_verified: false,
        }
    }
}

impl Terms {
    /// All that can be decided without the server, so that one which is refused anyway is never started.
    pub fn admit(&self, claim: &Claim, now: Timestamp) -> Result<(), Refusal> {
        claim.is_in_force(now)?;
        let named: Vec<&str> = self.methodologies.iter().map(String::as_str).collect();
        let accepted = if named.is_empty() { [&[METHODOLOGY][..], &EARLIER_METHODOLOGIES].concat() } else { named };
        if !accepted.contains(&claim.methodology.as_str()) {
            let detail = format!("it is {}, not {}", quoted(&claim.methodology), listed(accepted, "or"));
            return Err(Reason::UnacceptedMethodology.with(detail));
        }
        if claim.grade > self.min_grade {
            return Err(Reason::GradeTooLow.with(format!("it is {}, and {} is required", claim.grade, self.min_grade)));
        }
        if !claim.has_called_a_tool && !self.allows_unexercised {
            return Err(Reason::Unexercised.with("audit again with --all-tools or --allow-tool"));
        }
        if self.requires_egress_verified && !claim.is_egress_verified {
            return Err(Reason::EgressUnverified
                .with("C-02 passes only in the sandbox, with every tool called and most exercised"));
        }
        Ok(())
    }
}

impl Claim {
    pub fn is_in_force(&self, now: Timestamp) -> Result<(), Refusal> {
        if let Some((time, reason)) = &self.revocation {
            let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
            return Err(Reason::Revoked.with(format!("on {}{reason}", day(*time))));
        }
        if let Some(time) = self.expires_at.filter(|time| *time <= now) {
            return Err(Reason::Expired.with(format!("it held until {time:.0}")));
        }
        let latest = self.issued_at.max(self.audited_at);
        if latest.duration_since(now) > CLOCK_SKEW {
            return Err(Reason::NotYetValid.with(format!("{latest:.0}; check the clock and SOURCE_DATE_EPOCH")));
        }
        Ok(())
    }

    /// Whether this is the server that was audited, as it was then.
    pub fn covers(&self, surface: &Surface) -> Result<(), Refusal> {
        let (then, now) = (&self.identity, &surface.identity);
        // Polygraph names a package without its arguments.
        let names_only_a_package = self.content_digest.is_none() && then.normalised() == then.name();
        let is_same = if names_only_a_package { then.name() == now.name() } else { then.is_started_like(now) };
        if !is_same || then.package.is_some() != now.package.is_some() {
            let shown = |one: &Identity| if then.name() == now.name() { one.reference.clone() } else { one.name() };
            let [audited, found] = [then, now].map(|identity| quoted(&shown(identity)));
            let detail = match audited == found {
                true => format!("{found} was audited with other values in the part that is not shown"),
                false => format!("{audited} was audited, and this is {found}"),
            };
            return Err(Reason::OtherServer.with(detail));
        }
        self.is_unchanged(surface)
    }

    pub(super) fn is_unchanged(&self, surface: &Surface) -> Result<(), Refusal> {
        if let Some((then, now)) = self.identity.package.as_ref().zip(surface.identity.package.as_ref()) {
            if !then.version.is_empty() && then.version != now.version {
                let detail = format!("version {} was audited, and this is {}", then.version, now.version);
                return Err(Reason::PackageChanged.with(detail));
            }
            if !then.integrity.is_empty() && then.integrity != now.integrity {
                return Err(Reason::PackageChanged.with(format!("version {} has another integrity hash", now.version)));
            }
        }
        if self.fingerprint != surface.fingerprint {
            return Err(Reason::SurfaceChanged.with("a tool's name, description or input schema differs"));
        }
        if self.content_digest.as_ref().is_some_and(|digest| *digest != surface.content_digest) {
            return Err(Reason::SurfaceChanged.with("an annotation, prompt, resource or other metadata differs"));
        }
        Ok(())
    }
}
