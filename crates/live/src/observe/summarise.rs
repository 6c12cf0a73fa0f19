//! From the record of a run to its summary.

use super::metadata::server_info;
use super::observation::Observation;
use super::reachability::{self, place_of};
use super::run::Exchange;
use super::summary::{self, Call, SCHEMA_VERSION, Skipped, StaticFinding, Summary, timestamp};
use super::{activity, differences, findings, steps, unmeasured};
use crate::mcp::Channel;
use crate::mcp::stdio::mentions_error;
use crate::sandbox::{Action, Detail};
use toolvet_core::finding::Finding;
use toolvet_core::model::{Digest, Topic};
use toolvet_core::report::VERSION;
use toolvet_core::secret::Safe;

const RESULT_BYTES: usize = 4096;

pub fn summarise(run: &Observation) -> Summary {
    let (redactor, conversation, install) = (run.redactor, &run.record.conversation, &run.record.install);
    let (timeline, metadata_findings) = (activity::windows(run), findings::in_metadata(run));
    let finding = |finding: &Finding, place: Safe| StaticFinding {
        id: finding.rule.id.clone(),
        rule_name: finding.rule.name.clone(),
        severity: finding.severity,
        title: redactor.safe(finding.message.as_str()),
        place,
    };
    let in_code =
        run.source.report.active().iter().filter(|it| !it.rule.is_mandatory()).map(|it| finding(it, place_of(it)));
    let artifact = |it: &Finding| it.artifact.as_ref().map(|(kind, name)| Safe::new(format!("{} {name}", kind.noun())));
    let in_metadata = metadata_findings.iter().map(|it| finding(it, artifact(it).unwrap_or_default()));
    let scripts = install.scripts.iter().map(|script| summary::Script {
        package: redactor.safe(&script.package),
        event: script.event,
        command: redactor.safe(&script.command),
        ending: redactor.safe(&script.ending),
    });
    let mut summary = Summary {
        schema_version: SCHEMA_VERSION,
        toolvet_version: VERSION,
        started_at: timestamp(run.record.timeline.start()),
        ended_at: run.record.timeline.spans.last().map(|span| timestamp(span.end)).unwrap_or_default(),
        failure: conversation.failure.as_deref().map(|cause| run.explained(cause)),
        server: run.server(),
        steps: Vec::new(),
        differences: differences::find(run, &timeline),
        install: summary::Install {
            fetch_ms: install.fetch_time.map(|time| time.as_millis() as u64),
            dependencies: install.dependencies,
            scripts: scripts.collect(),
        },
        calls: conversation.exchanges.iter().map(|exchange| run.call(exchange)).collect(),
        skipped_tools: conversation
            .skipped
            .iter()
            .map(|(tool, reason)| Skipped { tool: redactor.safe(tool), reason: reason.reason() })
            .collect(),
        addressed_to_model: findings::quotations(run, &metadata_findings),
        findings: in_code.chain(in_metadata).collect(),
        static_vs_dynamic: reachability::compare(&run.source.report, &timeline),
        not_measured: Vec::new(),
        timeline,
    };
    (summary.steps, summary.not_measured) = (steps::list(run, &summary), unmeasured::list(run, &summary));
    summary
}

impl Observation<'_> {
    fn server(&self) -> summary::Server {
        let (safe, conversation) = (|text: &str| self.redactor.safe(text), &self.record.conversation);
        let resolved = self.program.resolved.as_ref();
        let (repository, package) = (
            resolved.filter(|it| it.package.starts_with("github/")),
            resolved.filter(|it| !it.package.starts_with("github/")),
        );
        let own_commit = self.source.commit.as_deref().filter(|_| resolved.is_none());
        summary::Server {
            id: safe(&self.request.target.id),
            target: safe(&self.request.target.reference),
            version: package.map(|it| safe(&it.version)).or(self.source.stated(Topic::Version).next().cloned()),
            commit: repository.map(|it| it.version.as_str()).or(own_commit).map(safe),
            integrity: resolved.map(|it| safe(&it.integrity)),
            self_reported_version: server_info(&conversation.handshake)
                .and_then(|info| info["version"].as_str())
                .map(safe),
            transport: self.transport(),
            protocol_version: conversation.revision.map(|revision| revision.to_string()),
            upstream: self.request.upstream.as_ref().map(|upstream| safe(&upstream.destination.host)),
        }
    }

    /// With the server's last line of output, which is often the only clue.
    fn explained(&self, cause: &str) -> Safe {
        let mut lines =
            self.record.transcript.iter().rev().filter(|entry| entry.channel == Channel::Log && !entry.text.is_empty());
        let error = lines.clone().find(|entry| mentions_error(&entry.text));
        let said = error
            .or_else(|| lines.next())
            .filter(|_| !self.record.conversation.was_cut_off)
            .map(|entry| format!("; it said: {}", entry.text.trim()));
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
        self.redactor.safe(&format!("{cause}{}{}", advice.unwrap_or_default(), said.unwrap_or_default()))
    }

    fn call(&self, exchange: &Exchange) -> Call {
        let (tool, result) = (self.redactor.safe(&exchange.tool), self.result_of(exchange));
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
            arguments: self.redactor.mask_value(&exchange.arguments),
            outcome: exchange.outcome,
            duration_ms: exchange.time.as_millis() as u64,
            result: self
                .redactor
                .shortened(&result, result[..result.floor_char_boundary(RESULT_BYTES)].chars().count()),
            is_result_cut: result.len() > RESULT_BYTES,
        }
    }
}
