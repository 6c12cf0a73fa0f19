//! What a run leaves unknown: not looked at is never passed.

use std::collections::BTreeSet;

use super::observation::Observation;
use super::summary::{self, Summary, code};
use crate::mcp::CallOutcome;
use crate::probe::some_of;
use crate::sandbox::{Action, Delivery, Detail};
use toolvet_core::secret::Safe;

const NEVER_MEASURED: [&str; 2] = [
    "The server may act differently with other input, on another day or on a real network. It can detect the sandbox.",
    "Reads of environment variables, code evaluated within a process, and the content of resources and prompts are not seen.",
];

pub fn list(run: &Observation, summary: &Summary) -> Vec<Safe> {
    let mut gaps: Vec<String> =
        summary.failure.iter().map(|_| "The run stopped early, so its later steps are missing.".into()).collect();
    let mut some = |what: &str, items: Vec<String>| {
        gaps.extend((!items.is_empty()).then(|| format!("{what}: {}.", some_of(items, 8))));
    };
    let (coverage, scripts) = (&run.source.report.coverage, &run.record.install.scripts);
    some(
        "This source code could not be scanned",
        coverage.problems.iter().map(|problem| code(&Safe::new(problem.to_string()))).collect(),
    );
    some("These tools were not called", summary.skipped_tools.iter().map(|skipped| code(&skipped.tool)).collect());
    let unsuccessful = summary.calls.iter().filter(|call| call.outcome != CallOutcome::Succeeded);
    some("No call to these tools succeeded", unsuccessful.map(|call| code(&call.tool)).collect());
    let contacts = || summary.timeline.iter().flat_map(|window| &window.activity.hosts);
    let hosts = |is_meant: fn(&&summary::Contact) -> bool| {
        Vec::from_iter(contacts().filter(is_meant).map(|it| code(&it.host)).collect::<BTreeSet<_>>())
    };
    some("The server got no real answer from these hosts", hosts(|contact| !contact.was_relayed));
    some("What was sent to these hosts could not be read", hosts(|contact| !contact.was_inspected));
    let failed = scripts.iter().filter(|script| !script.was_run || script.ending != "exited with code 0");
    some(
        "These install scripts failed or were not run",
        failed.map(|it| code(&run.redactor.safe(&format!("{} {}", it.package, it.event)))).collect(),
    );
    some(
        "These files of --fixtures-dir were left out",
        run.request.options.fixtures.left_out.iter().map(|name| code(&run.redactor.safe(name))).collect(),
    );
    let is_listed = |name: &str| {
        run.record
            .conversation
            .listings
            .iter()
            .any(|(_, lists)| lists.items().any(|item| (item.0, item.1) == ("tool", name)))
    };
    let unknown = run.request.calls.names().filter(|name| !is_listed(name) && summary.failure.is_none());
    some(
        "You named these tools, but the server does not list them",
        unknown.map(|name| code(&run.redactor.safe(name))).collect(),
    );

    let of_event = run.record.events.iter().filter_map(|event| match &event.action {
        Action::Gap(reason) => Some(format!("The recording is incomplete: {reason}.")),
        Action::Detail(Detail::Flow { delivery: Delivery::Undelivered(cause), .. }) => {
            Some(format!("A request to the upstream host was not relayed: {cause}."))
        }
        _ => None,
    });
    let cut_short = run.record.conversation.gaps.iter().map(|gap| format!("{gap}."));
    gaps.extend(of_event.chain(cut_short).collect::<BTreeSet<_>>());
    gaps.extend(
        (!scripts.is_empty()).then(|| "Install scripts ran on a copy, so the server ran without their changes.".into()),
    );
    gaps.push("The source code of its dependencies was not scanned.".into());
    gaps.iter().map(String::as_str).chain(NEVER_MEASURED).map(|gap| run.redactor.safe(gap)).collect()
}
