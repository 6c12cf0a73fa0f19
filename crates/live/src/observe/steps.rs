//! A line for each of the eight steps, with the files that it left.

use super::metadata::NOUNS;
use super::observation::Observation;
use super::run::Phase;
use super::summary::{self, Reachability, Step, Summary, seconds};
use crate::inspect::List;
use crate::mcp::CallOutcome;
use toolvet_core::text::{counted, listed};

pub fn list(run: &Observation, summary: &Summary) -> Vec<Step> {
    let (conversation, install) = (&run.record.conversation, &summary.install);
    let in_code: usize = summary.static_vs_dynamic.iter().map(|category| category.places.len()).sum();
    let source = format!(
        "{} in {}; {}",
        counted(in_code, "finding"),
        counted(run.source.code_files, "file"),
        counted(run.source.declared.facts.len(), "declared fact")
    );
    let fetched =
        install.fetch_ms.map_or("already on this machine".into(), |time| format!("fetched in {}", seconds(time)));
    let dependencies = install.dependencies.map_or("dependencies unknown".into(), |count| {
        format!("{count} {}", if count == 1 { "dependency" } else { "dependencies" })
    });
    let installed = format!("{fetched}; {dependencies}; {}", counted(install.scripts.len(), "lifecycle script"));
    let launched = conversation
        .revision
        .map_or("the server did not answer".into(), |revision| format!("{}, protocol {revision}", run.transport()));
    let listing = conversation.listings.first().map_or("nothing was listed".into(), |(_, lists)| {
        let counts = List::ALL.iter().zip(NOUNS).map(|(list, noun)| counted(lists.count(*list), noun));
        format!(
            "{}; {} in {}",
            listed(counts, "and"),
            counted(conversation.listings.len() - 1, "change"),
            counted(conversation.times_listed, "listing")
        )
    });
    let successes = summary.calls.iter().filter(|call| call.outcome == CallOutcome::Succeeded).count();
    let calls =
        format!("{} called, {successes} succeeded, {} skipped", summary.calls.len(), summary.skipped_tools.len());
    let idle =
        summary.timeline.iter().find(|window| window.phase == Phase::Idle).map_or("not reached".into(), |window| {
            let seen = |window: &summary::Window| if window.activity.lines(1).is_empty() { "quiet" } else { "active" };
            let end = summary
                .timeline
                .last()
                .filter(|last| last.phase == Phase::Shutdown)
                .map(|last| format!("; {} at shutdown", seen(last)));
            format!(
                "{} for {}{}",
                seen(window),
                seconds(conversation.idled.as_millis() as u64),
                end.unwrap_or_default()
            )
        });
    let with = |status| summary.static_vs_dynamic.iter().filter(|category| category.status == status).count();
    let reachability = format!(
        "of 7 categories, {} reached by a call and {} seen without a static finding",
        with(Reachability::Reached),
        with(Reachability::NoStaticCounterpart)
    );
    let steps: [(_, _, &[_]); 8] = [
        ("Source and declarations", source, &["static-scan.json", "declared.md"]),
        ("Sandbox and install", installed, &["sandbox.md", "setup.log", "install-egress.txt"]),
        ("Launch", launched, &["mcp-jsonrpc.jsonl", "server.log", "strace.log", "flows.har", "capture.pcap"]),
        ("Listing", listing, &["tools-list.json", "tools-list-diff.txt"]),
        ("Calls", calls, &["tool-calls/summary.md"]),
        ("Idle and shutdown", idle, &["idle.txt"]),
        ("Declared vs. observed", counted(summary.differences.len(), "difference"), &["declared-vs-observed.md"]),
        ("Static vs. dynamic", reachability, &["static-vs-dynamic.md"]),
    ];
    steps.map(|(title, result, files)| Step { title, result, files }).into()
}
