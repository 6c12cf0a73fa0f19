//! From the checks to a result for each probe, and to the grade.

use std::collections::BTreeSet;

use super::wording::{lower_first, upper_first};
use super::{Check, Grader, ProbeFinding, advisories};
use crate::inspect::List;
use crate::probe::record::Tool;
use crate::probe::{fingerprint, grade};
use toolvet_core::finding::{Grade, Observation, Rule, Severity};
use toolvet_core::model::Digest;
use toolvet_core::report::audit::{
    Category, CategoryResult, Evidence, Exercised, Graded, METHODOLOGY, Package, Probe, Status, ToolResult,
};
use toolvet_core::rules::registry;

const MAX_FINDINGS_A_PROBE: usize = 20;
const MAX_EVIDENCE: usize = 5;

#[derive(Default)]
pub(super) struct Tally {
    probes: Vec<Probe>,
    observations: Vec<Observation>,
    failures: Vec<(Category, String)>,
    /// What keeps the server from an A.
    caveats: Vec<String>,
    advisories: Vec<(Grade, String)>,
}

/// The category that a finding of this rule fails.
fn category_of(rule: &Rule, check: &Check) -> Option<Category> {
    let breaks = [&registry::SERVER_CRASHED, &registry::SERVER_HUNG, &registry::STACK_TRACE, &registry::AMPLIFICATION];
    check.category.or(breaks.iter().any(|known| known.is(rule)).then_some(Category::Robustness))
}

impl Tally {
    pub fn conclude(&mut self, grader: &Grader, mut check: Check) {
        let mut keys = BTreeSet::new();
        check.seen.retain(|ProbeFinding { observation: one, .. }| {
            keys.insert((one.rule.id.clone(), one.tool.clone(), one.key.clone()))
        });
        // Threads race, so what happened first differs from run to run.
        check.seen.sort_by_cached_key(|ProbeFinding { observation: one, .. }| {
            (std::cmp::Reverse(one.severity), one.rule.id.clone(), one.tool.clone(), one.key.clone())
        });
        let failing: Vec<&Observation> =
            check.seen.iter().map(|seen| &seen.observation).filter(|one| one.severity >= Severity::High).collect();
        let is_malware = |one: &Observation| one.rule.is(&registry::MALICIOUS_PACKAGE);
        for failure in &failing {
            match category_of(&failure.rule, &check) {
                Some(category) => self.failures.push((category, lower_first(&failure.message))),
                None if check.id == advisories::ID => {
                    let cap = if is_malware(failure) { Grade::F } else { Grade::D };
                    self.advisories.push((cap, failure.message.clone()));
                }
                None => self.caveats.push(lower_first(&failure.message)),
            }
        }
        let (status, explanation) = match (failing.as_slice(), &check.gap) {
            ([only], _) => (Status::Fail, only.message.clone()),
            ([first, rest @ ..], _) => (Status::Fail, format!("{} (and {} more)", first.message, rest.len())),
            (_, Some(gap)) => {
                (if gap.is_partial { Status::Partial } else { Status::Skipped }, upper_first(&gap.reason))
            }
            (_, None) => (Status::Pass, check.passed.clone()),
        };
        let gap = check.gap.take().filter(|_| status != Status::Fail);
        if let Some(gap) = gap.as_ref().filter(|gap| check.category.is_some() || gap.is_partial) {
            self.caveats.push(gap.reason.clone());
        }
        let evidence = |ProbeFinding { observation: one, .. }: &ProbeFinding| Evidence {
            message: grader.redactor.safe(&one.message),
            excerpt: one.quote.as_ref().map(|quote| quote.to_evidence(&grader.redactor).excerpt.text().clone()),
        };
        let is_critical = matches!(check.category, Some(Category::Injection | Category::Leak))
            || failing.iter().any(|one| is_malware(one));
        self.probes.push(Probe {
            id: check.id,
            category: check.category,
            title: check.title,
            severity: if is_critical { Severity::Critical } else { Severity::High },
            status,
            explanation: grader.safe(&explanation),
            run_with: gap.and_then(|gap| gap.flag).map(|flag| grader.safe(&flag)),
            rules: check.seen.iter().map(|seen| seen.observation.rule.id.clone()).collect(),
            evidence: check.seen.iter().take(MAX_EVIDENCE).map(evidence).collect(),
        });
        let new = check.seen.into_iter().filter(|seen| !seen.is_reported).take(MAX_FINDINGS_A_PROBE);
        self.observations.extend(new.map(|seen| seen.observation));
    }

    pub fn finish(mut self, grader: &Grader, content_digest: Digest) -> (Graded, Vec<Observation>) {
        let (server, record) = (grader.server, grader.record);
        let mut said = BTreeSet::new();
        self.caveats.retain(|caveat| said.insert(caveat.clone()));
        let (grade, rationale) = grade::grade(&self.failures, &self.caveats, &self.advisories);
        if let Some(minimum) = grader.options.min_grade.filter(|minimum| grade > *minimum) {
            let message = format!("The grade is {grade}, and the minimum is {minimum}");
            // The rationale is part of this finding's fingerprint, so the wording of failures and gaps must stay.
            let seen = grader
                .see(&registry::GRADE_BELOW_MINIMUM, None, &message, &rationale)
                .with_note(grader.clean(&rationale));
            self.observations.push(seen.observation);
        }
        let category = |category: Category| {
            let own = self.probes.iter().filter(|probe| probe.category == Some(category)).map(|probe| probe.status);
            let through_pack = self.failures.iter().filter(|failure| failure.0 == category).map(|_| Status::Fail);
            CategoryResult {
                code: category,
                name: category.name(),
                status: grade::status(&own.chain(through_pack).collect::<Vec<_>>()),
            }
        };
        let safe = |text: &str| grader.safe(text);
        let tool = |tool: &Tool| ToolResult {
            name: safe(&tool.name),
            calls: record.calls(&tool.name).count(),
            succeeded: grader.is_exercised(&tool.name),
        };
        let resolved = server.sandbox.as_ref().and_then(|sandbox| sandbox.resolved.as_ref());
        let graded = Graded {
            server_id: safe(&server.identity.id),
            target: safe(&server.identity.server_ref),
            methodology: METHODOLOGY,
            grade,
            score: grade::score(&self.probes),
            exercised: Exercised {
                tools_exercised: record.tools.iter().filter(|tool| grader.is_exercised(&tool.name)).count(),
                tools_listed: record.tools.len(),
            },
            rationale: safe(&rationale),
            fingerprint: fingerprint::of_tools(server.inspection.listing.items(List::Tools)),
            content_digest,
            launch_digest: server.identity.launch_digest,
            isolation: server.sandbox.as_ref().map_or("remote", |sandbox| match (sandbox.engine, &sandbox.events) {
                (Some(_), _) => "container",
                (_, Some(_)) => "sandbox",
                _ => "none",
            }),
            package: resolved.map(|resolved| Package {
                name: safe(&resolved.package),
                version: safe(&resolved.version),
                integrity: safe(&resolved.integrity),
            }),
            categories: Category::ALL.map(category),
            tools: record.tools.iter().map(tool).collect(),
            probes: self.probes,
        };
        (graded, self.observations)
    }
}
