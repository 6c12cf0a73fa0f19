//! Scans a text that is in no file, such as a tool's reply.

use std::ops::Range;
use std::sync::Arc;

use super::rule_set::RuleSet;
use super::sentences::ToolNames;
use super::shortcuts::{FastChecker, Shortcuts};
use super::texts::TextChecker;
use crate::doc::{Document, Problem};
use crate::finding::{Hit, Rule, Severity};
use crate::model::{Artifact, ArtifactKind};

pub struct TextMatch {
    pub rule: Arc<Rule>,
    pub severity: Severity,
    pub range: Range<usize>,
}

/// Reads the text as if it were a tool's description.
pub fn scan_text(text: &str, rules: &RuleSet) -> Result<Vec<TextMatch>, Problem> {
    let document = Document::of_text("text", text)?;
    let (tool, no_names) = (Artifact::new(ArtifactKind::Tool, "", "", document.root()), ToolNames::default());
    let mut checker = FastChecker::new(TextChecker::new(rules, &no_names), Shortcuts::in_use(), [&tool].into_iter());
    let hits = checker.check([&tool].into_iter()).into_iter().flat_map(|found| found.hits);
    let matched = |hit: Hit| TextMatch {
        rule: Arc::clone(hit.rule),
        severity: hit.severity,
        range: hit.range.unwrap_or(0..text.len()),
    };
    Ok(hits.map(matched).collect())
}
