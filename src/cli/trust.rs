//! `trust`.

use super::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Trust {}

impl Trust {
    pub(super) fn run(self) -> Outcome {
        Err(Failure::new("this command is not built yet"))
    }
}
