//! `capture`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Capture {}

impl Capture {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
