//! The letter that an audit gives a server or a skill.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A better grade sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    A,
    B,
    /// Only Polygraph's records hold it.
    C,
    D,
    F,
}

impl Grade {
    pub const ALL: [Self; 5] = [Self::A, Self::B, Self::C, Self::D, Self::F];

    pub fn letter(self) -> &'static str {
        ["A", "B", "C", "D", "F"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|grade| grade.letter().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter())
    }
}
