//! `inspect`.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};

use super::gate::Gate;
use super::live::{Connection, Remote, RemoteTarget, Session, anchor_among, save, shown_path};
use super::output::Output;
use super::{Failure, Outcome};
use toolvet_core::doc::Position;
use toolvet_core::secret::Safe;

const NO_URL: &str = "expected a URL such as https://example.com/mcp; a config needs --config, and `toolvet capture` lists a local server";

#[derive(Args)]
#[command(
    mut_args(with_config_help),
    after_help = "\
Examples:
  toolvet inspect --url https://mcp.example.com/mcp
  toolvet inspect --config .mcp.json --server notes --token-env NOTES_TOKEN --save notes.json"
)]
pub struct Inspect {
    #[command(flatten)]
    target: RemoteTarget,

    /// Write the catalog, to commit and scan offline
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The repository file that SARIF results point to [default: the config, catalog, baseline or policy]
    #[arg(long, value_name = "FILE")]
    anchor: Option<PathBuf>,

    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    gate: Gate,
    #[command(flatten)]
    output: Output,
}

/// For `mut_args`, since `mut_arg` would move the flag to the end of the list.
fn with_config_help(flag: Arg) -> Arg {
    let help = "Take the address from this client config; its headers and credentials are not sent";
    if flag.get_id().as_str() == "config" { flag.help(help) } else { flag }
}

impl Inspect {
    pub(super) fn run(self) -> Outcome {
        if self.target.address.as_ref().is_some_and(|name| !name.contains("://")) {
            return Err(Failure::new(NO_URL));
        }
        let remote = self.target.remote(&self.connection)?;
        let mut input = remote.input();
        input.anchor = self.anchor(&remote)?;
        input
            .gathered
            .files
            .extend(self.target.config.iter().chain(&self.anchor).chain(&self.connection.web.ca_cert).cloned());
        // A mistake in the flags is reported before the server is troubled.
        self.output.check_beside(self.save.as_deref(), &self.gate.protected_files(&input))?;
        self.gate.with_request(&input, |_| Ok(()))?;

        let catalog = remote.list(&self.session, &self.connection, self.save.as_deref().map(shown_path))?;
        if let Some(file) = &self.save {
            save(&catalog, file)?;
        }
        input.gathered.parsed.push(catalog.into_source());
        self.gate.scan(input, &self.output)
    }

    /// Code scanning drops a result that is in no file. `None` leaves results at their lines in the saved catalog.
    fn anchor(&self, remote: &Remote) -> Result<Option<(Safe, Position)>, Failure> {
        let start_of = |file: &Path| Some((Safe::new(shown_path(file)), Position::START));
        let is_in_repository = |file: &Path| Path::new(&shown_path(file)).is_relative();
        Ok(match &self.anchor {
            Some(file) if file.is_file() => start_of(file),
            Some(file) => return Err(Failure::new(format!("--anchor: {} is not a file", file.display()))),
            None if self.target.config.as_deref().is_some_and(is_in_repository) => remote.place.clone(),
            None if self.save.as_deref().is_some_and(is_in_repository) => None,
            None => anchor_among(self.gate.baseline.iter().chain(&self.gate.policy).map(PathBuf::as_path)),
        })
    }
}
