//! The findings of an earlier report, which a scan counts as known and does not fail on.

use rustc_hash::FxHashMap;

use super::{Hit, Severity};
use crate::doc::{Document, Node, Problem};
use crate::model::Digest;

pub struct Known(FxHashMap<Digest, Severity>);

impl Known {
    pub fn parse(report: &Document) -> Result<Self, Problem> {
        let root = report.root();
        let findings = root.get("findings").filter(|list| list.is_list() && root.get("toolvet_version").is_some());
        let findings =
            findings.ok_or_else(|| root.problem("this is not toolvet's JSON report; `--report FILE` writes one"))?;
        // Whoever ends a suppression, or lets it expire, wants to hear of its finding.
        let reported = findings.items().filter(|it| it.get("suppressed").and_then(Node::as_bool) != Some(true));
        let read = |finding: Node| {
            let text = |key| finding.get(key).map_or("", Node::text);
            let entry = text("fingerprint").parse().ok().zip(text("severity").parse().ok());
            entry.ok_or_else(|| finding.problem("this finding has no valid `fingerprint` and `severity`"))
        };
        reported.map(read).collect::<Result<_, _>>().map(Self)
    }

    /// One that has become more severe is new.
    pub fn mark(&self, hits: &mut [Hit]) {
        for hit in hits.iter_mut().filter(|hit| hit.suppression.is_none() && !hit.rule.is_mandatory()) {
            if hit.fingerprints().filter_map(|it| self.0.get(&it)).any(|earlier| *earlier >= hit.severity) {
                (hit.is_known, hit.suppression) = (true, Some("it is known from the earlier report"));
            }
        }
    }
}
