//! `audit`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Audit {}

impl Audit {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
