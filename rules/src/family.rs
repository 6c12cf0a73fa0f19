//! The families of rules, and the category that reports give each.

#[derive(Debug, PartialEq, Eq)]
pub struct Family {
    /// The letters in its rule ids.
    pub code: &'static str,
    pub category: &'static str,
}

impl Family {
    pub const POISONING: Self = Self { code: "TP", category: "tool-poisoning" };
    pub const AGENT: Self = Self { code: "AG", category: "agent-capability" };
    pub const SECRETS: Self = Self { code: "SE", category: "secret-exposure" };
    pub const CUSTOM: Self = Self { code: "CUSTOM", category: "policy-violation" };

    pub const ALL: [Self; 16] = [
        Self::POISONING,
        Self::SECRETS,
        Self { code: "DC", category: "dangerous-capability" },
        Self { code: "SQL", category: "sql-risk" },
        Self { code: "PATH", category: "sensitive-path" },
        Self { code: "XS", category: "cross-server" },
        Self { code: "LN", category: "launch-risk" },
        Self { code: "MCP", category: "mcp-contract" },
        Self { code: "SRC", category: "source-risk" },
        Self { code: "SK", category: "skill-risk" },
        Self::AGENT,
        Self { code: "AUD", category: "audit-probe" },
        Self { code: "POL", category: "policy-violation" },
        Self { code: "BASE", category: "baseline-drift" },
        Self { code: "SCAN", category: "scanner-limit" },
        Self::CUSTOM,
    ];

    /// That of a built-in rule is in its id. Any other id is a policy's own.
    pub fn of_rule(id: &str) -> &'static Self {
        let code = id.strip_prefix("TV-").unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
        Self::ALL.iter().find(|family| family.code == code).unwrap_or(&Self::CUSTOM)
    }

    /// By code or by category.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL
            .iter()
            .find(|family| [family.code, family.category].iter().any(|known| known.eq_ignore_ascii_case(name)))
    }
}
