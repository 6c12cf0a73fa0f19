//! `check_server` and `verify_attestation`.
//!
//! The signers are the command line's. If a call could name one, so could the repository that is being vetted.

use serde_json::{Value, json};

use super::Setup;
use super::arguments::Arguments;
use super::error::{ToolError, ToolResult};
use super::names::Names;
use crate::trust::{Claim, Denial, Entry, Index, Query, Store, Surface, Terms};
use toolvet_core::finding::Grade;
use toolvet_core::secret::Safe;

fn index(setup: &Setup) -> Result<Option<Index>, ToolError> {
    setup
        .index
        .clone()
        .map(|folder| Index::open(Store::Folder(folder)))
        .transpose()
        .map_err(|_| ToolError::DamagedIndex)
}

/// Without the launch line, which is free text.
fn described(claim: &Claim) -> Value {
    let (names, version) = (Names::default(), claim.identity.version().map(Safe::new));
    json!({
        "grade": claim.grade,
        "version": version.as_ref().map(|version| names.shown(version)),
        "methodology": names.shown(&Safe::new(&claim.methodology)),
        "audited": claim.audit_day(),
        "called_a_tool": claim.has_called_a_tool,
        "tools_exercised": claim.exercised.map(|share| share.tools_exercised),
        "tools_listed": claim.exercised.map(|share| share.tools_listed),
        "egress_verified": claim.is_egress_verified,
        "signer": claim.signer,
    })
}

pub fn check(setup: &Setup, arguments: &Arguments) -> ToolResult {
    let index = index(setup)?.ok_or(ToolError::NoIndex)?;
    let query = Query::new(arguments.text("server").unwrap_or_default());
    let answer = index.look_up(&query, &setup.signers).map_err(|_| ToolError::DamagedIndex)?;
    let entry = answer.latest.as_ref().map(|claim| Entry::new(claim, (setup.clock)()));
    Ok(json!({
        "status": entry.as_ref().map_or("not-graded", Entry::status),
        // A model might act on a grade, and overlook that it no longer holds.
        "attestation": entry.filter(|entry| entry.validity.is_ok()).map(|entry| described(entry.claim)),
    }))
}

pub fn verify(setup: &Setup, arguments: &Arguments) -> ToolResult {
    if setup.signers.is_empty() {
        return Err(ToolError::NoKey);
    }
    let catalog = setup.roots.enter("catalog", arguments.text("catalog").unwrap_or_default())?;
    let surface = Surface::read(&catalog, arguments.text("server_id")).map_err(|_| ToolError::UnusableCatalog)?;
    let file = arguments.text("attestation").map(|path| setup.roots.enter("attestation", path)).transpose()?;
    let claim = match (file, index(setup)?) {
        (Some(file), index) => Claim::read(&file, &setup.signers).and_then(|mut claim| {
            index.iter().try_for_each(|index| index.apply_revocations(&mut claim, &setup.signers))?;
            Ok(claim)
        }),
        (None, Some(index)) => index.claim_for(&surface, &setup.signers),
        (None, None) => return Err(ToolError::NoAttestation),
    };
    let usual = Terms::default();
    let terms = Terms {
        min_grade: arguments.text("min_grade").and_then(Grade::named).unwrap_or(usual.min_grade),
        requires_egress_verified: arguments.flag("require_egress_verified"),
        ..usual
    };
    let decision = claim.and_then(|claim| {
        terms.admit(&claim, (setup.clock)())?;
        claim.covers(&surface)?;
        Ok(claim)
    });
    match decision {
        Ok(claim) => Ok(json!({ "allowed": true, "attestation": described(&claim) })),
        Err(Denial::Refused(refusal)) => {
            Ok(json!({ "allowed": false, "refusal": refusal.reason, "reason": refusal.reason.meaning() }))
        }
        Err(Denial::Unreadable(_)) => Err(ToolError::UnreadableAttestation),
    }
}
