//! Everything that a rule file says. Listings, SARIF help and the rule pages all come from it.

use serde::Serialize;

use super::Severity;

#[derive(Debug, PartialEq, Eq)]
pub struct Family {
    /// The letters in its rule ids.
    pub code: &'static str,
    pub category: &'static str,
}

impl Family {
    pub const POISONING: Self = Self { code: "TP", category: "tool-poisoning" };
    pub const CUSTOM: Self = Self { code: "CUSTOM", category: "policy-violation" };

    pub const ALL: [Self; 15] = [
        Self::POISONING,
        Self { code: "SE", category: "secret-exposure" },
        Self { code: "DC", category: "dangerous-capability" },
        Self { code: "SQL", category: "sql-risk" },
        Self { code: "PATH", category: "sensitive-path" },
        Self { code: "XS", category: "cross-server" },
        Self { code: "LN", category: "launch-risk" },
        Self { code: "MCP", category: "mcp-contract" },
        Self { code: "SRC", category: "source-risk" },
        Self { code: "SK", category: "skill-risk" },
        Self { code: "AUD", category: "audit-probe" },
        Self { code: "POL", category: "policy-violation" },
        Self { code: "BASE", category: "baseline-drift" },
        Self { code: "SCAN", category: "scanner-limit" },
        Self::CUSTOM,
    ];

    /// For the build script: an unknown code stops the build.
    pub const fn with_code(code: &str) -> &'static Self {
        let mut index = 0;
        while !Self::ALL[index].code.eq_ignore_ascii_case(code) {
            index += 1;
        }
        &Self::ALL[index]
    }

    /// By code or by category.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL
            .iter()
            .find(|family| [family.code, family.category].iter().any(|known| known.eq_ignore_ascii_case(name)))
    }
}

/// Which fields a rule's patterns read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Everything,
    /// What a server advertises, and not how it is launched.
    Metadata,
}

#[derive(Debug, Serialize)]
pub struct Pattern {
    /// The expression is compiled and run only on text that holds one of these; always, if there are none.
    pub keywords: &'static [&'static str],
    pub regex: &'static str,
    /// Cancels a match when it matches the sentence around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unless: Option<&'static str>,
}

#[derive(Debug)]
pub enum Example {
    /// A tool's description.
    Description(&'static str),
    /// A whole config or catalog, as JSON.
    Document(&'static str),
    /// A case that needs more than one file, told in words.
    Scenario(&'static str),
}

#[derive(Debug)]
pub struct Rule {
    pub id: &'static str,
    pub name: &'static str,
    pub family: &'static Family,
    pub title: &'static str,
    pub severity: Severity,
    /// What ArgusGate's rule of the same number has, and policy versions before 1.0 keep.
    pub argusgate_severity: Option<Severity>,
    pub confidence: &'static str,
    pub owasp: Option<&'static str>,
    pub cwe: &'static [u32],
    /// What a match shows that the server can do. Such a rule reports each subject once.
    pub capability: Option<&'static str>,
    pub matches: &'static str,
    pub why: &'static str,
    pub false_alarms: &'static str,
    pub fix: &'static str,
    pub reads: Reach,
    pub patterns: &'static [Pattern],
    pub bad_examples: &'static [Example],
    pub good_examples: &'static [Example],
}

impl Rule {
    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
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

    /// Incomplete analysis can be neither waived nor switched off.
    pub fn is_mandatory(&self) -> bool {
        self.family.code == "SCAN"
    }
}
