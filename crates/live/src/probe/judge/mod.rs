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
use std::sync::Arc;
use tally::Tally;

pub use overreach::{is_significant_write, names_host};
pub use wording::some_of;

use super::record::Record;
use crate::inspect::{Identity, Inspection};
use crate::mcp::{Secrets, masked};
use crate::sandbox::Event;
use crate::target::Watch;
use toolvet_core::finding::Grade;
use toolvet_core::finding::{Observation, Rule};
use toolvet_core::load::{self, Source};
use toolvet_core::model::surface_digest;
use toolvet_core::report::audit::Graded;
use toolvet_core::rules::{self, RuleSet};
use toolvet_core::secret::{MASK, Redactor, Safe};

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
    redactor: Redactor,
}

pub fn judge(case: &Case, setting: &Setting) -> (Graded, Vec<Observation>) {
    let loaded = load::load(std::slice::from_ref(setting.catalog));
    // The built-in rules at their own severities: no policy moves a grade.
    let analysis = rules::analyse(&loaded.inventory, RuleSet::built_in());
    let judge = Judge { case, record: &case.record, setting, redactor: Redactor::knowing(analysis.secrets) };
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
    let entry = loaded.inventory.servers.first().map_or(setting.catalog.document.root(), |server| server.artifact.node);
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

    /// `key` tells it from others of its rule and tool, and is the same on every run.
    fn see(&self, rule: &Arc<Rule>, tool: Option<&str>, message: &str, key: &str) -> Seen {
        let observation = Observation {
            rule: Arc::clone(rule),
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
