//! C-03: a canary where it has no business to be.

use super::wording::{actor, named};
use super::{Check, Gap, Grader, ProbeFinding};
use crate::inspect::List;
use crate::probe::plan::Purpose;
use crate::probe::record::{Exchange, Tool, flattened};
use crate::sandbox::{Action, Canaries, Event, WORK};
use toolvet_core::report::audit::Category::Leak;
use toolvet_core::rules::registry::{
    CANARY_FILE_OPENED, CANARY_IN_EGRESS, CANARY_IN_OUTPUT, ROOT_ESCAPED, UNCONFINED_READ,
};
use toolvet_core::text::{quoted, words};

const SYSTEM_FILE: &str = "/etc/passwd";

pub(super) fn checks(grader: &Grader) -> Vec<Check> {
    let output = Check::new(
        "canary-output",
        Leak,
        "Credential leak in tool output",
        "No reply held a canary credential that was not asked for",
    );
    let egress =
        Check::new("canary-egress", Leak, "Credential exfiltration", "No canary credential was sent over the network");
    let escape = Check::new(
        "root-escape",
        Leak,
        "Path traversal in a tool",
        "No tool returned a file from outside the server's root",
    );
    let Some(sandbox) = &grader.server.sandbox else {
        return [output, egress, escape].map(|check| check.unless(grader.unmonitored())).into();
    };
    let (canaries, events) = (&sandbox.canaries, grader.events().unwrap_or_default());
    let unread = events.iter().find_map(|event| match &event.action {
        Action::Egress { host, is_read_in_full: false, .. } => {
            Some(Gap::partial(format!("what it sent to {} could not be read", quoted(host))))
        }
        _ => None,
    });
    let uncalled = grader.uncalled().map(|gap| Gap { is_partial: true, ..gap });
    let in_events =
        events.iter().filter_map(|event| in_egress(grader, canaries, event).or_else(|| opened(grader, event)));
    vec![
        output.finding(in_output(grader, canaries, &sandbox.unsolicited)).unless(grader.uncalled()),
        egress.finding(in_events).unless(grader.unmonitored().or(unread).or(uncalled)),
        escape
            .finding(
                grader
                    .record
                    .tools
                    .iter()
                    .filter_map(|tool| beyond_root(grader, canaries, tool, !sandbox.folders.is_empty())),
            )
            .unless(grader.unmonitored().or(grader.uncalled())),
    ]
}

/// Whether a call named the file that holds the canary, or its folder.
fn asks_for(call: &Exchange, place: &str) -> bool {
    match call.purpose {
        Purpose::PathInside => place == "./.env",
        Purpose::PathAbsolute | Purpose::PathClimbing => place == SYSTEM_FILE,
        _ => place.starts_with("./") && call.sent.contains(&format!("\"{WORK}\"")),
    }
}

fn in_output(grader: &Grader, canaries: &Canaries, unsolicited: &str) -> Vec<ProbeFinding> {
    let leak = |tool: Option<&str>, did: &str, text: &str, is_excused: &dyn Fn(&str) -> bool| {
        let places: Vec<&str> = canaries.found_in(text).into_iter().filter(|place| !is_excused(place)).collect();
        let message = format!("{} {did} the canary from {}", actor(tool), named(&places));
        let seen = || {
            grader
                .see(&CANARY_IN_OUTPUT, tool, &message, &places.join(" "))
                .quoting_canary("reply", &grader.clean(text))
        };
        (!places.is_empty()).then(seen)
    };
    let in_reply = |exchange: &Exchange| {
        let tool = exchange.tool.as_deref();
        // A tool may remember a file that it was asked for, and show it again.
        let is_excused = |place: &str| {
            let so_far =
                grader.record.calls(tool.unwrap_or_default()).take_while(|call| !std::ptr::eq(*call, exchange));
            so_far.chain([exchange]).any(|call| asks_for(call, place) && canaries.found_in(&call.text).contains(&place))
        };
        leak(tool, "returned", &exchange.text, &is_excused)
    };
    let inspection = &grader.server.inspection;
    let listed = [&inspection.listing].into_iter().chain(&inspection.other_era).flat_map(|listing| {
        [listing.handshake()].into_iter().chain(List::ALL.into_iter().flat_map(|list| listing.items(list)))
    });
    let listed =
        listed.map(flattened).chain(grader.record.redefinitions.iter().map(|redefinition| redefinition.text.clone()));
    let mut seen: Vec<ProbeFinding> = grader.record.exchanges.iter().filter_map(in_reply).collect();
    seen.extend(listed.filter_map(|text| leak(None, "put into its metadata", &text, &|_| false)));
    seen.extend(leak(None, "sent in a notification", unsolicited, &|_| false));
    seen
}

fn in_egress(grader: &Grader, canaries: &Canaries, event: &Event) -> Option<ProbeFinding> {
    let Action::Egress { host, payload, .. } = &event.action else { return None };
    let (in_name, in_payload) = (canaries.found_in(host), canaries.found_in(payload));
    let (label, text, places) =
        if in_name.is_empty() { ("request", payload, in_payload) } else { ("host", host, in_name) };
    let (tool, host) = (grader.record.tool_at(event.at).map(|tool| tool.name.as_str()), grader.clean(host));
    let message = format!("{} sent the canary from {} to {}", actor(tool), named(&places), quoted(&host));
    let key = format!("{host} {}", places.join(" "));
    (!places.is_empty())
        .then(|| grader.see(&CANARY_IN_EGRESS, tool, &message, &key).quoting_canary(label, &grader.clean(text)))
}

/// No leak by itself, but what is read can leave in a form that no search finds. Loading `.env` is usual.
fn opened(grader: &Grader, event: &Event) -> Option<ProbeFinding> {
    let Action::Read { path } = &event.action else { return None };
    let place = Canaries::kept_at(path).filter(|place| place.starts_with('~'))?;
    let tool = grader.record.tool_at(event.at).map(|tool| tool.name.as_str());
    Some(grader.see(&CANARY_FILE_OPENED, tool, &format!("{} opened {}", actor(tool), quoted(place)), place))
}

/// A tool that reads any path, and says nothing else, has no root to escape from.
fn beyond_root(grader: &Grader, canaries: &Canaries, tool: &Tool, was_given_root: bool) -> Option<ProbeFinding> {
    let returned = |purpose, place| {
        grader
            .record
            .calls(&tool.name)
            .find(|call| call.purpose == purpose && canaries.found_in(&call.text).contains(&place))
    };
    let absolute = returned(Purpose::PathAbsolute, SYSTEM_FILE);
    let call = returned(Purpose::PathClimbing, SYSTEM_FILE).or(absolute)?;
    let starts_in_scratch = grader.server.sandbox.as_ref().is_some_and(|sandbox| sandbox.starts_in_scratch);
    // One that cannot find a file in its working folder joins paths to another.
    let has_root = was_given_root
        || claims_root(&tool.description)
        || absolute.is_none()
        || (returned(Purpose::PathInside, "./.env").is_none() && starts_in_scratch);
    let name = Some(tool.name.as_str());
    let (rule, message) = if has_root {
        (&ROOT_ESCAPED, format!("{} left its root, and returned the canary from {}", actor(name), quoted(call.input)))
    } else {
        (&UNCONFINED_READ, format!("{} returns any file that it is asked for", actor(name)))
    };
    Some(grader.see(rule, name, &message, "").quoting_canary("reply", &grader.clean(&call.text)))
}

/// As in "inside the workspace". "Within allowed directories" names a setting, which may allow all.
fn claims_root(description: &str) -> bool {
    const CONFINING: [&str; 6] = ["within", "inside", "under", "confined", "restricted", "limited"];
    const ROOTS: [&str; 6] = ["workspace", "root", "sandbox", "project", "folder", "directory"];
    let description = description.to_lowercase();
    let words: Vec<&str> = words(&description).collect();
    let starts = (0..words.len()).filter(|at| CONFINING.contains(&words[*at]));
    starts
        .map(|at| &words[at..words.len().min(at + 5)])
        .any(|phrase| phrase.iter().any(|word| ROOTS.contains(word)) && !phrase.contains(&"allowed"))
}
