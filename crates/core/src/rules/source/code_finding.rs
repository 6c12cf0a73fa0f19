//! What the walk over a syntax tree reports.

use std::sync::Arc;

use crate::finding::{Rule, Severity};
use crate::flow::Place;

pub(super) struct CodeFinding {
    pub rule: &'static Arc<Rule>,
    pub severity: Severity,
    pub place: Place,
    /// Where the data comes from.
    pub source: Option<Place>,
    pub message: String,
    pub note: Option<String>,
}

impl CodeFinding {
    pub fn new(rule: &'static Arc<Rule>, place: Place, message: impl Into<String>) -> Self {
        Self { rule, severity: rule.severity, place, source: None, message: message.into(), note: None }
    }
}
