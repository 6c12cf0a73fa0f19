//! What was listed and called, and what came back.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use crate::mcp::{CallOutcome, Fault, Revision};
use crate::observe::calls::{InputSource, Skip};
use crate::observe::metadata::{Lists, server_info};

#[derive(Clone, Default)]
pub struct Conversation {
    pub revision: Option<Revision>,
    pub handshake: Value,
    /// The first listing and each one that differs from the one before, with its window.
    pub listings: Vec<(usize, Arc<Lists>)>,
    pub times_listed: usize,
    pub exchanges: Vec<Arc<Exchange>>,
    pub skipped: Vec<(String, Skip)>,
    pub idled: Duration,
    /// How the server ended.
    pub ending: Option<String>,
    /// What kept a step from being finished.
    pub failure: Option<String>,
    /// Whether toolvet cut a reply off. The server's last line of output is then no clue.
    pub was_cut_off: bool,
    /// What was cut short without spoiling the run.
    pub gaps: Vec<String>,
}

pub struct Exchange {
    pub tool: String,
    /// As it was first listed.
    pub definition: Value,
    pub source: InputSource,
    pub arguments: Value,
    pub outcome: CallOutcome,
    /// The response as it came, or why there is none.
    pub reply: Result<String, Fault>,
    pub time: Duration,
    pub window: usize,
}

impl Conversation {
    /// What is true of it if nothing more is ever written.
    pub fn mark_unfinished(&mut self) {
        self.failure = Some("toolvet was stopped before the run ended, or it is still running".into());
        self.ending.get_or_insert("had not ended".into());
        self.was_cut_off = true;
    }

    /// One listing, with the handshake, as the entry of a catalog.
    pub fn catalog_entry(&self, lists: &Lists) -> Value {
        let mut entry = lists.to_members();
        for key in ["capabilities", "instructions"] {
            entry.extend(self.handshake.get(key).map(|value| (key.into(), value.clone())));
        }
        entry.extend(server_info(&self.handshake).map(|info| ("serverInfo".into(), info.clone())));
        entry.extend(self.revision.map(|revision| ("protocolVersion".into(), revision.name().into())));
        entry.into()
    }
}
