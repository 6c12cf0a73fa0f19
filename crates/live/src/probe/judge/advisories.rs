//! What is known of the package that ran. No probe finds a flaw that an advisory already describes.

use super::{Check, Grader, ProbeFinding};
use toolvet_core::finding::Finding;

pub(super) const ID: &str = "advisories";

/// Only for a server that was fetched from npm or PyPI, or whose dependencies were.
pub(super) fn checks(grader: &Grader) -> Vec<Check> {
    if grader.server.identity.package.as_ref().is_none_or(|it| it.package.starts_with("oci/")) {
        return Vec::new();
    }
    let seen = |finding: &Finding| {
        let mut seen = grader.see(&finding.rule, None, finding.message.as_str(), finding.message.as_str());
        seen.observation.severity = finding.severity;
        ProbeFinding { is_reported: true, ..seen }
    };
    vec![Check {
        id: ID,
        category: None,
        title: "Known vulnerabilities and malware",
        passed: "No advisory at high or above is known for the package or its dependencies".into(),
        seen: grader.options.advisories.iter().map(seen).collect(),
        gap: None,
    }]
}
