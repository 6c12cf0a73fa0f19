//! What advisories say of a package that is graded. One may be published after the audit was signed.

use serde_json::json;

use super::claim::Claim;
use toolvet_core::doc::{Document, Problem};
use toolvet_core::finding::{Coverage, Finding};
use toolvet_core::load::{Origin, ParsedFile};
use toolvet_core::policy::Policy;
use toolvet_core::rules::registry::{MALICIOUS_PACKAGE, VULNERABLE_PACKAGE};
use toolvet_core::scan::{self, Request};

/// Under no policy, since none moves a grade. `request` gives the advisories and the time.
pub fn advisories_in(files: &[ParsedFile], request: &Request) -> Vec<Finding> {
    let (policy, coverage) = (&Policy::default(), &Coverage::default());
    let mut findings = scan::run(&Request { files, coverage, policy, baseline: None, ..*request }).findings;
    findings.retain(|finding| finding.rule.is(&VULNERABLE_PACKAGE) || finding.rule.is(&MALICIOUS_PACKAGE));
    findings
}

impl Claim {
    /// A catalog that holds nothing but the attested package.
    pub fn package_as_catalog(&self) -> Result<Option<ParsedFile>, Problem> {
        let Some(package) = self.identity.package.as_ref().filter(|package| !package.version.is_empty()) else {
            return Ok(None);
        };
        let catalog =
            json!({ "toolvet_catalog": 1, "servers": { "attested": { "resolved_package": package, "tools": [] } } });
        Ok(Some(ParsedFile::new(Document::parse("attested.json", catalog.to_string().into())?, Origin::Named)))
    }
}
