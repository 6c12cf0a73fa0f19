//! The flags of `sync`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::cli::input::Selection;
use crate::cli::live::{self, SandboxFlags, Session, Web};
use toolvet_live::mcp::Revision;

pub const DEFAULT_FOLDER: &str = "catalogs";

#[derive(Clone, Copy, ValueEnum)]
pub enum TableFormat {
    Text,
    Markdown,
}

#[derive(Args)]
#[command(
    mut_arg("env", |flag| flag.help("Give this variable to the servers whose entries name it, or to the only one; repeatable")),
    after_help = "\
Examples:
  toolvet sync
  toolvet sync --server notes --token-env NOTES_TOKEN
  toolvet sync --check --remote-only

Exit codes: 0 all were listed, 1 --check found a difference, 2 a server could not be listed."
)]
pub struct Sync {
    /// Only this server, even if it is disabled; repeatable
    #[arg(long, value_name = "ID")]
    pub(super) server: Vec<String>,

    /// Start nothing on this machine
    #[arg(long)]
    pub(super) remote_only: bool,

    /// Write nothing, show what differs from the saved catalogs, and exit 1 if anything does
    #[arg(long)]
    pub(super) check: bool,

    /// The folder for new catalogs
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    pub(super) catalogs: PathBuf,

    /// Do not ask before the first contact with a host
    #[arg(long, short)]
    pub(super) yes: bool,

    /// How many servers to list at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = crate::cli::values::number::<u8>(1..=32))]
    pub(super) jobs: u8,

    /// The policy, for the paths that it excludes and the packages that it bans
    #[arg(long, value_name = "FILE")]
    pub(super) policy: Option<PathBuf>,

    /// Format of standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub(super) format: TableFormat,

    #[command(flatten)]
    pub(super) selection: Selection,

    /// Send one server the bearer token that this environment variable holds; repeatable
    #[arg(long, value_name = "[ID=]VAR", help_heading = "Connection")]
    pub(super) token_env: Vec<String>,

    /// Send one server a header whose value an environment variable holds; repeatable
    #[arg(long, value_name = "[ID=]NAME=VAR", help_heading = "Connection")]
    pub(super) header_env: Vec<String>,

    /// Use only this protocol revision, such as 2025-11-25
    #[arg(long, value_name = "REVISION", help_heading = "Connection")]
    pub(super) protocol: Option<Revision>,

    /// Time limit for listing a remote server, and for each request to a local one [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = live::timeout, help_heading = "Connection")]
    pub(super) timeout: Option<Duration>,

    #[command(flatten, next_help_heading = "Connection")]
    pub(super) web: Web,

    #[command(flatten)]
    pub(super) sandbox: SandboxFlags,
}

impl Sync {
    pub(super) fn session(&self) -> Session {
        Session { server_id: None, protocol: self.protocol, timeout: self.timeout }
    }
}
