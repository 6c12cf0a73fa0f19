//! `serve`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::gate::{now, read_policy};
use super::output::{self, NOTE};
use super::trust::local_index;
use super::{Failure, Outcome, Verdict};
use crate::serve::{self, Roots, Setup};
use crate::trust::{Index, Signers, Store};
use toolvet_core::policy::Policy;

#[derive(Args)]
#[command(after_help = "\
Example:
  toolvet serve --root . --index grades --key team.key.pub

It starts no process, opens no socket and writes no file.")]
pub struct Serve {
    /// A folder that the tools may read under; repeatable. Relative paths start at the first [default: none]
    #[arg(long, value_name = "DIR")]
    root: Vec<PathBuf>,

    /// The policy for scans: a file, or builtin:default, builtin:strict or builtin:advisory
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,

    /// The folder of grades and revocations
    #[arg(long, value_name = "DIR", requires = "key")]
    index: Option<PathBuf>,

    /// The public key of a trusted signer; repeatable
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,
}

impl Serve {
    pub(super) fn run(self) -> Outcome {
        // The working folder changes from call to call.
        let here = std::env::current_dir().map_err(|_| Failure::new("the working folder cannot be found"))?;
        let policy = self.policy.as_deref().map(read_policy).transpose()?;
        policy.as_ref().map(Policy::parse).transpose()?;
        let policy_folder = here.join(self.policy.as_deref().and_then(|file| file.parent()).unwrap_or(&here));
        let index = self.index.as_deref().map(local_index).transpose()?;
        index.map(|folder| Index::open(Store::Folder(folder.into()))).transpose()?;
        now()?;
        let setup = Setup {
            roots: Roots::new(&self.root)?,
            policy: policy.map(|policy| (policy, policy_folder)),
            index: index.map(|folder| here.join(folder)),
            signers: Signers::read(&self.key)?,
            clock: || now().unwrap_or_else(|_| jiff::Timestamp::now()),
        };
        if io::stdin().is_terminal() {
            output::complain(
                NOTE,
                &["this is a server for an MCP client to start, and it waits for JSON-RPC; Ctrl-D ends it"],
            );
        }
        match serve::run(&setup, io::stdin().lock(), io::stdout().lock()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::new(format!("the connection to the client failed: {}", error.kind())))
            }
            _ => Ok(Verdict::Pass),
        }
    }
}
