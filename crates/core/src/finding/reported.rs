//! A finding as reports get it.

use std::ops::Range;
use std::sync::Arc;

use super::{Change, Rule, Severity};
use crate::doc::{Position, Syntax};
use crate::model::{ArtifactKind, Digest};
use crate::secret::{Excerpt, Safe};

/// A [`Hit`](super::Hit) made fit to show: all of its text is [`Safe`].
#[derive(Clone)]
pub struct Finding {
    pub rule: Arc<Rule>,
    pub severity: Severity,
    pub message: Safe,
    pub notes: Vec<Safe>,
    pub server: Option<Safe>,
    pub artifact: Option<(ArtifactKind, Safe)>,
    /// The route within the artifact.
    pub route: Safe,
    pub file: Safe,
    pub region: Option<Range<Position>>,
    pub evidence: Option<Evidence>,
    pub related: Vec<RelatedLocation>,
    pub fix: Option<Fix>,
    pub change: Option<Change>,
    /// The id of the OSV record, for a package with a known advisory.
    pub advisory_id: Option<Safe>,
    /// Identity (rule, artifact, route) together with the digest of the text that it is about.
    pub fingerprint: Digest,
    /// Why the policy suppresses it.
    pub suppression: Option<Safe>,
    /// Whether an earlier report has it. `suppression` then says so.
    pub is_known: bool,
    /// Those that it had before a package was pinned.
    pub former_fingerprints: Vec<Digest>,
}

/// Another place that explains a finding.
#[derive(Clone)]
pub struct RelatedLocation {
    pub message: Safe,
    pub file: Safe,
    pub region: Range<Position>,
}

/// A change to the finding's file that resolves it.
#[derive(Clone)]
pub struct Fix {
    pub description: Safe,
    /// False if a client may behave differently afterwards.
    pub is_safe: bool,
    pub edits: Vec<TextEdit>,
    /// What keeps the server's saved catalog fresh.
    pub catalog_edits: Vec<TextEdit>,
}

#[derive(Clone)]
pub struct TextEdit {
    pub file: Safe,
    pub region: Range<Position>,
    pub replacement: Safe,
}

/// The matched field alone. Its neighbours on the same line are never shown: they may be secrets.
#[derive(Clone)]
pub struct Evidence {
    pub key: Option<Safe>,
    pub excerpt: Excerpt,
    pub syntax: Syntax,
    pub is_quoted: bool,
}

impl Finding {
    /// Worst first, then in reading order.
    pub fn order(&self) -> impl Ord + use<'_> {
        let start = self.region.as_ref().map(|region| region.start);
        (
            self.suppression.is_some(),
            !self.is_known,
            std::cmp::Reverse(self.severity),
            &self.file,
            start,
            &self.rule.id,
            self.fingerprint,
        )
    }

    /// Enough of the fingerprint for `toolvet waive`.
    pub fn short_fingerprint(&self) -> String {
        self.fingerprint.to_string()[..12].into()
    }

    /// As in "TV-LN001 at .mcp.json:4".
    pub fn located(&self) -> String {
        let line = self.region.as_ref().map(|region| format!(":{}", region.start.line)).unwrap_or_default();
        format!("{} at {}{line}", self.rule.id, self.file)
    }

    /// Why it does not count, in a word.
    pub fn excuse(&self) -> Option<&'static str> {
        self.suppression.as_ref().map(|_| if self.is_known { "known" } else { "suppressed" })
    }

    /// As in "tool `search` of server `notes`".
    pub fn about(&self) -> Option<String> {
        let (kind, name) = self.artifact.as_ref()?;
        Some(match &self.server {
            Some(owner) => kind.described(&format!("`{name}`"), &format!("`{owner}`")),
            None => format!("the {}", kind.noun()),
        })
    }
}
