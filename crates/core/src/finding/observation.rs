//! What a probe saw a running server do. It joins a scan's hits, and is rated and redacted with them.

use std::ops::Range;
use std::sync::Arc;

use super::{Rule, Severity};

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
