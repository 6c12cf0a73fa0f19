//! Rules as data, what they hit, and the findings that may be shown.

mod coverage;
mod grade;
mod hit;
mod observation;
mod redact;

use std::ops::Range;
use std::sync::Arc;

pub use coverage::{AdvisoryCoverage, Coverage, Skipped};
pub use grade::Grade;
pub use hit::{Change, Hit};
pub use observation::{Observation, Quote};
pub use toolvet_rules::{Confidence, Example, Examples, Family, Pattern, Rule, Severity, Threshold};

use crate::doc::{Position, Syntax};
use crate::model::{ArtifactKind, Digest};
use crate::secret::{Excerpt, Safe};

/// A [`Hit`] made fit to show: all of its text is [`Safe`].
#[derive(Clone)]
pub struct Finding {
    pub rule: Arc<Rule>,
    pub severity: Severity,
    pub message: Safe,
    pub notes: Vec<Safe>,
    pub server: Option<Safe>,
    pub subject: Option<(ArtifactKind, Safe)>,
    /// The route within the subject.
    pub route: Safe,
    pub file: Safe,
    pub region: Option<Range<Position>>,
    pub evidence: Option<Evidence>,
    pub change: Option<Change>,
    /// Identity (rule, subject, route) together with the digest of the text that it is about.
    pub fingerprint: Digest,
    /// Why the policy waives it.
    pub suppression: Option<Safe>,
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
            std::cmp::Reverse(self.severity),
            &self.file,
            start,
            &self.rule.id,
            self.fingerprint,
        )
    }

    /// As in "tool `search` of server `notes`".
    pub fn about(&self) -> Option<String> {
        let (kind, name) = self.subject.as_ref()?;
        Some(match &self.server {
            Some(_) if *kind == ArtifactKind::Skill => format!("skill `{name}`"),
            Some(skill) if *kind == ArtifactKind::SkillFile => format!("file `{name}` of skill `{skill}`"),
            Some(server) if *kind != ArtifactKind::Server => format!("{} `{name}` of server `{server}`", kind.noun()),
            Some(_) => format!("server `{name}`"),
            None => format!("the {}", kind.noun()),
        })
    }
}
