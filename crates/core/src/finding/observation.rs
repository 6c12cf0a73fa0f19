//! What a probe saw a running server do. It joins a scan's hits, and is weighed and sealed with them.

use std::ops::Range;
use std::sync::Arc;

use super::{Hit, Rule, Severity};
use crate::model::{Digest, Inventory};

pub struct Observation {
    pub rule: Arc<Rule>,
    pub severity: Severity,
    pub server: String,
    pub tool: Option<String>,
    pub message: String,
    pub notes: Vec<String>,
    /// Tells it from others of its rule and tool. It holds nothing that differs between runs.
    pub key: String,
    pub quote: Option<Quote>,
}

/// Evidence that is in no document, such as a reply.
pub struct Quote {
    pub label: &'static str,
    pub text: String,
    pub range: Range<usize>,
}

impl Observation {
    /// At the tool's place in the catalog, or at the server's for a tool that is not there.
    pub fn hit<'a>(&'a self, inventory: &'a Inventory<'a>) -> Option<Hit<'a>> {
        let server = inventory.servers.iter().find(|server| server.id() == self.server)?;
        let tool = self.tool.as_deref().unwrap_or_default();
        let subject = server.tools().find(|subject| subject.name == tool).unwrap_or(&server.artifact);
        let hit = Hit::on_name(&self.rule, subject).with_severity(self.severity).with_message(&self.message);
        Some(Hit {
            notes: self.notes.clone(),
            observation: Some(self),
            ..hit.with_digest(Digest::of([tool, &self.key]))
        })
    }
}
