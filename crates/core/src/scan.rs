//! The pure pipeline: parsed documents in, a report out.

mod changed;
mod pins;

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::tz::Offset;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::baseline::{self, Baseline, Comparison, Drift};
use crate::doc::edit::Route;
use crate::doc::{Document, Problem};
use crate::finding::Grade;
use crate::finding::{Coverage, Finding, Hit, Known, Observation, Skipped, Threshold};
use crate::fix::{self, Plan, PlanOptions};
use crate::load::{self, Loaded, ParsedFile};
use crate::model::{Artifact, ArtifactKind, Bundle, Digest};
use crate::policy::{Draft, Policy};
use crate::report::{self, Commands, Contents, Report, SkillGrade, SkillSummary, SourceType};
use crate::rules::{self, Advisories, AdvisoryExport, RuleSet, registry};
use crate::secret::{Redactor, Safe};
use crate::text::{closest, quoted};
use changed::Scope;

pub struct Request<'a> {
    pub files: &'a [ParsedFile],
    /// What was skipped or failed before parsing.
    pub coverage: &'a Coverage,
    /// `None` to go by what the files turn out to hold.
    pub source_type: Option<SourceType>,
    pub source_path: &'a str,
    pub policy: &'a Policy<'a>,
    pub baseline: Option<&'a Baseline<'a>>,
    /// OSV records to add to the bundled ones.
    pub advisories: &'a [AdvisoryExport],
    pub fail_on: Option<Threshold>,
    pub now: Timestamp,
}

/// What a scan need not fail on or look at, and what its report holds beside the findings.
#[derive(Default)]
pub struct Focus<'a> {
    pub known: Option<&'a Known>,
    /// Files and folders, named as documents are. Only the artifacts that they belong to are reported.
    pub changed: Option<&'a [String]>,
    /// A name for what was scanned.
    pub label: Option<&'a str>,
    /// With the place and the digest of every artifact, for a bill of materials.
    pub lists_contents: bool,
    pub commands: Option<&'a Commands>,
}

/// The baseline that would result from an approval, and the findings in what it takes in.
pub struct Approval {
    pub baseline: String,
    /// Whether it covers other kinds than the old one did, so that it differs even with no drift.
    pub is_migration: bool,
    pub report: Report,
}

/// The names in it are redacted and quoted.
#[derive(Debug, thiserror::Error)]
pub enum ApprovalError {
    #[error("--only: nothing called {name} has changed; did you mean {meant}?")]
    Misspelt { name: Safe, meant: Safe },
    #[error("--only: nothing called {name} has changed; `toolvet baseline diff` shows what has")]
    Unchanged { name: Safe },
    #[error("--only: the catalog of {server} is new, so it can only be accepted whole")]
    PartOfNewServer { server: Safe },
    #[error("the baseline was not written, because a scan would refuse it: {cause}")]
    Unreadable { cause: Safe },
}

/// One request, loaded.
struct Scan<'a> {
    request: &'a Request<'a>,
    loaded: Loaded<'a>,
    /// Set if the caller chose the rules.
    given_rules: Option<&'a RuleSet>,
    /// Set if the policy has rules of its own.
    custom_patterns: Option<RuleSet>,
    advisories: Advisories<'a>,
    known: Option<&'a Known>,
    scope: Option<Scope<'a>>,
}

pub fn run(request: &Request) -> Report {
    run_with(request, &[])
}

/// With what probes saw of the servers in the files.
pub fn run_with(request: &Request, observations: &[Observation]) -> Report {
    let scan = Scan::load(request);
    let (mut hits, redactor) = scan.examine();
    hits.extend(observations.iter().filter_map(|seen| seen.hit(&scan.loaded.inventory)));
    scan.compare_and_report(hits, &redactor)
}

pub fn run_focused<'a>(request: &'a Request<'a>, focus: &Focus<'a>) -> Report {
    let mut scan = Scan { known: focus.known, ..Scan::load(request) };
    scan.scope = focus.changed.map(|changed| Scope::narrow(changed, &mut scan.loaded.inventory, request.baseline));
    let (hits, redactor) = scan.examine();
    let mut report = scan.compare_and_report(hits, &redactor);
    scan.scope.iter().for_each(|scope| scope.trim(&mut report, &redactor));
    report.is_narrowed = focus.changed.is_some();
    report.label = focus.label.map(Safe::new);
    report.commands = focus.commands.map(|commands| commands.masked(&redactor));
    report.contents = focus.lists_contents.then(|| Contents::of(&scan.loaded.inventory, &redactor));
    report
}

/// What fixing the findings that count would do, and the input that could not be used.
pub fn plan_fixes(request: &Request, options: &PlanOptions) -> (Plan, Vec<Problem>) {
    let scan = Scan::load(request);
    let (mut hits, redactor) = scan.examine();
    request.policy.decide(&mut hits, &scan.loaded.inventory, scan.today());
    hits.retain(|hit| hit.suppression.is_none());
    let problems = [request.coverage.problems.clone(), scan.loaded.problems.clone()].concat();
    (Plan::new(&hits, &scan.loaded.inventory, &redactor, options), problems)
}

/// A policy that allows what is there.
pub fn draft_policy(request: &Request) -> Draft {
    let scan = Scan::load(request);
    let (hits, redactor) = scan.examine();
    Draft::of(&scan.loaded.inventory, &hits, &redactor)
}

/// Where the policy has a suppression that matches nothing, be it expired or not.
pub fn unused_suppressions(request: &Request) -> Vec<Route> {
    let scan = Scan::load(request);
    let (hits, redactor) = scan.examine();
    let inventory = &scan.loaded.inventory;
    let compared =
        request.baseline.map(|old| (old, old.snapshot(inventory, request.policy.pins_instructions, &redactor)));
    let drift = compared.as_ref().map(|(old, new)| scan.drift(old, new, &hits, &redactor).1);
    let mut hits: Vec<Hit> = hits.into_iter().chain(drift.into_iter().flatten()).collect();
    request.policy.decide(&mut hits, inventory, scan.today());
    request.policy.unused_suppressions(&mut hits).into_iter().map(Route::to).collect()
}

/// With these rules in place of the built-in ones and the policy's own.
pub fn run_with_rules(request: &Request, rules: &RuleSet) -> Report {
    let scan = Scan { given_rules: Some(rules), ..Scan::load(request) };
    let (hits, redactor) = scan.examine();
    scan.compare_and_report(hits, &redactor)
}

/// With a static grade for each skill that was read in full.
pub fn grade_skills(request: &Request, minimum: Option<Grade>) -> Report {
    let scan = Scan::load(request);
    let (mut hits, redactor) = scan.examine();
    let mut grades = Vec::new();
    for skill in scan.loaded.inventory.bundles_of(ArtifactKind::Skill) {
        let folder = Safe::new(skill.folder);
        let has_gap =
            request.coverage.problems.iter().any(|problem| problem.file.as_str().starts_with(folder.as_str()));
        let mut skipped = request.coverage.skipped.iter().filter(|skipped| skipped.may_hold_code());
        let has_unread_code = skipped.any(|skipped| skipped.path.as_str().starts_with(folder.as_str()))
            || skill.artifacts().any(|file| matches!(file.binary_kind(), Some("program" | "archive")));
        let graded = SkillGrade::of(skill, &hits, has_unread_code).filter(|_| !has_gap);
        if let Some((graded, minimum)) =
            graded.as_ref().zip(minimum).filter(|(graded, minimum)| graded.grade > *minimum)
        {
            let hit = Hit::on_name(&registry::GRADE_BELOW_MINIMUM, &skill.artifact).with_note(graded.rationale);
            hits.push(hit.with_message(format!("The grade is {}, and the minimum is {minimum}", graded.grade)));
        }
        grades.push(graded);
    }
    let mut report = scan.compare_and_report(hits, &redactor);
    report.skills.iter_mut().zip(grades).for_each(|(skill, graded)| skill.graded = graded);
    report
}

/// `only` holds ids of servers, names of artifacts, or `server/name`. Empty, it accepts everything.
pub fn approve(request: &Request, only: &[String]) -> Result<Approval, ApprovalError> {
    approve_except(request, only, &FxHashSet::default())
}

/// `refused` holds the keys of entries of the drift that stay as the baseline has them.
pub fn approve_except(
    request: &Request,
    only: &[String],
    refused: &FxHashSet<Digest>,
) -> Result<Approval, ApprovalError> {
    let scan = Scan::load(request);
    let (hits, redactor) = scan.examine();
    let empty = Baseline::default();
    let old = request.baseline.unwrap_or(&empty);
    // What `only` leaves as it was must stay comparable, so only a whole update moves to the latest revision.
    let take = if only.is_empty() && refused.is_empty() { Baseline::current_snapshot } else { Baseline::snapshot };
    let new = take(old, &scan.loaded.inventory, request.policy.pins_instructions, &redactor);
    let comparison = Comparison::new(old, &new);

    let accepts = |artifact: &Artifact| {
        (only.is_empty() || selectors(artifact).iter().any(|selector| only.contains(selector)))
            && (refused.is_empty() || !refused.contains(&baseline::entry_key(artifact)))
    };
    let changed: Vec<String> =
        comparison.changed_artifacts().filter(|_| !only.is_empty()).flat_map(selectors).collect();
    if let Some(unknown) = only.iter().find(|selector| !changed.contains(selector)) {
        let name = redactor.safe(&quoted(unknown));
        return Err(match closest(unknown, changed.iter().map(String::as_str)) {
            Some(meant) => ApprovalError::Misspelt { name, meant: redactor.safe(&quoted(meant)) },
            None => ApprovalError::Unchanged { name },
        });
    }
    let by_itself = |artifact: &&Artifact| {
        !only.is_empty() && accepts(artifact) && !only.iter().any(|selector| selector == artifact.server)
    };
    if let Some(orphan) =
        comparison.changed_artifacts().filter(by_itself).find(|artifact| !comparison.knows_server_of(artifact))
    {
        return Err(ApprovalError::PartOfNewServer { server: redactor.safe(&quoted(orphan.server)) });
    }

    let mut drift = request.baseline.map(|_| comparison.drift(&hits, scan.patterns(), &redactor, accepts).0);
    drift.iter_mut().filter(|_| request.policy.allows_narrowing).for_each(|drift| drift.allow_narrowing(&mut []));
    let accepted: FxHashSet<_> =
        comparison.changed_artifacts().filter(|artifact| accepts(artifact)).map(|artifact| artifact.node).collect();
    let report =
        scan.report(hits, drift, &redactor, |hit| accepted.contains(&hit.artifact.node) || hit.rule.is_mandatory());
    let baseline = comparison.updated(accepts);
    read_back(&baseline).map_err(|problem| ApprovalError::Unreadable { cause: problem.cause })?;
    Ok(Approval { baseline, is_migration: new.covers_other_kinds_than(old), report })
}

/// A baseline adds levels and bytes to its input, so it may be over a limit that the input is within.
fn read_back(baseline: &str) -> Result<(), Problem> {
    Baseline::parse(&Document::parse("baseline.json", baseline.into())?).map(drop)
}

fn selectors(artifact: &Artifact) -> Vec<String> {
    match artifact.kind.owner() {
        None => vec![artifact.server.into()],
        Some(_) => vec![artifact.server.into(), format!("{}/{}", artifact.server, artifact.name), artifact.name.into()],
    }
}

impl<'a> Scan<'a> {
    fn load(request: &'a Request<'a>) -> Self {
        let custom = &request.policy.custom_rules;
        let custom_patterns = (!custom.is_empty()).then(|| RuleSet::with_custom(custom));
        let has_bundles = request.files.iter().any(|file| matches!(file.origin, load::Origin::Bundle { .. }));
        let loaded = rules::while_preparing(has_bundles, || load::load(request.files));
        let advisories = Advisories::with(request.advisories);
        Self { request, loaded, given_rules: None, custom_patterns, advisories, known: None, scope: None }
    }

    fn today(&self) -> jiff::civil::Date {
        Offset::UTC.to_datetime(self.request.now).date()
    }

    fn patterns(&self) -> &RuleSet {
        self.given_rules.or(self.custom_patterns.as_ref()).unwrap_or_else(|| RuleSet::built_in())
    }

    fn examine(&self) -> (Vec<Hit<'_>>, Redactor) {
        let inventory = &self.loaded.inventory;
        let mut analysis = rules::analyse(inventory, self.patterns());
        analysis.hits.extend(self.advisories.check(inventory));
        analysis.hits.extend(baseline::stale_catalogs(inventory));
        analysis.hits.extend(self.request.policy.check(inventory));
        fix::propose(&mut analysis.hits, inventory);
        if self.known.is_some() || self.request.policy.has_lapsed_suppression(&analysis.hits) {
            let judges = (self.patterns(), self.request.policy);
            pins::add_former_fingerprints(&mut analysis.hits, self.request.files, inventory, judges);
        }
        let file_names = self.request.files.par_iter().map(|file| file.document.name());
        (analysis.hits, Redactor::knowing(analysis.secrets).after_scan(file_names, analysis.texts_to_mask))
    }

    fn compare_and_report<'h>(&'h self, hits: Vec<Hit<'h>>, redactor: &Redactor) -> Report {
        let Some(old) = self.request.baseline else { return self.report(hits, None, redactor, |_| true) };
        let pins_instructions = self.request.policy.pins_instructions;
        let new = old.snapshot(&self.loaded.inventory, pins_instructions, redactor);
        let (drift, drift_hits) = self.drift(old, &new, &hits, redactor);
        let mut report = self.report(hits.into_iter().chain(drift_hits).collect(), Some(drift), redactor, |_| true);
        let masked = |gap: Problem| Problem { file: redactor.safe(gap.file.as_str()), ..gap };
        report.coverage.warnings.extend(old.gaps(&self.loaded.inventory).into_iter().map(masked));
        report
    }

    fn drift<'h>(
        &'h self,
        old: &'h Baseline<'h>,
        new: &'h Baseline<'h>,
        hits: &[Hit<'h>],
        redactor: &Redactor,
    ) -> (Drift, Vec<Hit<'h>>) {
        let policy = self.request.policy;
        let includes = |artifact: &Artifact| self.scope.as_ref().is_none_or(|scope| scope.holds(artifact.node));
        let (mut drift, mut hits) = Comparison::new(old, new).drift(hits, self.patterns(), redactor, includes);
        if policy.allows_narrowing {
            drift.allow_narrowing(&mut hits);
        }
        hits.extend(old.outdated(&self.loaded.inventory, policy.pins_instructions));
        (drift, hits)
    }

    fn report<'h>(
        &'h self,
        mut hits: Vec<Hit<'h>>,
        drift: Option<Drift>,
        redactor: &Redactor,
        is_shown: impl Fn(&Hit) -> bool,
    ) -> Report {
        let (request, inventory) = (self.request, &self.loaded.inventory);
        // What a server can do is listed even where the policy switches its rule off.
        let servers = report::summarise_servers(inventory, &hits, redactor);
        let policy_warnings = request.policy.decide(&mut hits, inventory, self.today());
        hits.retain(|hit| is_shown(hit) && self.scope.as_ref().is_none_or(|scope| scope.includes(hit)));
        self.known.iter().for_each(|known| known.mark(&mut hits));

        let mut coverage = request.coverage.clone();
        coverage.scanned = request.files.iter().map(|file| redactor.file_name(file.document.name())).collect();
        coverage.problems.extend(self.loaded.problems.iter().chain(&self.advisories.problems).cloned());
        coverage.problems.retain(|problem| self.scope.as_ref().is_none_or(|scope| scope.covers(problem)));
        coverage.scanned.dedup();
        let paths = |is_meant: fn(&&Artifact) -> bool| -> BTreeSet<Safe> {
            let files = inventory.bundles.iter().flat_map(Bundle::artifacts).filter(is_meant);
            files.map(|file| redactor.file_name(file.node.document().name())).collect()
        };
        let (binaries, unread) = (paths(|file| file.binary_kind().is_some()), paths(|file| file.is_unread()));
        coverage.scanned.retain(|path| !binaries.contains(path) && !unread.contains(path));
        coverage.skipped.extend(binaries.into_iter().map(|path| Skipped { path, reason: "not text, so only hashed" }));
        coverage.skipped.extend(report::unseen_sources(inventory, redactor));
        coverage.advisories = self.advisories.coverage();
        coverage.warnings.extend(self.loaded.warnings.iter().cloned().chain(policy_warnings));

        let (mut findings, artifacts): (Vec<Finding>, _) = rayon::join(
            || hits.par_iter().map(|hit| hit.to_finding(redactor)).collect(),
            || report::summarise_artifacts(inventory, redactor),
        );
        findings.extend(
            coverage.problems.iter().map(|problem| Finding::from_problem(&registry::INCOMPLETE_ANALYSIS, problem)),
        );
        let gaps = hits.iter().filter(|hit| hit.rule.is_mandatory());
        coverage.problems.extend(gaps.map(|hit| hit.node.problem(hit.message.as_deref().unwrap_or(&hit.rule.title))));
        findings.par_sort_by(|a, b| a.order().cmp(&b.order()));
        let mut seen = FxHashSet::default();
        findings.retain(|finding| seen.insert(finding.fingerprint));

        let only_catalogs =
            !inventory.servers.is_empty() && inventory.servers.iter().all(|server| !server.artifact.is_configured);
        let threshold = request.fail_on.unwrap_or(request.policy.threshold);
        Report {
            scanned_at: request.now,
            source_type: request.source_type.unwrap_or(if only_catalogs {
                SourceType::Fixtures
            } else {
                SourceType::Config
            }),
            source_path: redactor.safe(request.source_path),
            servers,
            artifacts,
            skills: inventory.bundles_of(ArtifactKind::Skill).map(|skill| SkillSummary::of(skill, redactor)).collect(),
            agent_files: report::summarise_agent_files(inventory, redactor),
            declared: inventory.declared.clone(),
            findings,
            coverage,
            threshold,
            policy: request.policy.summary(threshold),
            drift,
            anchor: None,
            audits: Vec::new(),
            label: None,
            is_narrowed: false,
            contents: None,
            commands: None,
        }
        .masked_again(redactor)
    }
}
