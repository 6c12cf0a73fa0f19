//! The log behind `-v`: one redacted, escaped line on standard error for each event.

use std::fmt;
use std::io::Write;
use std::time::Instant;

use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber, debug, info, trace};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use toolvet_core::report::Report;
use toolvet_core::secret::Safe;

/// `verbosity` is how often `-v` was given.
pub fn start(verbosity: u8) {
    let level = match verbosity {
        0 => return,
        1 => Level::INFO,
        2 => Level::DEBUG,
        _ => Level::TRACE,
    };
    // The events of the HTTP libraries quote headers and bodies.
    let only_ours = Targets::new().with_target("toolvet", level);
    let log = Log { started: Instant::now() }.with_filter(only_ours);
    // It fails only if a log has been started already.
    let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry().with(log));
}

/// Scanned names are logged from the report, because only a finished scan knows every secret that they may hold.
pub fn describe(report: &Report) {
    for file in &report.coverage.scanned {
        debug!(%file, "scanned");
    }
    for skipped in &report.coverage.skipped {
        debug!(file = %skipped.path, reason = skipped.reason, "skipped");
    }
    for server in &report.servers {
        debug!(id = %server.id, file = %server.file, client = server.client, tools = server.tool_count, "loaded a server");
    }
    for skill in &report.skills {
        debug!(name = %skill.name, file = %skill.file, files = skill.file_count, "loaded a skill");
    }
    for finding in &report.findings {
        let suppressed = finding.suppression.is_some();
        trace!(rule = finding.rule.id, severity = %finding.severity, file = %finding.file, suppressed, "found");
    }
    let (servers, artifacts, skills) = (report.servers.len(), report.artifacts.len(), report.skills.len());
    info!(servers, artifacts, skills, findings = report.findings.len(), "ran the rules");
    if let Some(drift) = &report.drift {
        info!(file = %drift.path, differences = drift.entries.len(), "compared with the baseline");
    }
    let (file, suppressed) =
        (report.policy.path.as_ref().map(Safe::as_str), report.findings.len() - report.active().len());
    info!(file, suppressed, failing = report.failing(), "applied the policy");
}

struct Log {
    started: Instant,
}

impl<S: Subscriber> Layer<S> for Log {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut fields = Fields::default();
        event.record(&mut fields);
        let (level, seconds) = (event.metadata().level().as_str().to_lowercase(), self.started.elapsed().as_secs_f64());
        let line = format!("{level:<5} {seconds:.3}s {}\n", fields.0.join(" "));
        // There is nowhere left to report a failure to write here.
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}

/// An event's message and its `name=value` pairs, each redacted by itself.
#[derive(Default)]
struct Fields(Vec<String>);

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.0.push(match field.name() {
            "message" => Safe::new(value).to_string(),
            // The name is part of what is searched, since it can be what marks the value as a secret.
            name => Safe::new(format!("{name}={value}")).to_string(),
        });
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.record_str(field, &format!("{value:?}"));
    }
}
