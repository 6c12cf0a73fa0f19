//! Why the server that was named cannot be chosen, or cannot be run.

use crate::sandbox::InvalidPackage;
use toolvet_core::secret::Safe;
use toolvet_core::text::{closest, listed, quoted};

#[derive(Debug, thiserror::Error)]
pub(super) enum CommandError {
    #[error("the command is empty")]
    Empty,
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("{0}")]
    Unreadable(Safe),
}

/// Why the flags do not pick one server of a config.
#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("it starts no server")]
    NoServer,
    #[error("it has no remote server; `toolvet capture` lists a local one")]
    NoRemoteServer,
    #[error("choose {} with --server{}", choices(.ids), if *.offers_all { ", or use --all" } else { "" })]
    NoneNamed { ids: Vec<String>, offers_all: bool },
    #[error("there is no server {}; {}", quoted(.id), suggestion(.id, .ids))]
    Unknown { id: String, ids: Vec<String> },
    #[error("several servers have the id {}; give the launch line of one with --command", quoted(.0))]
    Ambiguous(String),
}

fn choices(ids: &[String]) -> String {
    listed(ids.iter().take(20).map(|id| quoted(id)), "or")
}

fn suggestion(id: &str, ids: &[String]) -> String {
    match closest(id, ids.iter().map(String::as_str)) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("choose {}", choices(ids)),
    }
}

/// Why a launch line cannot be run in the sandbox.
#[derive(Debug, thiserror::Error)]
pub enum Unsupported {
    #[error("its entry does not give exactly one way to start it")]
    AmbiguousEntry,
    #[error("it starts with `{0}`, and is no plain `run` of one image; name the image as oci/IMAGE")]
    Container(String),
    #[error("it fetches a package in a way that toolvet cannot stage; name the package as npm/NAME or pypi/NAME")]
    UnknownRunner,
    #[error("it fetches from git or a URL; name a repository as github/OWNER/NAME")]
    NotFromRegistry,
    #[error(transparent)]
    InvalidPackage(#[from] InvalidPackage),
    #[error(
        "it runs local code with packages fetched on the fly; install them in a virtual environment, \
         and name its python"
    )]
    LocalCodeWithPackages,
    #[error("it names a package, but no command in it")]
    NoCommand,
}
