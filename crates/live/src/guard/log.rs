//! What the guard did: a line for a person on standard error, and redacted JSON lines in a file.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde::Serialize;

use crate::mcp::locked;
use toolvet_core::secret::{self, Context, Redactor, Safe, in_context, is_distinctive};

const FORMAT_VERSION: u32 = 1;
const MAX_NAME_LEN: usize = 128;
const MAX_LINES_A_MINUTE: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Action {
    Started,
    Called,
    Withheld,
    Refused,
    Flagged,
    Dropped,
    Failed,
    Stopped,
}

pub(super) struct Event<'e> {
    pub action: Action,
    /// Such as `tool`, or `message from the server`.
    pub subject: &'e str,
    pub name: Option<&'e str>,
    pub reason: Option<String>,
}

#[derive(Serialize)]
struct Record<'e> {
    toolvet_guard_log: u32,
    time: String,
    server: &'e Safe,
    event: Action,
    subject: &'e str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'e Safe>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'e Safe>,
    enforced: bool,
}

pub struct Log {
    file: Option<File>,
    server: Safe,
    redactor: Mutex<Arc<Redactor>>,
    /// One for dropped messages and one for the rest, so that a flood hides nothing else.
    throttles: [Mutex<Throttle>; 2],
    has_failed: AtomicBool,
    say: fn(&str),
}

impl Log {
    /// Several guards may append to one file, since each line is one write.
    pub fn open(file: Option<&Path>, server: &str, redactor: Redactor) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        options.append(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = file.map(|path| options.open(path)).transpose()?;
        Ok(Self {
            file,
            server: redactor.safe(server),
            redactor: Arc::new(redactor).into(),
            throttles: Default::default(),
            has_failed: false.into(),
            say,
        })
    }

    /// With nothing on standard error.
    pub fn silenced(self) -> Self {
        Self { say: |_| {}, ..self }
    }

    pub(super) fn redactor(&self) -> Arc<Redactor> {
        Arc::clone(&locked(&self.redactor))
    }

    pub(super) fn redact_with(&self, redactor: Redactor) {
        *locked(&self.redactor) = redactor.into();
    }

    /// As in "tool `search` of server `notes`".
    pub(super) fn described(&self, subject: &str, name: Option<&str>) -> String {
        let name = name.map_or(String::new(), |name| format!(" `{}`", self.redactor().shortened(name, MAX_NAME_LEN)));
        format!("{subject}{name} of server `{}`", self.server)
    }

    /// `advice` follows the line on standard error.
    pub(super) fn add(&self, event: &Event, is_enforced: bool, advice: &str) {
        let verb = match (event.action, is_enforced) {
            (Action::Started | Action::Called | Action::Stopped, _) => return self.append(event, is_enforced),
            (Action::Flagged, _) => "flagged",
            (Action::Failed, _) => "failed to relay",
            (Action::Withheld, true) => "withheld",
            (Action::Withheld, false) => "would withhold",
            (Action::Refused, true) => "refused",
            (Action::Refused, false) => "would refuse",
            (Action::Dropped, true) => "dropped",
            (Action::Dropped, false) => "would drop",
        };
        let is_dropped = event.action == Action::Dropped;
        let count = locked(&self.throttles[usize::from(is_dropped)]).count();
        if count <= MAX_LINES_A_MINUTE {
            let reason = self.redactor().safe(event.reason.as_deref().unwrap_or_default());
            let more = if count == MAX_LINES_A_MINUTE { " No more like this are shown for a minute." } else { "" };
            (self.say)(&format!("{verb} {}: {reason}.{more}{advice}", self.described(event.subject, event.name)));
        }
        if count <= MAX_LINES_A_MINUTE || !is_dropped {
            self.append(event, is_enforced);
        }
    }

    pub(super) fn append(&self, event: &Event, enforced: bool) {
        let Some(mut file) = self.file.as_ref() else { return };
        let name = event.name.map(|name| self.redactor().shortened(name, MAX_NAME_LEN));
        let reason = event.reason.as_ref().map(|reason| self.redactor().safe(reason));
        let record = Record {
            toolvet_guard_log: FORMAT_VERSION,
            time: format!("{:.3}", Timestamp::now()),
            server: &self.server,
            event: event.action,
            subject: event.subject,
            name: name.as_ref(),
            reason: reason.as_ref(),
            enforced,
        };
        let written = serde_json::to_string(&record).map_err(io::Error::from);
        if let Err(error) = written.and_then(|line| file.write_all((line + "\n").as_bytes()))
            && !self.has_failed.swap(true, Ordering::Relaxed)
        {
            say(&format!("the log cannot be written: {}", toolvet_fs::describe(&error)));
        }
    }
}

pub(super) fn say(text: &str) {
    // There is nowhere left to report a failure to write here.
    let _ = io::stderr().write_all(format!("toolvet guard: {text}\n").as_bytes());
}

#[derive(Default)]
struct Throttle {
    since: Option<Instant>,
    count: u32,
}

impl Throttle {
    /// How many lines this one makes in the present minute.
    fn count(&mut self) -> u32 {
        if self.since.is_none_or(|since| since.elapsed() > Duration::from_secs(60)) {
            (self.since, self.count) = (Some(Instant::now()), 0);
        }
        self.count = self.count.saturating_add(1);
        self.count
    }
}

/// Teaches `redactor` the secrets that the server was given, in these words or in the environment, and so could repeat.
pub fn with_given_secrets(mut redactor: Redactor, words: &[String]) -> Redactor {
    let variables =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let variables: Vec<(String, String)> = variables.collect();
    let of_variables =
        variables.iter().map(|(name, it)| (it.as_str(), Context { label: Some(name), is_setting: true }));
    for (text, context) in in_context(words).chain(of_variables) {
        let secrets = secret::find(text, context).into_iter().map(|found| &text[found.span]);
        secrets.filter(|value| is_distinctive(value)).for_each(|value| redactor.add_credential(value));
    }
    redactor
}
