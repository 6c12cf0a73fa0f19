//! What a rule found, still pointing into the unredacted input.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::{Observation, ProposedFix, Rule, Severity};
use crate::doc::Node;
use crate::model::{Artifact, Digest, Inventory, Word};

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

/// Renderers never see one: [`Hit::to_finding`] turns it into a finding first.
pub struct Hit<'a> {
    pub rule: &'a Arc<Rule>,
    pub artifact: &'a Artifact<'a>,
    pub node: Node<'a>,
    /// The match within a scalar's text.
    pub range: Option<Range<usize>>,
    /// The words whose context counts, where those are not `range`. If it is empty, none does.
    pub focus: Option<Range<usize>>,
    /// Whether it was found in decoded text, which no context excuses.
    pub is_decoded: bool,
    pub severity: Severity,
    /// Replaces the rule's title. It may quote whole names, never a cut piece of the input.
    pub message: Option<String>,
    pub notes: Vec<String>,
    /// Other places that explain it, each with what stands there. The fingerprint does not cover them.
    pub related: Vec<(Node<'a>, Option<Range<usize>>, &'static str)>,
    pub fix: Option<Box<ProposedFix<'a>>>,
    /// What the fingerprint covers, where that is not just `node`.
    pub covers: Option<Digest>,
    pub change: Option<Change>,
    /// The id of the OSV record, for a package with a known advisory.
    pub advisory_id: Option<String>,
    /// Why the policy suppresses it.
    pub suppression: Option<&'a str>,
    /// Whether an earlier report has it. It then counts as little as a suppressed one, and has a `suppression` too.
    pub is_known: bool,
    /// Those that it had before a package was pinned.
    pub former_fingerprints: Vec<Digest>,
    /// For what a probe saw. Its evidence is shown in place of `node`.
    pub observation: Option<&'a Observation>,
}

impl<'a> Hit<'a> {
    pub fn new(rule: &'a Arc<Rule>, artifact: &'a Artifact<'a>, node: Node<'a>) -> Self {
        let severity = rule.severity;
        Self {
            rule,
            artifact,
            node,
            range: None,
            focus: None,
            is_decoded: false,
            severity,
            message: None,
            notes: Vec::new(),
            related: Vec::new(),
            fix: None,
            covers: None,
            change: None,
            advisory_id: None,
            suppression: None,
            is_known: false,
            former_fingerprints: Vec::new(),
            observation: None,
        }
    }

    /// A hit on the artifact as a whole, shown at its name.
    pub fn on_name(rule: &'a Arc<Rule>, artifact: &'a Artifact<'a>) -> Self {
        Self::new(rule, artifact, artifact.name_node)
    }

    pub fn on_word(rule: &'a Arc<Rule>, artifact: &'a Artifact<'a>, word: &Word<'a>) -> Self {
        Self::new(rule, artifact, word.node).with_range(word.range())
    }

    pub fn with_range(self, range: Range<usize>) -> Self {
        Self { range: Some(range), ..self }
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Changes nothing in a hit that is no more severe than `ceiling`.
    pub fn lower_to(&mut self, ceiling: Severity, reason: &str) {
        if self.severity > ceiling {
            self.severity = ceiling;
            self.notes.push(reason.into());
        }
    }

    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), ..self }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn with_related(mut self, node: Node<'a>, message: &'static str) -> Self {
        self.related.push((node, None, message));
        self
    }

    pub fn with_related_range(mut self, node: Node<'a>, range: Range<usize>, message: &'static str) -> Self {
        self.related.push((node, Some(range), message));
        self
    }

    /// Proposes to write `text` in place of the hit's value, except where a YAML alias may share that value.
    pub fn with_replacement(self, text: &str, description: &'static str) -> Self {
        let fix = ProposedFix::new(description, false, vec![(self.node.span(), text.into())]);
        Self { fix: (!self.node.document().has_aliases()).then(|| Box::new(fix)), ..self }
    }

    pub fn with_digest(self, digest: Digest) -> Self {
        Self { covers: Some(digest), ..self }
    }
}

impl Observation {
    /// At the tool's place in the catalog, or at the server's for a tool that is not there.
    pub fn hit<'a>(&'a self, inventory: &'a Inventory<'a>) -> Option<Hit<'a>> {
        let server = inventory.servers.iter().find(|server| server.id() == self.server)?;
        let tool = self.tool.as_deref().unwrap_or_default();
        let artifact = server.tools().find(|artifact| artifact.name == tool).unwrap_or(&server.artifact);
        let hit = Hit::on_name(&self.rule, artifact).with_severity(self.severity).with_message(&self.message);
        Some(Hit {
            notes: self.notes.clone(),
            observation: Some(self),
            ..hit.with_digest(Digest::of([tool, &self.key]))
        })
    }
}
