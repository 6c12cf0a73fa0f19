//! What was listed and called, and what came back.

use std::time::Duration;

use serde_json::Value;

use crate::mcp::{CallOutcome, Fault, Revision};
use crate::observe::calls::{InputSource, Skip};
use crate::observe::metadata::{Lists, server_info};

#[derive(Default)]
pub struct Conversation {
    pub revision: Option<Revision>,
    pub handshake: Value,
    /// The first listing and each one that differs from the one before, with its window.
    pub listings: Vec<(usize, Lists)>,
    pub times_listed: usize,
    pub exchanges: Vec<Exchange>,
    pub skipped: Vec<(String, Skip)>,
    pub idled: Duration,
    /// How the server ended.
    pub ending: Option<String>,
    /// What kept a step from being finished.
    pub failure: Option<String>,
    /// Whether toolvet cut a reply off. Its last words are then only about that.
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
