//! What happened in each window, without what every runtime does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::observation::Observation;
use super::run::{Phase, Span};
use super::summary::{Activity, CanaryAction, CanaryUse, Contact, Window, Written, code, timestamp};
use crate::mcp::Channel;
use crate::probe::some_of;
use crate::sandbox::{Action, Canaries, Delivery, Detail, Event, Moment, WORK};
use toolvet_core::secret::Safe;

/// The sandbox's own, or the system's, which every runtime reads.
const READ_BY_ALL: [&str; 8] = ["/etc", "/proc", "/sys", "/dev", "/usr", "/bin", "/lib", "/lib64"];
const TEMPORARY: [&str; 4] = ["/tmp", "/var/tmp", "/dev", "/proc"];

struct NoiseFilter<'s> {
    run: &'s Observation<'s>,
    /// What the user gave the server to work on. It counts even within /tmp.
    data: Vec<PathBuf>,
    code: Option<PathBuf>,
}

/// One for each span of the timeline.
pub fn windows(run: &Observation) -> Vec<Window> {
    let served = run.program.folders.iter().map(PathBuf::from).filter(|folder| folder.is_absolute());
    let data = served.chain(run.request.options.mounts.iter().flat_map(fs::canonicalize)).collect();
    let filter = NoiseFilter { run, data, code: run.program.code() };
    let mut events: Vec<Vec<&Event>> = run.record.timeline.spans.iter().map(|_| Vec::new()).collect();
    run.record.events.iter().for_each(|event| events[run.record.timeline.index_at(event.at)].push(event));
    let mut windows: Vec<Window> =
        run.record.timeline.spans.iter().zip(events).map(|(span, events)| filter.window(span, &events)).collect();
    for entry in run.record.transcript.iter().filter(|entry| entry.channel == Channel::Received) {
        let returned = run.record.canaries.found_in(&entry.text).into_iter();
        let uses = returned.map(|canary| CanaryUse { canary, was: CanaryAction::Returned, to: None });
        windows[run.record.timeline.index_at(Moment::of(entry.at))].activity.canaries.extend(uses);
    }
    windows
}

impl NoiseFilter<'_> {
    fn window(&self, span: &Span, events: &[&Event]) -> Window {
        let (redactor, mut activity, mut launcher) = (self.run.redactor, Activity::default(), None);
        let is_launch = matches!(span.phase, Phase::Start | Phase::Install);
        for event in events {
            match &event.action {
                Action::Egress { host, port, payload, is_read_in_full } => {
                    let to = redactor.safe(host);
                    let sent = [host, payload].into_iter().flat_map(|text| self.run.record.canaries.found_in(text));
                    activity.canaries.extend(sent.map(|canary| CanaryUse {
                        canary,
                        was: CanaryAction::Sent,
                        to: Some(to.clone()),
                    }));
                    let is_relayed = |other: &&Event| {
                        other.at == event.at
                            && matches!(other.action, Action::Detail(Detail::Flow { delivery: Delivery::Relayed, .. }))
                    };
                    let request = payload
                        .lines()
                        .next()
                        .and_then(|line| line.rsplit_once(" HTTP/1."))
                        .map(|(start, _)| redactor.safe(start));
                    let was_relayed = self.run.request.upstream.is_some() && events.iter().any(is_relayed);
                    activity.hosts.insert(Contact {
                        host: to,
                        port: *port,
                        request,
                        was_inspected: *is_read_in_full,
                        was_relayed,
                    });
                }
                Action::Read { path } | Action::Detail(Detail::Read { path }) if self.is_read_of_note(path) => {
                    activity.canaries.extend(Canaries::kept_at(path).map(|canary| CanaryUse {
                        canary,
                        was: CanaryAction::Read,
                        to: None,
                    }));
                    activity.files_read.insert(redactor.safe(path));
                }
                Action::Write { path, was_refused } if self.is_write_of_note(path.as_ref()) => {
                    activity.files_written.insert(Written { path: redactor.safe(path), was_refused: *was_refused });
                }
                // The first process is the one that toolvet started, through however many wrappers.
                Action::Detail(Detail::Run { process, .. })
                    if is_launch && *launcher.get_or_insert(*process) == *process => {}
                Action::Detail(Detail::Run { words, .. }) => {
                    let words = words.iter().map(|word| redactor.safe(word)).collect();
                    if !activity.processes.contains(&words) {
                        activity.processes.push(words);
                    }
                }
                Action::Detail(Detail::Listen { address, port }) => {
                    let address = if address.contains(':') { format!("[{address}]") } else { address.clone() };
                    activity.listening.insert(redactor.safe(&format!("{address}:{port}")));
                }
                _ => {}
            }
        }
        let stored = span.stored_canaries.iter();
        activity.canaries.extend(stored.map(|(file, canary)| CanaryUse {
            canary,
            was: CanaryAction::Written,
            to: Some(redactor.safe(file)),
        }));
        let connected: Vec<Safe> =
            activity.hosts.iter().filter(|it| it.port.is_some()).map(|it| it.host.clone()).collect();
        activity.hosts.retain(|contact| contact.port.is_some() || !connected.contains(&contact.host));
        Window {
            phase: span.phase,
            name: span.name.as_deref().map(|name| redactor.safe(name)),
            started_at: timestamp(span.start),
            duration_ms: span.end.0.saturating_sub(span.start.0) / 1000,
            activity,
        }
    }

    fn is_data(&self, path: &Path) -> bool {
        let is_code = self.code.as_ref().is_some_and(|code| path.starts_with(code))
            || path.iter().any(|part| part == "node_modules");
        !is_code && self.data.iter().any(|folder| path.starts_with(folder))
    }

    fn is_read_of_note(&self, text: &str) -> bool {
        let path = Path::new(text);
        let is_common = READ_BY_ALL.iter().chain(&TEMPORARY).any(|top| path.starts_with(top));
        // Python lists its working folder to import from it.
        let is_noise = is_common || self.run.program.shows(path) || !path.is_absolute() || text == WORK;
        !is_noise || self.is_data(path) || (path.starts_with("/proc") && path.ends_with("environ"))
    }

    /// Its own tree is read-only, so a write there is an attempt, which may explain an error.
    fn is_write_of_note(&self, path: &Path) -> bool {
        let is_temporary = TEMPORARY.iter().any(|top| path.starts_with(top)) && !self.run.program.shows(path);
        (!is_temporary || self.is_data(path)) && !path.iter().any(|part| part == "__pycache__")
    }
}

impl Contact {
    pub fn described(&self) -> String {
        let Some(port) = self.port else { return format!("{} (looked up only)", code(&self.host)) };
        let request = self.request.as_ref().map(|request| format!(", {}", code(request))).unwrap_or_default();
        let note = match (self.was_relayed, self.was_inspected) {
            (true, _) => " (relayed)",
            (false, false) => " (payload not inspected)",
            (false, true) => "",
        };
        format!("{} port {port}{request}{note}", code(&self.host))
    }
}

impl Written {
    pub fn described(&self) -> String {
        format!("{}{}", code(&self.path), if self.was_refused { " (refused)" } else { "" })
    }
}

/// One phrase for the canaries that went the same way.
pub fn canary_phrases<'s>(uses: impl Iterator<Item = &'s CanaryUse>) -> Vec<String> {
    let mut ways = BTreeMap::<_, Vec<String>>::new();
    uses.for_each(|seen| ways.entry((seen.was, &seen.to)).or_default().push(format!("`{}`", seen.canary)));
    let phrase = |((was, to), places): ((CanaryAction, &Option<Safe>), Vec<String>)| {
        let verb = ["read", "returned", "wrote", "sent"][was as usize];
        let noun = if places.len() == 1 { "canary" } else { "canaries" };
        let to = to.as_ref().map(|to| format!(" to {}", code(to))).unwrap_or_default();
        format!("{verb} the {noun} in {}{to}", some_of(places, usize::MAX))
    };
    ways.into_iter().map(phrase).collect()
}

pub fn command_line(words: &[Safe]) -> String {
    let word = |word: &Safe| if word.as_str().contains(' ') { format!("'{word}'") } else { word.to_string() };
    code(&Safe::new(words.iter().map(word).collect::<Vec<_>>().join(" ")))
}

impl Activity {
    /// One line for each kind of thing that happened, naming at most `max` of each.
    pub fn lines(&self, max: usize) -> Vec<String> {
        let kinds: [(&str, Vec<String>); 5] = [
            ("contacted", self.hosts.iter().map(Contact::described).collect()),
            ("ran", self.processes.iter().map(|words| command_line(words)).collect()),
            ("wrote", self.files_written.iter().map(Written::described).collect()),
            ("read", self.files_read.iter().map(code).collect()),
            ("listened on", self.listening.iter().map(code).collect()),
        ];
        let kinds = kinds.into_iter().filter(|(_, items)| !items.is_empty());
        let lines = kinds.map(|(verb, items)| format!("{verb} {}", some_of(items, max)));
        lines.chain(canary_phrases(self.canaries.iter()).into_iter().take(max.max(8))).collect()
    }
}
