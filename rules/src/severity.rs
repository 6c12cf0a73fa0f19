//! How bad a finding is, and how bad it must be to fail a scan.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub const WORST_FIRST: [Self; 5] = [Self::Critical, Self::High, Self::Medium, Self::Low, Self::Info];

    pub fn name(self) -> &'static str {
        ["info", "low", "medium", "high", "critical"][self as usize]
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Severity {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = Self::WORST_FIRST.into_iter().find(|severity| severity.name().eq_ignore_ascii_case(name.trim()));
        named.ok_or("expected info, low, medium, high or critical")
    }
}

/// The lowest severity that fails a scan, if any does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threshold(pub Option<Severity>);

impl Threshold {
    pub fn is_reached_by(self, severity: Severity) -> bool {
        self.0.is_some_and(|lowest| severity >= lowest)
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self(Some(Severity::High))
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.map_or("none", Severity::name))
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.parse() {
            _ if name.eq_ignore_ascii_case("none") => Ok(Self(None)),
            Ok(Severity::Info) | Err(_) => Err("expected low, medium, high, critical or none"),
            Ok(severity) => Ok(Self(Some(severity))),
        }
    }
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
