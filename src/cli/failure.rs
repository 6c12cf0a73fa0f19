//! How a command ends.

use toolvet_core::doc::Problem;
use toolvet_core::report::Verdict;
use toolvet_core::secret::Safe;

pub type Outcome = Result<Verdict, Failure>;

/// Why a command could not do its job: one redacted message for each thing that is wrong.
pub struct Failure(pub Vec<String>);

impl Failure {
    pub fn new(message: impl ToString) -> Self {
        Self(vec![Safe::new(message.to_string()).to_string()])
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        vec![problem].into()
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self(problems.iter().map(ToString::to_string).collect())
    }
}
