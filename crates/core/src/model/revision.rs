//! The protocol's revisions, and the two eras that they fall into.

use std::fmt;
use std::str::FromStr;

use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Era {
    /// A handshake opens a session.
    Initialize,
    /// Each request stands alone.
    Stateless,
}

/// Later revisions sort after earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(&'static str);

impl Revision {
    pub const STATELESS: Self = Self("2026-07-28");
    pub const LAST_WITH_INITIALIZE: Self = Self("2025-11-25");
    const ALL: [Self; 5] =
        [Self::STATELESS, Self::LAST_WITH_INITIALIZE, Self("2025-06-18"), Self("2025-03-26"), Self("2024-11-05")];

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn era(self) -> Era {
        if self >= Self::STATELESS { Era::Stateless } else { Era::Initialize }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("toolvet speaks {}", listed(Revision::ALL, "and"))]
pub struct UnknownRevision;

impl FromStr for Revision {
    type Err = UnknownRevision;

    fn from_str(name: &str) -> Result<Self, UnknownRevision> {
        Self::ALL.into_iter().find(|revision| revision.0 == name).ok_or(UnknownRevision)
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
