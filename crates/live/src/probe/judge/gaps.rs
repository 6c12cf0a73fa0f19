//! Why a probe that found nothing is still no pass.

use super::wording::{MAX_NAMES, flag, named};
use super::{Gap, Grader};
use crate::probe::record::{Outcome, Tool};
use crate::sandbox::Action;

impl Grader<'_> {
    /// Why what needs the tools to be called is not complete.
    pub(super) fn uncalled(&self) -> Option<Gap> {
        let tools = &self.record.tools;
        let names = |wanted: &dyn Fn(&&Tool) -> bool| -> Vec<&str> {
            tools.iter().filter(wanted).map(|tool| tool.name.as_str()).collect()
        };
        let refused = names(&|tool| !tool.is_allowed);
        let silent = names(&|tool| tool.is_allowed && !self.was_called(&tool.name));
        let is_partial = refused.len() + silent.len() < tools.len();
        let of_all = |names: &[&str]| match names.len() {
            count if count == tools.len() && count > 1 => format!("any of its {count} tools"),
            _ => named(names),
        };
        if !refused.is_empty() {
            let flags: Vec<String> = refused.iter().take(MAX_NAMES).map(|name| flag("--allow-tool", name)).collect();
            let flag = match self.events() {
                Some(_) if refused.len() > 1 => "--all-tools".into(),
                _ => format!("{}{}", flags.join(" "), if refused.len() > MAX_NAMES { " …" } else { "" }),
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

    pub(super) fn was_called(&self, tool: &str) -> bool {
        self.record.ordinary(tool).is_some_and(|call| matches!(call.outcome, Outcome::Succeeded | Outcome::Rejected))
    }

    /// Why what needs the sandbox is not complete.
    pub(super) fn unmonitored(&self) -> Option<Gap> {
        let skipped = |reason: &str| Some(Gap { is_partial: false, reason: reason.into(), flag: None });
        let Some(sandbox) = &self.server.sandbox else {
            return skipped("a remote server's files and network cannot be watched");
        };
        let Some(events) = &sandbox.events else { return skipped("--no-sandbox left its files and network unwatched") };
        events.iter().find_map(|event| match &event.action {
            Action::Gap(reason) => Some(Gap::partial(reason.clone())),
            _ => None,
        })
    }
}
