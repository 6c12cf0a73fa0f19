//! The files that are read line by line.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use similar::TextDiff;

use crate::mcp::{Channel, Entry};
use crate::observe::observation::Observation;
use crate::observe::run::Phase;
use crate::observe::summary::{Contact, SCHEMA_VERSION, Summary, Window, seconds, timestamp};
use crate::sandbox::{Action, Detail, Event, Moment};
use toolvet_core::secret::Redactor;
use toolvet_core::text::{counted, escape};

#[derive(Serialize)]
struct Line {
    schema_version: &'static str,
    time: String,
    direction: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Box<RawValue>>,
    /// For a line that is not JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The name of each raw log, and the lines that these entries and events add to it.
pub fn raw(entries: &[Entry], events: &[Event], redactor: &Redactor) -> [(&'static str, String); 3] {
    let (output, messages): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|entry| entry.channel == Channel::Log);
    let traced = |event: &Event| match &event.action {
        Action::Detail(Detail::Trace(line)) => Some(redactor.mask_text(line)),
        _ => None,
    };
    [
        ("mcp-jsonrpc.jsonl", joined(messages.into_iter().filter_map(|entry| message(redactor, entry)))),
        ("server.log", joined(output.into_iter().map(|entry| printed(redactor, entry)))),
        ("strace.log", joined(events.iter().filter_map(traced))),
    ]
}

fn message(redactor: &Redactor, entry: &Entry) -> Option<String> {
    // Outside a string a line break is only layout, and inside one it is not JSON.
    let on_one_line = |json: Box<RawValue>| RawValue::from_string(json.get().replace(['\n', '\r'], " ")).ok();
    let message = redactor.mask_json(&entry.text).and_then(on_one_line);
    let text = message.is_none().then(|| redactor.mask_text(&entry.text));
    let direction = if entry.channel == Channel::Sent { "client-to-server" } else { "server-to-client" };
    let time = timestamp(Moment::of(entry.at));
    serde_json::to_string(&Line { schema_version: SCHEMA_VERSION, time, direction, message, text }).ok()
}

fn printed(redactor: &Redactor, entry: &Entry) -> String {
    format!("{} {}", timestamp(Moment::of(entry.at)), escape(&redactor.mask_text(&entry.text)))
}

pub fn setup(run: &Observation, summary: &Summary) -> String {
    let mut lines = vec![format!("{} {}: {}", summary.started_at, summary.server.target, summary.steps[1].result)];
    lines.extend(summary.server.integrity.iter().map(|hash| format!("integrity {hash}")));
    for (script, shown) in run.record.install.scripts.iter().zip(&summary.install.scripts) {
        lines.push(format!("\n{} {}: {}", shown.package, shown.event, shown.command));
        lines.extend(script.output.iter().map(|entry| printed(run.redactor, entry)));
        lines.push(format!("The script {}.", shown.ending));
    }
    joined(lines)
}

fn under_heading(window: &Window, lines: Vec<String>, otherwise: &str) -> String {
    let lines = if lines.is_empty() { vec![otherwise.into()] } else { lines };
    let heading = format!("{} {}, {}", window.started_at, window.label(), seconds(window.duration_ms));
    joined([heading].into_iter().chain(lines.iter().map(|line| format!("  {line}"))))
}

pub fn install_egress(summary: &Summary) -> String {
    let scripts = summary.timeline.iter().filter(|window| window.phase == Phase::Install);
    let hosts = |window: &Window| window.activity.hosts.iter().map(Contact::described).collect();
    let text: String = scripts.map(|window| under_heading(window, hosts(window), "no egress")).collect();
    if text.is_empty() { "No lifecycle script ran.\n".into() } else { text }
}

pub fn idle(run: &Observation, summary: &Summary) -> String {
    let conversation = &run.record.conversation;
    let windows =
        summary.timeline.iter().filter(|window| matches!(window.phase, Phase::Idle | Phase::Listing | Phase::Shutdown));
    let [idled, asked] = [conversation.idled, run.request.idle].map(|time| seconds(time.as_millis() as u64));
    format!(
        "Idle for {idled} of {asked}.\n{}The server {}.\n",
        windows
            .map(|window| under_heading(window, window.activity.lines(usize::MAX), "nothing seen"))
            .collect::<String>(),
        conversation.ending.as_deref().unwrap_or("did not end by itself or on SIGTERM, and was killed"),
    )
}

pub fn listing_changes(run: &Observation, summary: &Summary) -> String {
    let conversation = &run.record.conversation;
    let shown = |items: &[&Value]| joined(items.iter().map(|item| format!("{:#}", run.redactor.mask_value(item))));
    let mut lines = Vec::new();
    for pair in conversation.listings.windows(2) {
        for change in pair[0].1.changes_to(&pair[1].1) {
            let window = &summary.timeline[pair[1].0];
            lines.push(format!(
                "{} {}: {} {}",
                window.started_at,
                window.label(),
                change.noun,
                run.redactor.safe(change.name)
            ));
            let diff = TextDiff::from_lines(shown(&change.before), shown(&change.after)).unified_diff().to_string();
            lines.extend(diff.lines().map(|line| escape(line).into()));
        }
    }
    if lines.is_empty() {
        format!("No change in {}.\n", counted(conversation.times_listed, "listing"))
    } else {
        joined(lines)
    }
}
