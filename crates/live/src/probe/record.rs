//! What was sent and what came back, before anything is judged. None of it is redacted.

use std::ops::Range;

use super::payloads::{FILLER, OVERSIZED};
use super::plan::Purpose;
use crate::sandbox::Moment;
use toolvet_core::doc::Node;

#[derive(Default)]
pub struct Record {
    pub(super) exchanges: Vec<Exchange>,
    /// Every tool that was ever listed.
    pub(super) tools: Vec<Tool>,
    /// Definitions that differ from those in the catalog.
    pub(super) redefinitions: Vec<Redefinition>,
    /// Why probes were left unsent, or the tools could not be listed again.
    pub(super) interruption: Option<String>,
}

pub(super) struct Tool {
    pub name: String,
    pub description: String,
    pub claims_read_only: bool,
    pub is_allowed: bool,
    /// The user's arguments for it, as JSON in lower case.
    pub given: String,
    /// The times at which it, and no other, was being called.
    pub windows: Vec<Range<Moment>>,
}

pub(super) struct Redefinition {
    pub tool: String,
    /// Every key and string of the new definition.
    pub text: String,
    /// For a tool that was there before a call: which of its members changed.
    pub changed: Option<String>,
}

pub(super) struct Exchange {
    pub purpose: Purpose,
    pub tool: Option<String>,
    pub input: &'static str,
    /// The arguments as JSON, filler left out.
    pub sent: String,
    pub sent_bytes: usize,
    /// Every key and string of the reply, filler left out.
    pub text: String,
    pub received_bytes: usize,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Outcome {
    Succeeded,
    /// Any error is a rejection.
    Rejected,
    /// It was turned away before the server looked at it, for this reason.
    Unanswered(String),
    Crashed(String),
    Hung,
    Flooded(String),
}

impl Record {
    pub fn lists(&self, tool: &str) -> bool {
        self.tools.iter().any(|known| known.name == tool)
    }

    pub(super) fn calls<'r>(&'r self, tool: &'r str) -> impl Iterator<Item = &'r Exchange> {
        self.exchanges.iter().filter(move |exchange| exchange.tool.as_deref() == Some(tool))
    }

    /// The ordinary call to a tool that succeeded, or else the first that was made.
    pub(super) fn ordinary<'r>(&'r self, tool: &'r str) -> Option<&'r Exchange> {
        let ordinary = self.calls(tool).filter(|exchange| exchange.purpose == Purpose::Ordinary);
        ordinary.min_by_key(|exchange| exchange.outcome != Outcome::Succeeded)
    }

    pub(super) fn tool_at(&self, moment: Moment) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.windows.iter().any(|window| window.contains(&moment)))
    }
}

/// One line for each key and scalar, without the words that every reply has.
pub(super) fn flattened(node: Node) -> String {
    const ENVELOPE: [&str; 8] = ["", "jsonrpc", "2.0", "id", "result", "content", "type", "text"];
    let is_id = |inner: &Node| inner.key_text() == "id" && inner.parent() == Some(node);
    let lines = node.descendants(&[]).filter(|inner| !is_id(inner)).map(Node::text);
    without_filler(&lines.filter(|line| !ENVELOPE.contains(line)).collect::<Vec<_>>().join("\n"))
}

/// The oversized payload often comes back, and there is nothing in it to read.
fn without_filler(text: &str) -> String {
    let run = FILLER.to_string().repeat(1024);
    let (mut out, mut rest) = (String::new(), text);
    while let Some(start) = memchr::memmem::find(rest.as_bytes(), run.as_bytes()) {
        out.extend([&rest[..start], OVERSIZED]);
        rest = &rest[start..];
        while let Some(after) = rest.strip_prefix(&run) {
            rest = after;
        }
        rest = rest.trim_start_matches(FILLER);
    }
    out + rest
}
