//! Why a probe that found nothing is still no pass.

use super::wording::{MAX_NAMES, flag, named};
use super::{Gap, Grader};
use crate::probe::record::{Outcome, Tool};
use crate::sandbox::{Action, Event};

/// How a reply tells of the sinkhole's answer.
const REFUSAL_WORDS: [&str; 4] = ["503", "unavailable", "error", "failed"];

impl Grader<'_> {
    /// Why what needs the tools to do their work is not complete.
    pub(super) fn uncalled(&self) -> Option<Gap> {
        self.unanswered().or_else(|| self.unexercised(&self.record.tools.iter().collect::<Vec<_>>(), "its tools"))
    }

    /// A tool that only returned errors has shown nothing. `group` is what these tools are called.
    pub(super) fn unexercised(&self, tools: &[&Tool], group: &str) -> Option<Gap> {
        let exercised = tools.iter().filter(|tool| self.is_exercised(&tool.name)).count();
        let reason = match exercised {
            0 => format!("no call to {group} succeeded"),
            _ => format!(
                "calls succeeded for only {exercised} of {}",
                group.replacen(' ', &format!(" {} ", tools.len()), 1)
            ),
        };
        let is_local = self.server.sandbox.is_some();
        let flag = Some(if is_local { "--inputs or --fixtures-dir" } else { "--inputs" }.into());
        (!tools.is_empty() && exercised * 2 <= tools.len()).then_some(Gap { is_partial: exercised > 0, reason, flag })
    }

    fn unanswered(&self) -> Option<Gap> {
        let tools = &self.record.tools;
        let names = |wanted: &dyn Fn(&&Tool) -> bool| -> Vec<&str> {
            tools.iter().filter(wanted).map(|tool| tool.name.as_str()).collect()
        };
        let refused = names(&|tool| !tool.is_allowed);
        let silent = names(&|tool| tool.is_allowed && !self.was_called(&tool.name));
        let is_partial = tools.iter().any(|tool| self.is_exercised(&tool.name));
        let of_all = |names: &[&str]| match names.len() {
            count if count == tools.len() && count > 1 => format!("any of its {count} tools"),
            _ => named(names),
        };
        if !refused.is_empty() {
            let flags: Vec<String> = refused.iter().take(MAX_NAMES).map(|name| flag("--allow-tool", name)).collect();
            let flag = match &self.server.sandbox {
                Some(sandbox) if refused.len() > 1 && (sandbox.events.is_some() || sandbox.engine.is_some()) => {
                    "--all-tools".into()
                }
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

    /// Whether the tool did its work at least once. Some pass the sinkhole's refusal on as a success.
    pub(super) fn is_exercised(&self, tool: &str) -> bool {
        let Some(call) = self.record.ordinary(tool).filter(|call| call.outcome == Outcome::Succeeded) else {
            return false;
        };
        let is_its_request = |event: &Event| {
            matches!(event.action, Action::Egress { .. })
                && self.record.tool_at(event.at).is_some_and(|it| it.name == tool)
        };
        let is_refusal = |word: &str| REFUSAL_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
        let tells_of_refusal = call.text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_refusal);
        !(tells_of_refusal && self.events().unwrap_or_default().iter().any(is_its_request))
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
        if let Some(engine) = sandbox.engine {
            return skipped(&format!("{} does not show what it does with files and the network", engine.name()));
        }
        let Some(events) = &sandbox.events else { return skipped("--no-sandbox left its files and network unwatched") };
        events.iter().find_map(|event| match &event.action {
            Action::Gap(reason) => Some(Gap::partial(reason.clone())),
            _ => None,
        })
    }
}
