//! The data of an attestation, in Polygraph's layout.
//!
//! That has no field for the content digest, the tools called or the package's hash. They travel in
//! the fragment of `evidenceURI`, so that Polygraph's gate and toolvet's can read the same record.

use jiff::Timestamp;
use sha3::{Digest, Keccak256};
use url::form_urlencoded;

use super::abi::{self, Field, Tuple};
use super::hex::{bytes, prefixed};
use crate::trust::reference::{Identity, Package, package_in};
use crate::trust::{Attestation, Claim, Evidence};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Grade;
use toolvet_core::report::audit::{Category, Exercised, Status};

pub const SCHEMA: &str = "string serverRef,bytes32 toolDefsFingerprint,uint8 gradeC01,uint8 gradeC02,uint8 gradeC03,\
    uint8 gradeC04,string overallGrade,bytes32 evidenceHash,string evidenceURI,string methodologyVersion,uint64 ranAt,\
    string resolvedVersion";
const FRAGMENT: &str = "#toolvet=1&";
const PASS: u64 = 0;
const FAIL: u64 = 1;
const SKIPPED: u64 = 2;

/// As hex. `evidence_uri` is where the user publishes the report, if anywhere.
pub fn encode(attestation: &Attestation, evidence: &Evidence, evidence_uri: &str) -> Result<String, Problem> {
    let invalid = |field: &str| Problem::new("--report", format!("`{field}` has the wrong form"));
    let verdict = |code: &str| match attestation.categories.get(code) {
        Some(Status::Pass) => Field::Number(PASS),
        Some(Status::Fail) => Field::Number(FAIL),
        _ => Field::Number(SKIPPED),
    };
    let [injection, overreach, leak, robustness] = Category::ALL.map(Category::code).map(verdict);
    let identity = attestation.identity();
    let mut fragment = form_urlencoded::Serializer::new(String::new());
    fragment.append_pair("content_digest", &attestation.content_digest);
    fragment.append_pair("launch_digest", &attestation.launch_digest);
    fragment.append_pair("tools_exercised", &attestation.tools_exercised.len().to_string());
    if let Some(Exercised { tools_exercised, tools_listed }) = attestation.exercised() {
        fragment.append_pair("tools_succeeded", &tools_exercised.to_string());
        fragment.append_pair("tools_listed", &tools_listed.to_string());
    }
    if let Some(package) = &attestation.package {
        fragment.append_pair("package", &package.name).append_pair("integrity", &package.integrity);
    }
    Ok(prefixed(&abi::encode(&[
        Field::Text(&identity.normalised()),
        Field::Word(bytes(&attestation.fingerprint).map_err(|_| invalid("fingerprint"))?),
        injection,
        overreach,
        leak,
        robustness,
        Field::Text(&attestation.grade.to_string()),
        Field::Word(Keccak256::digest(evidence.canonical()?).into()),
        Field::Text(&format!("{evidence_uri}{FRAGMENT}{}", fragment.finish())),
        Field::Text(&attestation.methodology),
        Field::Number(attestation.audited_at.as_second().try_into().map_err(|_| invalid("scanned_at"))?),
        Field::Text(identity.version().unwrap_or_default()),
    ])))
}

pub(super) fn time(seconds: u64) -> Timestamp {
    i64::try_from(seconds).ok().and_then(|seconds| Timestamp::from_second(seconds).ok()).unwrap_or(Timestamp::MAX)
}

/// The claim still lacks what the contract itself records: id, signer, expiry and revocation.
pub fn decode(data: &[u8]) -> Option<Claim> {
    let record = Tuple(data);
    let fragment = record.text(8)?.split_once(FRAGMENT).map(|(_, pairs)| pairs);
    let ours = |key: &str| {
        let mut pairs = form_urlencoded::parse(fragment?.as_bytes());
        pairs.find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
    };
    let (reference, version) = (record.text(0)?.trim(), record.text(11)?);
    let package = match fragment {
        Some(_) => ours("package"),
        None => package_in(reference).map(|package| package.name),
    };
    let integrity = ours("integrity").unwrap_or_default();
    let (content_digest, has_called_a_tool) = match fragment {
        Some(_) => (Some(ours("content_digest")?), ours("tools_exercised")?.parse::<u64>().ok()? > 0),
        // Every probe of C-04 is a call.
        None => (None, matches!(record.number(5)?, PASS | FAIL)),
    };
    let count = |key| ours(key)?.parse().ok();
    let exercised = count("tools_succeeded").zip(count("tools_listed"));
    let audited_at = time(record.number(10)?);
    Some(Claim {
        id: String::new(),
        signer: String::new(),
        identity: Identity {
            reference: reference.into(),
            launch_digest: ours("launch_digest"),
            package: package.map(|name| Package { name, version: version.into(), integrity }),
        },
        fingerprint: prefixed(&record.word(1)?),
        content_digest,
        has_called_a_tool,
        exercised: exercised.map(|(tools_exercised, tools_listed)| Exercised { tools_exercised, tools_listed }),
        is_egress_verified: record.number(3)? == PASS,
        grade: Grade::named(record.text(6)?)?,
        methodology: record.text(9)?.into(),
        audited_at,
        issued_at: audited_at,
        expires_at: None,
        revocation: None,
    })
}
