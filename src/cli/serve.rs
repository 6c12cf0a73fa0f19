//! `serve`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Serve {}

impl Serve {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
