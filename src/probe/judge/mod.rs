//! Turns a record into findings, a result for each probe, and a grade. One file a category.

mod check;
mod gaps;
mod injection;
mod leaks;
mod overreach;
mod pack;
mod robustness;
mod tally;
mod wording;

use check::{Check, Gap, Seen};
use serde_json::{Value, json};
use tally::Tally;

pub use overreach::{is_significant_write, names_host};
pub use wording::some_of;

use super::record::Record;
use crate::doc::Document;
use crate::finding::{Hit, Observation, Rule};
use crate::inspect::{Identity, Inspection};
use crate::load::{self, Origin, Source};
use crate::mcp::{Secrets, masked};
use crate::model::surface_digest;
use crate::report::audit::{Grade, Graded};
use crate::rules::{self, PatternSet, registry};
use crate::sandbox::Event;
use crate::secret::{MASK, Redactor, Safe};
use crate::target::Watch;

/// One server, as it was seen.
pub struct Case {
    pub identity: Identity,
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

/// What every check looks at.
struct Judge<'j> {
    case: &'j Case,
    record: &'j Record,
    setting: &'j Setting<'j>,
    patterns: PatternSet,
    redactor: Redactor,
}

pub fn judge(case: &Case, setting: &Setting) -> (Graded, Vec<Observation>) {
    let patterns = PatternSet::new(registry::ALL.iter().copied());
    let loaded = load::load(std::slice::from_ref(setting.catalog));
    // The built-in rules at their own severities: no policy moves a grade.
    let analysis = rules::analyse(&loaded.inventory, &patterns);
    let judge = Judge { case, record: &case.record, setting, patterns, redactor: Redactor::knowing(analysis.secrets) };
    let replies = injection::read_replies(&judge);
    let checks = [
        pack::checks(&judge),
        injection::checks(&judge, &analysis.hits, &replies),
        overreach::checks(&judge),
        leaks::checks(&judge),
        robustness::checks(&judge, &replies),
    ];
    let mut tally = Tally::default();
    checks.into_iter().flatten().for_each(|check| tally.conclude(&judge, check));
    let entry = loaded.inventory.servers.first().map_or(setting.catalog.document.root(), |server| server.subject.node);
    tally.finish(&judge, surface_digest(entry))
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

    fn safe(&self, text: &str) -> Safe {
        self.redactor.safe(&self.clean(text))
    }

    /// Runs the static rules on tools that are made up to hold what is to be scanned.
    fn scan_tools<T>(&self, tools: Vec<Value>, read: impl FnOnce(&[Hit]) -> T) -> Option<T> {
        let document = Document::parse("tools.json", json!({ "tools": tools }).to_string().into()).ok()?;
        let source = [Source::new(document, Origin::Named)];
        let loaded = load::load(&source);
        Some(read(&rules::analyse(&loaded.inventory, &self.patterns).hits))
    }

    /// `key` tells it from others of its rule and tool, and is the same on every run.
    fn see(&self, rule: &'static Rule, tool: Option<&str>, message: &str, key: &str) -> Seen {
        let observation = Observation {
            rule,
            severity: rule.severity,
            server: self.case.identity.id.clone(),
            tool: tool.map(|tool| self.clean(tool)),
            message: self.clean(message),
            notes: Vec::new(),
            key: self.clean(key),
            quote: None,
        };
        Seen { observation, is_reported: false }
    }
}
