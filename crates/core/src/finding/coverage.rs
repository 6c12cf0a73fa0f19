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

impl Skipped {
    pub const LINK_LOOP: &str = "link that leads back to itself";
    pub const LINK_TO_READ_FOLDER: &str = "link to another folder of the skill";

    /// False where nothing is behind the path, or all that is was read under another name.
    pub fn may_hold_code(&self) -> bool {
        ![Self::LINK_LOOP, Self::LINK_TO_READ_FOLDER].contains(&self.reason)
    }
}
