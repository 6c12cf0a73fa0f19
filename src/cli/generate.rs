//! `generate`.

use super::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Generate {}

impl Generate {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
