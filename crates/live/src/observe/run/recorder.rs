//! All that a run has gathered so far. The run adds to it while another thread writes it out.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::conversation::Conversation;
use super::install::{Install, Script};
use super::timeline::{Phase, Timeline};
use crate::mcp::{Entry, Transcript, locked};
use crate::observe::Request;
use crate::sandbox::{Action, Canaries, Event, EventLog, Limits, Program, SandboxError};
use crate::target::MAX_TASKS;

/// For all but the idle time.
const WORKING_TIME: Duration = Duration::from_secs(2 * 3600);

pub struct Recorder {
    pub canaries: Arc<Canaries>,
    pub limits: Limits,
    /// Of the install and of the server.
    pub log: EventLog,
    /// Of the server alone.
    pub transcript: Transcript,
    state: Mutex<State>,
}

struct State {
    timeline: Timeline,
    install: Install,
    conversation: Conversation,
    changes: usize,
}

/// A copy of what had been gathered at one moment.
pub struct Record {
    pub canaries: Arc<Canaries>,
    pub limits: Limits,
    pub timeline: Timeline,
    pub install: Install,
    pub conversation: Conversation,
    pub transcript: Vec<Entry>,
    /// Of the install and of the server, in order.
    pub events: Vec<Event>,
}

/// How much of a recorder has been read.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    entries: usize,
    events: usize,
    changes: usize,
}

impl Recorder {
    /// `timeline` started before the program was fetched.
    pub fn new(request: &Request, program: &Program, timeline: Timeline) -> Result<Self, SandboxError> {
        let (lifetime, memory_bytes) = (WORKING_TIME + request.idle, request.options.memory_bytes);
        let install = Install::discover(program, timeline.age());
        Ok(Self {
            canaries: Arc::new(Canaries::fresh()?),
            limits: Limits { lifetime, memory_bytes, tasks: MAX_TASKS },
            log: EventLog::default(),
            transcript: Transcript::default(),
            state: State { timeline, install, conversation: Conversation::default(), changes: 0 }.into(),
        })
    }

    /// Returns the window's index.
    pub(super) fn open_window(&self, phase: Phase, name: Option<&str>) -> usize {
        self.change().timeline.open(phase, name)
    }

    pub(super) fn note_stored(&self, canaries: Vec<(String, &'static str)>) {
        self.change().timeline.note_stored(canaries);
    }

    pub(super) fn scripts(&self) -> Vec<Script> {
        self.state().install.scripts.clone()
    }

    pub(super) fn update_script(&self, index: usize, update: impl FnOnce(&mut Script)) {
        update(&mut self.change().install.scripts[index]);
    }

    pub(super) fn set_conversation(&self, conversation: Conversation) {
        self.change().conversation = conversation;
    }

    /// Time that passes is no change by itself.
    pub(super) fn set_idled(&self, time: Duration) {
        self.state().conversation.idled = time;
    }

    /// Whether any code of the server's has been started.
    pub fn has_started(&self) -> bool {
        self.state().timeline.spans.iter().any(|span| span.phase != Phase::Preparation)
    }

    /// The entries and events that are new to `cursor`, which moves past them.
    pub fn read_on(&self, cursor: &mut Cursor) -> (Vec<Entry>, Vec<Event>) {
        let (entries, mut events) =
            (self.transcript.entries_after(cursor.entries), self.log.events_after(cursor.events));
        let state = self.state();
        *cursor = Cursor {
            entries: cursor.entries + entries.len(),
            events: cursor.events + events.len(),
            changes: state.changes,
        };
        events.retain(|event| is_evidence(event, &state.timeline));
        (entries, events)
    }

    pub fn snapshot(&self) -> Record {
        // The timeline is copied last, so that it has a window for every event.
        let (transcript, mut events) = (self.transcript.entries(), self.log.events_after(0));
        let state = self.state();
        let (mut timeline, install, conversation) =
            (state.timeline.clone(), state.install.clone(), state.conversation.clone());
        drop(state);
        timeline.close();
        events.retain(|event| is_evidence(event, &timeline));
        events.sort_by_key(|event| event.at);
        Record {
            canaries: self.canaries.clone(),
            limits: self.limits,
            timeline,
            install,
            conversation,
            transcript,
            events,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }

    fn change(&self) -> MutexGuard<'_, State> {
        let mut state = self.state();
        state.changes += 1;
        state
    }
}

/// What happens during preparation is toolvet's own work.
fn is_evidence(event: &Event, timeline: &Timeline) -> bool {
    matches!(event.action, Action::Gap(_)) || timeline.phase_at(event.at) != Phase::Preparation
}
