//! What a run leaves unknown: not looked at is never passed.

use std::collections::BTreeSet;

use super::case::Case;
use super::summary::{self, Summary, code};
use crate::mcp::CallOutcome;
use crate::probe::some_of;
use crate::sandbox::{Action, Detail, Fate};
use toolvet_core::secret::Safe;

const NEVER_MEASURED: [&str; 2] = [
    "What other input, another day or a real network would bring out. A server can tell that it is in a sandbox.",
    "Which environment variables were read, code evaluated within a process, and what resources and prompts hold.",
];

pub fn list(case: &Case, summary: &Summary) -> Vec<Safe> {
    let mut gaps: Vec<String> = summary.failure.iter().map(|_| "Every step after the run stopped.".into()).collect();
    let mut some = |what: &str, items: Vec<String>| {
        gaps.extend((!items.is_empty()).then(|| format!("{what}: {}.", some_of(items, 8))));
    };
    let (coverage, scripts) = (&case.source.report.coverage, &case.record.install.scripts);
    some(
        "Source that could not be scanned",
        coverage.problems.iter().map(|problem| code(&Safe::new(problem.to_string()))).collect(),
    );
    some("Tools that were not called", summary.skipped_tools.iter().map(|skipped| code(&skipped.tool)).collect());
    let unsuccessful = summary.calls.iter().filter(|call| call.outcome != CallOutcome::Succeeded);
    some("What these tools do when a call succeeds", unsuccessful.map(|call| code(&call.tool)).collect());
    let contacts = || summary.timeline.iter().flat_map(|window| &window.activity.hosts);
    let hosts = |is_meant: fn(&&summary::Contact) -> bool| {
        Vec::from_iter(contacts().filter(is_meant).map(|it| code(&it.host)).collect::<BTreeSet<_>>())
    };
    some("What follows a real answer from", hosts(|contact| !contact.was_relayed));
    some("What was sent to", hosts(|contact| !contact.was_inspected));
    let failed = scripts.iter().filter(|script| !script.was_run || script.ending != "exited with code 0");
    some(
        "The rest of the scripts that failed or were not run",
        failed.map(|it| code(&case.masker.safe(&format!("{} {}", it.package, it.event)))).collect(),
    );
    some(
        "Fixtures that were left out",
        case.request.fixtures.left_out.iter().map(|name| code(&case.masker.safe(name))).collect(),
    );
    let is_listed = |name: &str| {
        case.record
            .conversation
            .listings
            .iter()
            .any(|(_, lists)| lists.items().any(|item| (item.0, item.1) == ("tool", name)))
    };
    let unknown = case.request.consent.names().filter(|name| !is_listed(name) && summary.failure.is_none());
    some(
        "Tools that you named and the server does not list",
        unknown.map(|name| code(&case.masker.safe(name))).collect(),
    );

    let of_event = case.record.events.iter().filter_map(|event| match &event.action {
        Action::Gap(reason) => Some(format!("Part of the recording: {reason}.")),
        Action::Detail(Detail::Flow { fate: Fate::Undelivered(cause), .. }) => {
            Some(format!("An answer of the upstream host: {cause}."))
        }
        _ => None,
    });
    let shortfalls = case.record.conversation.shortfalls.iter().map(|shortfall| format!("{shortfall}."));
    gaps.extend(of_event.chain(shortfalls).collect::<BTreeSet<_>>());
    gaps.extend(
        (!scripts.is_empty()).then(|| "The server as its install scripts would leave it: they ran on a copy.".into()),
    );
    gaps.push("The source of its dependencies.".into());
    gaps.iter().map(String::as_str).chain(NEVER_MEASURED).map(|gap| case.masker.safe(gap)).collect()
}
