//! The letter that a claim gives, and the verdict of each category.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A better grade sorts first. Only Polygraph's records can hold a C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[value(rename_all = "verbatim")]
pub enum Grade {
    A,
    B,
    C,
    D,
    F,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Partial,
    Skipped,
}

pub const CATEGORIES: [&str; 4] = ["C-01", "C-02", "C-03", "C-04"];
/// The category that holds the check of a server's network traffic.
pub const OVERREACH: &str = CATEGORIES[1];

impl Grade {
    pub fn letter(self) -> char {
        ['A', 'B', 'C', 'D', 'F'][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        clap::ValueEnum::from_str(name, true).ok()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
