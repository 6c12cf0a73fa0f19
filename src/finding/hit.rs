//! What a rule found, still pointing into the unredacted input.

use std::ops::Range;

use serde::Serialize;

use super::{Observation, Rule, Severity};
use crate::doc::Node;
use crate::model::{Digest, Subject, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Added,
    Changed,
    Removed,
}

impl Change {
    pub fn name(self) -> &'static str {
        ["added", "changed", "removed"][self as usize]
    }
}

/// Renderers never see one: [`Hit::seal`] turns it into a finding first.
pub struct Hit<'a> {
    pub rule: &'static Rule,
    pub subject: &'a Subject<'a>,
    pub node: Node<'a>,
    /// The match within a scalar's text.
    pub range: Option<Range<usize>>,
    pub severity: Severity,
    /// Replaces the rule's title. It may quote whole names, never a cut piece of the input.
    pub message: Option<String>,
    pub notes: Vec<String>,
    /// What the fingerprint covers, where that is not just `node`.
    pub covers: Option<Digest>,
    pub change: Option<Change>,
    /// Why the policy waives it.
    pub suppression: Option<&'a str>,
    /// For what a probe saw. Its evidence is shown in place of `node`.
    pub observation: Option<&'a Observation>,
}

impl<'a> Hit<'a> {
    pub fn new(rule: &'static Rule, subject: &'a Subject<'a>, node: Node<'a>) -> Self {
        let severity = rule.severity;
        Self {
            rule,
            subject,
            node,
            range: None,
            severity,
            message: None,
            notes: Vec::new(),
            covers: None,
            change: None,
            suppression: None,
            observation: None,
        }
    }

    /// A hit on the subject as a whole, shown at its name.
    pub fn on_name(rule: &'static Rule, subject: &'a Subject<'a>) -> Self {
        Self::new(rule, subject, subject.name_node)
    }

    pub fn on_word(rule: &'static Rule, subject: &'a Subject<'a>, word: &Word<'a>) -> Self {
        Self::new(rule, subject, word.node).within(word.range())
    }

    pub fn within(self, range: Range<usize>) -> Self {
        Self { range: Some(range), ..self }
    }

    pub fn rated(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn saying(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }

    pub fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn covering(self, digest: Digest) -> Self {
        Self { covers: Some(digest), ..self }
    }
}
