//! From the record of a run to its summary.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::mask::Masker;
use super::metadata::{addressed_sentences, server_info};
use super::reach::{self, place_of};
use super::run::{Exchange, Outcome, Phase, Record, Timeline};
use super::source::{self, Source};
use super::summary::{self, Call, Quotation, SCHEMA_VERSION, Skipped, Standing, StaticFinding, Step, Summary, stamp};
use super::{Request, activity, differences, unmeasured};
use crate::doc::Document;
use crate::files::Gathered;
use crate::finding::{Family, Finding};
use crate::inspect::List;
use crate::load::{self, Origin};
use crate::mcp::Channel;
use crate::mcp::stdio::speaks_of_an_error;
use crate::model::{Digest, Topic};
use crate::report::VERSION;
use crate::sandbox::{Action, Detail, Program};
use crate::secret::Safe;
use crate::text::{counted, listed};

const RESULT_BYTES: usize = 4096;

pub struct Case<'c> {
    pub request: &'c Request<'c>,
    pub program: &'c Program,
    pub source: &'c Source,
    pub record: &'c Record,
    pub timeline: &'c Timeline,
    pub masker: Masker<'c>,
}

pub fn summarise(case: &Case) -> Summary {
    let (masker, conversation, install) = (&case.masker, &case.record.conversation, &case.record.install);
    let (timeline, metadata_findings) = (activity::windows(case), case.metadata_findings());
    let finding = |finding: &Finding, place: Safe| StaticFinding {
        id: finding.rule.id,
        rule_name: finding.rule.name,
        severity: finding.severity,
        title: masker.safe(finding.message.as_str()),
        place,
    };
    let in_code =
        case.source.report.findings.iter().filter(|it| !it.rule.is_mandatory()).map(|it| finding(it, place_of(it)));
    let subject = |it: &Finding| it.subject.as_ref().map(|(kind, name)| Safe::new(format!("{} {name}", kind.noun())));
    let in_metadata = metadata_findings.iter().map(|it| finding(it, subject(it).unwrap_or_default()));
    let scripts = install.scripts.iter().map(|script| summary::Script {
        package: masker.safe(&script.package),
        event: script.event,
        command: masker.safe(&script.command),
        ending: masker.safe(&script.ending),
    });
    let mut summary = Summary {
        schema_version: SCHEMA_VERSION,
        toolvet_version: VERSION,
        started_at: stamp(case.timeline.start()),
        ended_at: case.timeline.spans.last().map(|span| stamp(span.end)).unwrap_or_default(),
        failure: conversation.failure.as_deref().map(|cause| case.explained(cause)),
        server: case.server(),
        steps: Vec::new(),
        differences: differences::find(case, &timeline),
        install: summary::Install {
            fetch_ms: install.fetch_time.map(|time| time.as_millis() as u64),
            dependencies: install.dependencies,
            scripts: scripts.collect(),
        },
        calls: conversation.exchanges.iter().map(|exchange| case.call(exchange)).collect(),
        skipped_tools: conversation
            .skipped
            .iter()
            .map(|(tool, reason)| Skipped { tool: masker.safe(tool), reason })
            .collect(),
        addressed_to_model: case.quotations(&metadata_findings),
        findings: in_code.chain(in_metadata).collect(),
        static_vs_dynamic: reach::compare(&case.source.report, &timeline),
        not_measured: Vec::new(),
        timeline,
    };
    (summary.steps, summary.not_measured) = (case.steps(&summary), unmeasured::list(case, &summary));
    summary
}

impl Case<'_> {
    pub fn transport(&self) -> &'static str {
        if self.request.http.is_some() { "streamable-http" } else { "stdio" }
    }

    fn server(&self) -> summary::Server {
        let (safe, conversation) = (|text: &str| self.masker.safe(text), &self.record.conversation);
        let origin = self.program.origin.as_ref();
        let (repository, package) = (
            origin.filter(|it| it.package.starts_with("github/")),
            origin.filter(|it| !it.package.starts_with("github/")),
        );
        let own_commit = self.source.commit.as_deref().filter(|_| origin.is_none());
        summary::Server {
            id: safe(&self.request.target.id),
            target: safe(&self.request.target.reference),
            version: package.map(|it| safe(&it.version)).or(self.source.stated(Topic::Version).next().cloned()),
            commit: repository.map(|it| it.version.as_str()).or(own_commit).map(safe),
            integrity: origin.map(|it| safe(&it.integrity)),
            self_reported_version: server_info(&conversation.handshake)
                .and_then(|info| info["version"].as_str())
                .map(safe),
            transport: self.transport(),
            protocol_version: conversation.revision.map(|revision| revision.to_string()),
            upstream: self.request.upstream.as_ref().map(|upstream| safe(&upstream.destination.host)),
        }
    }

    /// With the server's last words, which are often the only clue.
    fn explained(&self, cause: &str) -> Safe {
        let mut lines =
            self.record.transcript.iter().rev().filter(|entry| entry.channel == Channel::Log && !entry.text.is_empty());
        let error = lines.clone().find(|entry| speaks_of_an_error(&entry.text));
        let said = error.or_else(|| lines.next()).map(|entry| format!("; it said: {}", entry.text.trim()));
        let port = self.record.events.iter().find_map(|event| match &event.action {
            Action::Detail(Detail::Listen { port, .. })
                if self.request.http.is_none_or(|(given, _)| given != *port) =>
            {
                Some(port)
            }
            _ => None,
        });
        let advice = port
            .filter(|_| self.record.conversation.revision.is_none())
            .map(|port| format!("; it listened on a port, so try --http-port {port}"));
        self.masker.safe(&format!("{cause}{}{}", advice.unwrap_or_default(), said.unwrap_or_default()))
    }

    /// The result or the error of a call, masked.
    pub fn result_of(&self, exchange: &Exchange) -> String {
        let reply = exchange.reply.as_ref().unwrap_or_else(|cause| cause);
        let Ok(message) = serde_json::from_str::<Value>(reply) else { return self.masker.text(reply) };
        self.masker.value(message.get("result").or(message.get("error")).unwrap_or(&message)).to_string()
    }

    fn call(&self, exchange: &Exchange) -> Call {
        let (tool, result) = (self.masker.safe(&exchange.tool), self.result_of(exchange));
        let slug: String =
            tool.as_str().chars().filter(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).take(100).collect();
        let is_plain = slug == exchange.tool && !slug.is_empty();
        let hashed = || {
            format!(
                "{}-{}",
                if slug.is_empty() { "tool" } else { &slug },
                &Digest::of([&exchange.tool]).to_string()[..12]
            )
        };
        Call {
            file_stem: if is_plain { slug.clone() } else { hashed() },
            tool,
            window: exchange.window,
            input_source: exchange.source,
            arguments: self.masker.value(&exchange.arguments),
            outcome: exchange.outcome,
            duration_ms: exchange.time.as_millis() as u64,
            result: self.masker.start_of(&result, RESULT_BYTES),
            is_result_cut: result.len() > RESULT_BYTES,
        }
    }

    /// The static rules' view of the first listing and of the last.
    fn metadata_findings(&self) -> Vec<Finding> {
        let conversation = &self.record.conversation;
        let (mut findings, listings) = (Vec::<Finding>::new(), &conversation.listings);
        for (_, lists) in listings.first().into_iter().chain(listings.iter().skip(1).last()) {
            let catalog = json!({ "servers": { &self.request.target.id: lists.to_entry(&conversation.handshake) } });
            let mut gathered = Gathered::default();
            match Document::parse("tools-list.json", self.masker.value(&catalog).to_string().into()) {
                Ok(document) => gathered.sources.push(load::Source {
                    document,
                    origin: Origin::Named,
                    client: None,
                    is_mcp_file: false,
                }),
                Err(problem) => gathered.coverage.problems.push(problem),
            }
            let mut found = source::scanned(&gathered, "").findings;
            found.retain(|new| findings.iter().all(|old| old.fingerprint != new.fingerprint));
            findings.extend(found);
        }
        findings
    }

    fn quotations(&self, findings: &[Finding]) -> Vec<Quotation> {
        let (masker, conversation) = (&self.masker, &self.record.conversation);
        let matched = findings
            .iter()
            .filter(|finding| finding.rule.family.category == Family::POISONING.category)
            .filter_map(|finding| {
                let ((kind, name), text) =
                    (finding.subject.as_ref()?, finding.evidence.as_ref()?.excerpt.text().clone());
                Some(Quotation {
                    subject_type: kind.noun(),
                    subject_name: name.clone(),
                    text,
                    rule: Some(finding.rule.name),
                })
            });
        let instructions =
            conversation.handshake["instructions"].as_str().into_iter().flat_map(|text| text.split("\n\n"));
        let instructions = instructions
            .filter(|text| !text.trim().is_empty())
            .map(|text| ("server", self.request.target.id.as_str(), text));
        let items = conversation.listings.iter().flat_map(|(_, lists)| lists.items());
        let sentences = items
            .flat_map(|(noun, name, item)| addressed_sentences(item).into_iter().map(move |text| (noun, name, text)));
        let mut seen = BTreeSet::new();
        let plain = instructions.chain(sentences).filter(|quoted| seen.insert(*quoted));
        let quotation = |(subject_type, name, text)| Quotation {
            subject_type,
            subject_name: masker.safe(name),
            text: masker.safe(text),
            rule: None,
        };
        matched.chain(plain.map(quotation)).collect()
    }

    fn steps(&self, summary: &Summary) -> Vec<Step> {
        let (conversation, install) = (&self.record.conversation, &summary.install);
        let in_code: usize = summary.static_vs_dynamic.iter().map(|category| category.places.len()).sum();
        let source = format!(
            "{} in {}; {}",
            counted(in_code, "finding"),
            counted(self.source.code_files, "file"),
            counted(self.source.declared.facts.len(), "declared fact")
        );
        let fetched =
            install.fetch_ms.map_or("already on this machine".into(), |time| format!("fetched in {}", seconds(time)));
        let dependencies = install.dependencies.map_or("dependencies unknown".into(), |count| {
            format!("{count} {}", if count == 1 { "dependency" } else { "dependencies" })
        });
        let installed = format!("{fetched}; {dependencies}; {}", counted(install.scripts.len(), "lifecycle script"));
        let launched = conversation.revision.map_or("the server did not answer".into(), |revision| {
            format!("{}, protocol {revision}", self.transport())
        });
        let listing = conversation.listings.first().map_or("nothing was listed".into(), |(_, lists)| {
            let counts = List::ALL
                .iter()
                .zip(["tool", "prompt", "resource", "template"])
                .map(|(list, noun)| counted(lists.count(*list), noun));
            format!(
                "{}; {} in {}",
                listed(counts, "and"),
                counted(conversation.listings.len() - 1, "change"),
                counted(conversation.times_listed, "listing")
            )
        });
        let successes = summary.calls.iter().filter(|call| call.outcome == Outcome::Succeeded).count();
        let calls =
            format!("{} called, {successes} succeeded, {} skipped", summary.calls.len(), summary.skipped_tools.len());
        let idle =
            summary.timeline.iter().find(|window| window.phase == Phase::Idle).map_or("not reached".into(), |window| {
                let seen =
                    |window: &summary::Window| if window.activity.lines(1).is_empty() { "quiet" } else { "active" };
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
        let reach = format!(
            "of 7 categories, {} reached by a call and {} seen with no static counterpart",
            with(Standing::Reached),
            with(Standing::NoStaticCounterpart)
        );
        let steps: [(_, _, &[_]); 8] = [
            ("Source and declarations", source, &["static-scan.json", "declared.md"]),
            ("Sandbox and install", installed, &["sandbox.md", "setup.log", "install-egress.txt"]),
            ("Launch", launched, &["mcp-jsonrpc.jsonl", "server.log", "strace.log", "flows.har", "capture.pcap"]),
            ("Listing", listing, &["tools-list.json", "tools-list-diff.txt"]),
            ("Calls", calls, &["tool-calls/summary.md"]),
            ("Idle and shutdown", idle, &["idle.txt"]),
            (
                "Declared against observed",
                counted(summary.differences.len(), "difference"),
                &["declared-vs-observed.md"],
            ),
            ("Static against dynamic", reach, &["static-vs-dynamic.md"]),
        ];
        steps.map(|(title, result, files)| Step { title, result, files }).into()
    }
}

pub fn seconds(milliseconds: u64) -> String {
    if milliseconds < 1000 { format!("{milliseconds} ms") } else { format!("{:.1} s", milliseconds as f64 / 1000.0) }
}
