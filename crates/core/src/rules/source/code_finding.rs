//! What the walk over a syntax tree reports.

use std::ops::Range;
use std::sync::Arc;

use crate::finding::{Rule, Severity};

/// A finding, as a range of the file's text.
pub(super) struct CodeFinding {
    pub rule: &'static Arc<Rule>,
    pub severity: Severity,
    pub span: Range<usize>,
    pub message: String,
    pub note: Option<String>,
}

impl CodeFinding {
    pub fn new(rule: &'static Arc<Rule>, span: Range<usize>, message: impl Into<String>) -> Self {
        Self { rule, severity: rule.severity, span, message: message.into(), note: None }
    }
}
