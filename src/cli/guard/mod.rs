//! `guard`, and its commands.

mod entries;
mod install;
mod review;
mod run;

use clap::{Args, Subcommand};

use super::Outcome;

#[derive(Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    override_usage = "\
toolvet guard [OPTIONS] --baseline <FILE> --server <ID> -- <COMMAND>...
       toolvet guard [OPTIONS] --baseline <FILE> --server <ID> --url <URL>
       toolvet guard install|uninstall|review ...",
    after_help = "\
Examples:
  toolvet guard install --dry-run
  toolvet guard --baseline toolvet-baseline.json --server notes -- npx -y @example/notes-mcp@1.4.2
  toolvet guard --baseline toolvet-baseline.json --server wiki --url https://mcp.example.com/mcp

It exits with the server's exit code, or with 2 if it refuses to start it."
)]
pub struct Guard {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    run: run::Run,
}

#[derive(Subcommand)]
enum Action {
    /// Put the guard in front of the servers of client configs, keeping their layout
    Install(install::Install),
    /// Take the guard out of client configs again
    #[command(after_help = "Example:\n  toolvet guard uninstall --server notes")]
    Uninstall(install::Configs),
    /// Show what the guard withheld, and how it differs from the baseline. Approves nothing
    Review(review::Review),
}

impl Guard {
    pub(super) fn run(self) -> Outcome {
        match self.action {
            Some(Action::Install(install)) => install.run(),
            Some(Action::Uninstall(configs)) => configs.uninstall(),
            Some(Action::Review(review)) => review.run(),
            None => {
                toolvet_live::guard::avoid_huge_pages();
                self.run.run()
            }
        }
    }
}
