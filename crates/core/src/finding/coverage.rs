//! What a scan looked at, and what it did not.

use serde::Serialize;

use crate::doc::Problem;
use crate::secret::Safe;

#[derive(Clone, Default)]
pub struct Coverage {
    pub scanned: Vec<Safe>,
    /// Left out on purpose. It does not change the verdict.
    pub skipped: Vec<Skipped>,
    /// Input that should have been scanned and could not be. Any of it makes the exit code 2.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub advisories: AdvisoryCoverage,
}

/// What packages were matched against.
#[derive(Clone, Copy, Default, Serialize)]
pub struct AdvisoryCoverage {
    pub bundled_date: &'static str,
    pub count: usize,
}

#[derive(Clone, Serialize)]
pub struct Skipped {
    pub path: Safe,
    pub reason: &'static str,
}
