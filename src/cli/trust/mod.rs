//! `trust`: one file for signing, one for the gate, and one for lookups.

mod common;
mod lookup;
mod sign;

#[cfg(feature = "live")]
mod onchain;
#[cfg(feature = "live")]
mod verify;
#[cfg(feature = "live")]
mod web;

use clap::Subcommand;

use super::Outcome;
#[cfg(not(feature = "live"))]
use super::without_live::{verify, web};
pub(super) use common::local_index;

#[derive(Subcommand)]
pub enum Trust {
    Keygen(sign::Keygen),
    Attest(sign::Attest),
    Revoke(sign::Revoke),
    /// Allow or refuse a server by a signed grade, and by what it advertises now. Calls no tool
    Verify(Box<verify::Verify>),
    Check(lookup::Check),
    List(lookup::List),
}

impl Trust {
    pub(super) fn run(self) -> Outcome {
        match self {
            Self::Keygen(command) => command.run(),
            Self::Attest(command) => command.run(),
            Self::Revoke(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::List(command) => command.run(),
        }
    }
}
