//! What was listed and called, and what came back.

use std::time::Duration;

use serde_json::Value;

use super::InputSource;
use crate::mcp::{CallOutcome, Revision};
use crate::observe::metadata::Lists;

#[derive(Default)]
pub struct Conversation {
    pub revision: Option<Revision>,
    pub handshake: Value,
    /// The first listing and each one that differs from the one before, with its window.
    pub listings: Vec<(usize, Lists)>,
    pub times_listed: usize,
    pub exchanges: Vec<Exchange>,
    pub skipped: Vec<(String, &'static str)>,
    pub idled: Duration,
    /// How the server ended.
    pub ending: Option<String>,
    /// What kept a step from being finished.
    pub failure: Option<String>,
    /// Whether toolvet cut a reply off. Its last words are then only about that.
    pub was_cut_off: bool,
    /// What was cut short without spoiling the run.
    pub shortfalls: Vec<String>,
}

pub struct Exchange {
    pub tool: String,
    /// As it was first listed.
    pub definition: Value,
    pub source: InputSource,
    pub arguments: Value,
    pub outcome: CallOutcome,
    /// The response as it came, or why there is none.
    pub reply: Result<String, String>,
    pub time: Duration,
    pub window: usize,
}
