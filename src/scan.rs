//! The pure pipeline: parsed documents in, a report out.

use jiff::Timestamp;
use rayon::prelude::*;

use crate::finding::{Coverage, Finding, Threshold};
use crate::load::{self, Source};
use crate::report::{self, Report, SourceType};
use crate::rules::{self, PatternSet, registry};
use crate::secret::Redactor;

pub struct Request<'a> {
    pub sources: &'a [Source],
    /// What was skipped or failed before parsing.
    pub coverage: Coverage,
    /// `None` to go by what the sources turn out to hold.
    pub source_type: Option<SourceType>,
    pub source_path: &'a str,
    pub fail_on: Option<Threshold>,
    pub now: Timestamp,
}

pub fn run(request: Request) -> Report {
    let (loaded, patterns) = rayon::join(|| load::load(request.sources), || PatternSet::new(&[]));
    let inventory = &loaded.inventory;
    let analysis = rules::analyse(inventory, &patterns);
    let redactor = Redactor::knowing(analysis.secrets);

    let mut coverage = request.coverage;
    coverage.scanned = request.sources.iter().map(|source| redactor.safe(source.document.name())).collect();
    coverage.problems.extend(loaded.problems);
    coverage.warnings.extend(loaded.warnings);

    let mut findings: Vec<Finding> = analysis.hits.par_iter().map(|hit| hit.seal(&redactor)).collect();
    findings
        .extend(coverage.problems.iter().map(|problem| Finding::from_problem(&registry::INCOMPLETE_ANALYSIS, problem)));
    let gaps = analysis.hits.iter().filter(|hit| hit.rule.is_mandatory());
    coverage.problems.extend(gaps.map(|hit| hit.node.problem(hit.message.as_deref().unwrap_or(hit.rule.title))));
    findings.par_sort_by(|a, b| a.order().cmp(&b.order()));
    let mut seen = rustc_hash::FxHashSet::default();
    findings.retain(|finding| seen.insert(finding.fingerprint));

    let only_catalogs =
        !inventory.servers.is_empty() && inventory.servers.iter().all(|server| !server.subject.is_configured);
    Report {
        scanned_at: request.now,
        source_type: request.source_type.unwrap_or(if only_catalogs {
            SourceType::Fixtures
        } else {
            SourceType::Config
        }),
        source_path: redactor.safe(request.source_path),
        servers: report::summarise_servers(inventory, &analysis.hits, &redactor),
        artifacts: report::summarise_artifacts(inventory, &redactor),
        findings,
        coverage,
        threshold: request.fail_on.unwrap_or_default(),
        policy: crate::policy::PolicySummary {
            version: "1.0",
            fail_on: request.fail_on.unwrap_or_default(),
            allow_unknown_tools: true,
            allow_unknown_prompts: true,
            allow_unknown_resources: true,
            ..Default::default()
        },
    }
}
