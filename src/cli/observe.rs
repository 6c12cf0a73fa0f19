//! `observe`.

use super::{Failure, Outcome};

#[derive(clap::Args)]
pub struct Observe {}

impl Observe {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
