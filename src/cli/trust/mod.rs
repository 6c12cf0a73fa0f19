//! `trust`: one file for signing, one for the gate, and one for lookups.

mod lookup;
mod onchain;
mod sign;
mod verify;

use std::path::Path;
use std::time::Duration;

use clap::Subcommand;

use super::live::Web;
use super::{Failure, Outcome};
use crate::trust::{Index, Store};

/// Of the JSON that `verify`, `check` and `list` print. Fields are only ever added.
const SCHEMA_VERSION: &str = "1.0";

#[derive(Subcommand)]
pub enum Trust {
    Keygen(sign::Keygen),
    Attest(sign::Attest),
    Revoke(sign::Revoke),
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

fn open_index(location: &str, web: &Web, timeout: Duration) -> Result<Index, Failure> {
    let roots = web.roots()?;
    let store = match location.contains("://") {
        true => Store::web(web.endpoint("--index", location)?, &roots, timeout)?,
        false => Store::Folder(location.into()),
    };
    Ok(Index::open(store)?)
}

/// For a command that writes to an index, or that opens no socket.
pub(super) fn local_index(index: &Path) -> Result<&Path, Failure> {
    match index.to_string_lossy().contains("://") {
        true => Err(Failure::new("--index: this command takes a folder, not a URL")),
        false => Ok(index),
    }
}
