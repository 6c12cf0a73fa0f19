//! Everything that a rule file says. Listings, SARIF help and the rule pages all come from it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::example::Examples;
use crate::family::Family;
use crate::role::Role;
use crate::severity::Severity;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: String,
    pub name: String,
    pub title: String,
    pub severity: Severity,
    /// What ArgusGate's rule of the same number has, and policy versions before 1.0 keep.
    pub argusgate_severity: Option<Severity>,
    pub confidence: Confidence,
    pub owasp: Option<String>,
    #[serde(default)]
    pub cwe: Vec<u32>,
    /// What a match shows that the server can do. Such a rule reports each artifact once.
    pub capability: Option<String>,
    /// The texts that it applies to. Empty for a rule about structure, which reads no text.
    #[serde(default)]
    pub roles: Vec<Role>,
    pub matches: String,
    pub why: String,
    pub false_alarms: String,
    pub fix: String,
    #[serde(default)]
    pub patterns: Vec<Pattern>,
    #[serde(default)]
    pub verdicts: Vec<Verdict>,
    pub examples: Examples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Low,
    Medium,
    High,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// The expression is compiled and run only on text that holds one of these; always, if there are none.
    pub keywords: Vec<String>,
    pub regex: String,
    /// Cancels a match when it matches the sentence around it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
}

/// Which signals, in what company, amount to a finding.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    pub severity: Severity,
    /// The finding points at the sentence that gives this signal.
    pub signal: String,
    /// One signal of each list must be in that sentence or next to it.
    #[serde(default)]
    pub nearby: Vec<Vec<String>>,
    /// One signal of each list must be somewhere in the artifact.
    #[serde(default)]
    pub anywhere: Vec<Vec<String>>,
}

impl Rule {
    pub fn is(&self, other: &Self) -> bool {
        self.id == other.id
    }

    pub fn family(&self) -> &'static Family {
        Family::of_rule(&self.id)
    }

    pub fn applies_to(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// Whether `name` is its id, its readable name, or its id with ArgusGate's prefix or with none.
    pub fn answers_to(&self, name: &str) -> bool {
        let prefixed = name
            .get(..3)
            .is_some_and(|prefix| prefix.eq_ignore_ascii_case("TV-") || prefix.eq_ignore_ascii_case("AG-"));
        let number = if prefixed { &name[3..] } else { name };
        let by_number = self.id.strip_prefix("TV-").is_some_and(|own| own.eq_ignore_ascii_case(number));
        by_number || self.id.eq_ignore_ascii_case(name) || self.name.eq_ignore_ascii_case(name)
    }

    /// Incomplete analysis can be neither suppressed nor switched off.
    pub fn is_mandatory(&self) -> bool {
        self.id.starts_with("TV-SCAN")
    }
}

impl Confidence {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
