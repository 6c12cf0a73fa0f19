//! Turns a record into findings, a result for each probe, and a grade. One file a category.

mod check;
mod injection;
mod leaks;
mod overreach;
mod pack;
mod robustness;

use std::collections::BTreeSet;

use check::{Check, Gap, Seen};
use serde_json::{Value, json};

pub use overreach::{is_significant_write, names_host};

use super::local::Watch;
use super::record::{Outcome, Record, Tool};
use super::{fingerprint, grade};
use crate::doc::Document;
use crate::finding::{Hit, Observation, Rule, Severity};
use crate::inspect::{Inspection, List};
use crate::load::{self, Origin, Source};
use crate::mcp::{Secrets, masked};
use crate::model::{Digest, surface_digest};
use crate::report::audit::{
    Category, CategoryResult, Evidence, Grade, Graded, METHODOLOGY, Package, Probe, Status, ToolResult,
};
use crate::rules::{self, PatternSet, registry};
use crate::sandbox::{Action, Event};
use crate::secret::{MASK, Redactor};
use crate::text::{counted, listed, quoted};

const MOST_FINDINGS_A_PROBE: usize = 20;
const MOST_EVIDENCE: usize = 5;
const MOST_NAMES: usize = 5;

/// One server, as it was seen.
pub struct Case {
    pub id: String,
    pub target: String,
    pub launch_digest: Digest,
    pub inspection: Inspection,
    pub record: Record,
    /// `None` for a remote server.
    pub watch: Option<Watch>,
    /// Real credentials, which the server may have repeated.
    pub secrets: Secrets,
}

pub struct Setting<'s> {
    pub catalog: &'s Source,
    pub allows_egress: &'s dyn Fn(&str) -> bool,
    pub min_grade: Option<Grade>,
}

struct Judge<'j> {
    case: &'j Case,
    record: &'j Record,
    setting: &'j Setting<'j>,
    patterns: PatternSet,
    redactor: Redactor,
    probes: Vec<Probe>,
    observations: Vec<Observation>,
    failures: Vec<(Category, String)>,
    /// What keeps the server from an A.
    doubts: Vec<String>,
}

pub fn judge(case: &Case, setting: &Setting) -> (Graded, Vec<Observation>) {
    let patterns = PatternSet::new(registry::ALL.iter().copied());
    let loaded = load::load(std::slice::from_ref(setting.catalog));
    // The built-in rules at their own severities: no policy moves a grade.
    let analysis = rules::analyse(&loaded.inventory, &patterns);
    let mut judge = Judge {
        case,
        record: &case.record,
        setting,
        patterns,
        redactor: Redactor::knowing(analysis.secrets),
        probes: Vec::new(),
        observations: Vec::new(),
        failures: Vec::new(),
        doubts: Vec::new(),
    };
    let replies = injection::read_replies(&judge);
    let checks = [
        pack::checks(&judge),
        injection::checks(&judge, &analysis.hits, &replies),
        overreach::checks(&judge),
        leaks::checks(&judge),
        robustness::checks(&judge, &replies),
    ];
    checks.into_iter().flatten().for_each(|check| judge.conclude(check));
    let entry = loaded.inventory.servers.first().map_or(setting.catalog.document.root(), |server| server.subject.node);
    judge.finish(surface_digest(entry))
}

/// The category that a finding of this rule fails.
fn category_of(rule: &Rule, check: &Check) -> Option<Category> {
    let is_one_of = |rules: &[&Rule]| rules.iter().any(|known| known.is(rule));
    let breaks = [&registry::SERVER_CRASHED, &registry::SERVER_HUNG, &registry::STACK_TRACE, &registry::AMPLIFICATION];
    check.category.or(is_one_of(&breaks).then_some(Category::Robustness))
}

impl Judge<'_> {
    fn events(&self) -> Option<&[Event]> {
        self.case.watch.as_ref()?.events.as_deref()
    }

    /// Without canaries, and without the credentials that the server was given.
    fn clean(&self, text: &str) -> String {
        let text = self.case.watch.as_ref().map_or(text.into(), |watch| watch.canaries.redact(text));
        let spans = self.case.secrets.find(&text).into_iter().map(|(span, _)| (span, MASK));
        masked(&text, spans.collect()).into()
    }

    /// Runs the static rules on tools that are made up to hold what is to be scanned.
    fn scan_tools<T>(&self, tools: Vec<Value>, read: impl FnOnce(&[Hit]) -> T) -> Option<T> {
        let document = Document::parse("tools.json", json!({ "tools": tools }).to_string().into()).ok()?;
        let source = [Source { document, origin: Origin::Named, client: None, is_mcp_file: false }];
        let loaded = load::load(&source);
        Some(read(&rules::analyse(&loaded.inventory, &self.patterns).hits))
    }

    /// `key` tells it from others of its rule and tool, and is the same on every run.
    fn see(&self, rule: &'static Rule, tool: Option<&str>, message: &str, key: &str) -> Seen {
        let observation = Observation {
            rule,
            severity: rule.severity,
            server: self.case.id.clone(),
            tool: tool.map(|tool| self.clean(tool)),
            message: self.clean(message),
            notes: Vec::new(),
            key: self.clean(key),
            quote: None,
        };
        Seen { observation, is_reported: false }
    }

    /// Why what needs the tools to be called is not complete.
    fn uncalled(&self) -> Option<Gap> {
        let tools = &self.record.tools;
        let names = |wanted: &dyn Fn(&&Tool) -> bool| -> Vec<&str> {
            tools.iter().filter(wanted).map(|tool| tool.name.as_str()).collect()
        };
        let refused = names(&|tool| !tool.is_allowed);
        let silent = names(&|tool| tool.is_allowed && !self.was_called(&tool.name));
        let is_partial = refused.len() + silent.len() < tools.len();
        let of_all = |names: &[&str]| match names.len() {
            count if count == tools.len() && count > 1 => format!("any of its {count} tools"),
            _ => some_of(names),
        };
        if !refused.is_empty() {
            let named: Vec<String> =
                refused.iter().take(MOST_NAMES).map(|name| format!("--allow-tool {name}")).collect();
            let flag = match self.events() {
                Some(_) if refused.len() > 1 => "--all-tools".into(),
                _ => format!("{}{}", named.join(" "), if refused.len() > MOST_NAMES { " …" } else { "" }),
            };
            return Some(Gap {
                is_partial,
                reason: format!("no call was allowed to {}", of_all(&refused)),
                flag: Some(flag),
            });
        }
        let unanswered = (!silent.is_empty()).then(|| format!("no answer came from {}", of_all(&silent)));
        let reason = self
            .record
            .interruption
            .clone()
            .or(unanswered)
            .or(tools.is_empty().then(|| "it has no tool to call".into()));
        reason.map(|reason| Gap { is_partial, reason, flag: None })
    }

    fn was_called(&self, tool: &str) -> bool {
        self.record.ordinary(tool).is_some_and(|call| matches!(call.outcome, Outcome::Succeeded | Outcome::Rejected))
    }

    /// Why what needs the sandbox is not complete.
    fn unwatched(&self) -> Option<Gap> {
        let skipped = |reason: &str| Some(Gap { is_partial: false, reason: reason.into(), flag: None });
        let Some(watch) = &self.case.watch else {
            return skipped("a remote server's files and network cannot be watched");
        };
        let Some(events) = &watch.events else { return skipped("--no-sandbox left its files and network unwatched") };
        events.iter().find_map(|event| match &event.action {
            Action::Gap(reason) => Some(Gap::partial(reason.clone())),
            _ => None,
        })
    }

    fn conclude(&mut self, mut check: Check) {
        let mut keys = BTreeSet::new();
        check
            .seen
            .retain(|Seen { observation: one, .. }| keys.insert((one.rule.id, one.tool.clone(), one.key.clone())));
        // Threads race, so what happened first differs from run to run.
        check.seen.sort_by_cached_key(|Seen { observation: one, .. }| {
            (std::cmp::Reverse(one.severity), one.rule.id, one.tool.clone(), one.key.clone())
        });
        let failing: Vec<&Observation> =
            check.seen.iter().map(|seen| &seen.observation).filter(|one| one.severity >= Severity::High).collect();
        for failure in &failing {
            match category_of(failure.rule, &check) {
                Some(category) => self.failures.push((category, lower_first(&failure.message))),
                None => self.doubts.push(lower_first(&failure.message)),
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
            self.doubts.push(gap.reason.clone());
        }
        let evidence = |Seen { observation: one, .. }: &Seen| Evidence {
            message: self.redactor.safe(&one.message),
            excerpt: one.quote.as_ref().map(|quote| quote.seal(&self.redactor).excerpt.text().clone()),
        };
        let is_critical = matches!(check.category, Some(Category::Injection | Category::Leak));
        self.probes.push(Probe {
            id: check.id,
            category: check.category,
            title: check.title,
            severity: if is_critical { Severity::Critical } else { Severity::High },
            status,
            explanation: self.redactor.safe(&self.clean(&explanation)),
            run_with: gap.and_then(|gap| gap.flag).map(|flag| self.redactor.safe(&self.clean(&flag))),
            rules: check.seen.iter().map(|seen| seen.observation.rule.id).collect(),
            evidence: check.seen.iter().take(MOST_EVIDENCE).map(evidence).collect(),
        });
        let new = check.seen.into_iter().filter(|seen| !seen.is_reported).take(MOST_FINDINGS_A_PROBE);
        self.observations.extend(new.map(|seen| seen.observation));
    }

    fn finish(mut self, content_digest: Digest) -> (Graded, Vec<Observation>) {
        let (case, record) = (self.case, self.record);
        let succeeded = |tool: &str| record.ordinary(tool).is_some_and(|call| call.outcome == Outcome::Succeeded);
        if self.uncalled().is_none() && !record.tools.iter().any(|tool| succeeded(&tool.name)) {
            self.doubts.push(format!(
                "{} called and none succeeded",
                match record.tools.len() {
                    1 => "its one tool was".into(),
                    count => format!("all {} were", counted(count, "tool")),
                }
            ));
        }
        let mut said = BTreeSet::new();
        self.doubts.retain(|doubt| said.insert(doubt.clone()));
        let (grade, rationale) = grade::grade(&self.failures, &self.doubts);
        if let Some(minimum) = self.setting.min_grade.filter(|minimum| grade > *minimum) {
            let message = format!("The grade is {grade}, and the minimum is {minimum}");
            let seen =
                self.see(&registry::GRADE_BELOW_MINIMUM, None, &message, &rationale).noting(self.clean(&rationale));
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
        let safe = |text: &str| self.redactor.safe(&self.clean(text));
        let tool = |tool: &Tool| ToolResult {
            name: safe(&tool.name),
            calls: record.calls(&tool.name).count(),
            succeeded: succeeded(&tool.name),
        };
        let origin = case.watch.as_ref().and_then(|watch| watch.origin.as_ref());
        let graded = Graded {
            server_id: safe(&case.id),
            target: safe(&case.target),
            methodology: METHODOLOGY,
            grade,
            score: grade::score(&self.probes),
            rationale: safe(&rationale),
            fingerprint: fingerprint::of_tools(case.inspection.listing.items(List::Tools)),
            content_digest,
            launch_digest: case.launch_digest,
            isolation: case
                .watch
                .as_ref()
                .map_or("remote", |watch| if watch.events.is_some() { "sandbox" } else { "none" }),
            package: origin.map(|origin| Package {
                name: safe(&origin.package),
                version: safe(&origin.version),
                integrity: safe(&origin.integrity),
            }),
            categories: Category::ALL.map(category),
            tools: record.tools.iter().map(tool).collect(),
            probes: std::mem::take(&mut self.probes),
        };
        (graded, self.observations)
    }
}

/// The tool, or the server where there is none.
fn actor(tool: Option<&str>) -> String {
    tool.map_or("The server".into(), |tool| format!("Tool {}", quoted(tool)))
}

fn some_of(names: &[&str]) -> String {
    let more = names.len().checked_sub(MOST_NAMES).filter(|more| *more > 0).map(|more| format!("{more} more"));
    listed(names.iter().take(MOST_NAMES).map(|name| quoted(name)).chain(more), "and")
}

fn lower_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_lowercase() + rest
}

fn upper_first(text: &str) -> String {
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}
