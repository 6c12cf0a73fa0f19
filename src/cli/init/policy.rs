//! The policy that `init` writes.

use globset::Glob;
use rustc_hash::FxHashSet;

use crate::cli::Failure;
use crate::cli::gate::DEFAULT_POLICY;
use crate::cli::suppressions::{self, Waiver};
use toolvet_core::doc::Document;
use toolvet_core::doc::edit::{Editor, Route, Value};
use toolvet_core::finding::Finding;
use toolvet_core::policy::{Draft, Policy};
use toolvet_core::report::Report;
use toolvet_core::rules::registry::{HOST_UNLISTED, PACKAGE_UNLISTED, SERVER_UNLISTED, UNKNOWN_LAUNCH};
use toolvet_core::scan::{self, Request};

const REASON: &str = "It was there when the policy was written, and no allow list can name it";

pub struct NewPolicy {
    pub draft: Draft,
    pub editor: Editor,
    /// What only the allow lists would have failed.
    pub excepted: Vec<Finding>,
}

impl NewPolicy {
    /// `request` has no policy.
    pub fn new(request: &Request, excluded: &[Glob]) -> Result<Self, Failure> {
        let draft = scan::draft_policy(request);
        let mut editor = Editor::open(DEFAULT_POLICY, draft.to_yaml().into())?;
        if !excluded.is_empty() {
            editor.set(&Route::default().key("exclude"), Value::list(excluded.iter().map(Glob::glob)))?;
        }
        let excepted = failed_by_lists_alone(request, editor.document())?;
        for finding in &excepted {
            suppressions::add(
                &mut editor,
                &Waiver { fingerprint: finding.fingerprint, reason: REASON, expires: None },
            )?;
        }
        Ok(Self { draft, editor, excepted })
    }
}

pub fn failing(report: &Report) -> impl Iterator<Item = &Finding> {
    report.active().iter().filter(|finding| report.is_failed_by(finding))
}

/// An allow list fails a host or a package that a variable decides. A server that fails anyway gets no exception.
fn failed_by_lists_alone(request: &Request, policy: &Document) -> Result<Vec<Finding>, Failure> {
    let (without, with) = (scan::run(request), scan::run(&Request { policy: &Policy::parse(policy)?, ..*request }));
    let suspects: FxHashSet<_> = failing(&without).map(|finding| &finding.server).collect();
    let is_of_a_list = |finding: &&Finding| {
        [&HOST_UNLISTED, &PACKAGE_UNLISTED, &SERVER_UNLISTED, &UNKNOWN_LAUNCH].iter().any(|rule| finding.rule.is(rule))
    };
    Ok(failing(&with).filter(is_of_a_list).filter(|finding| !suspects.contains(&finding.server)).cloned().collect())
}
