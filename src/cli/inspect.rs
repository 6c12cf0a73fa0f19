//! `inspect`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Inspect {}

impl Inspect {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
