//! `inspect`, and the parts of it that other commands use to reach a server.

mod configured;
mod connection;
mod progress;
mod session;

use std::path::{Path, PathBuf};

use clap::Args;

pub(super) use connection::Connection;
pub(super) use progress::Progress;
pub(super) use session::Session;

use super::gate::Gate;
use super::input::Input;
use super::output::{self, NOTE, Output};
use super::{Failure, Outcome};
use crate::doc::Position;
use crate::files::{self, Gathered};
use crate::inspect::{self, Catalog, Identity};
use crate::mcp::http::{Endpoint, Http};
use crate::model::{Digest, launch_digests};
use crate::report::SourceType;
use crate::secret::Safe;

/// List what a remote server advertises, and scan it. Calls no tool
#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet inspect --url https://mcp.example.com/mcp
  toolvet inspect --config .mcp.json --server notes --token-env NOTES_TOKEN --save notes.json")]
pub struct Inspect {
    /// The server's Streamable HTTP address
    #[arg(long, value_name = "URL", required_unless_present = "config", conflicts_with_all = ["config", "server"])]
    url: Option<String>,

    /// Take the address from this client config; its headers and credentials are not sent
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// The server in the config [default: its only remote one]
    #[arg(long, value_name = "ID", requires = "config")]
    server: Option<String>,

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

/// A remote server, as the command line or a config names it.
pub(super) struct Remote {
    pub endpoint: Endpoint,
    pub id: String,
    pub launch_digest: Digest,
    /// Its entry in a config.
    pub place: Option<(Safe, Position)>,
}

impl Inspect {
    pub(super) fn run(self) -> Outcome {
        let remote = match &self.config {
            Some(config) => configured::remote(config, self.server.as_deref(), &self.connection)?,
            None => Remote::at(self.url.as_deref().unwrap_or_default(), &self.connection)?,
        };
        let mut input = remote.input();
        input.anchor = self.anchor(&remote)?;
        input.gathered.files.extend(self.config.iter().chain(&self.anchor).chain(&self.connection.ca_cert).cloned());
        // A mistake in the flags is reported before the server is troubled.
        self.output.check_beside(self.save.as_deref(), &self.gate.protected_files(&input))?;
        self.gate.with_request(&input, |_| Ok(()))?;

        let catalog = remote.list(&self.session, &self.connection, self.save.as_deref().map(shown_path))?;
        if let Some(file) = &self.save {
            save(&catalog, file)?;
        }
        input.gathered.sources.push(catalog.into_source());
        self.gate.scan(input, &self.output)
    }

    /// Code scanning drops a result that is in no file. `None` leaves results at their lines in the saved catalog.
    fn anchor(&self, remote: &Remote) -> Result<Option<(Safe, Position)>, Failure> {
        let start_of = |file: &Path| Some((Safe::new(shown_path(file)), Position::START));
        let is_in_repository = |file: &Path| Path::new(&shown_path(file)).is_relative();
        Ok(match &self.anchor {
            Some(file) if file.is_file() => start_of(file),
            Some(file) => return Err(Failure::new(format!("--anchor: {} is not a file", file.display()))),
            None if self.config.as_deref().is_some_and(is_in_repository) => remote.place.clone(),
            None if self.save.as_deref().is_some_and(is_in_repository) => None,
            None => anchor_among(self.gate.baseline.iter().chain(&self.gate.policy).map(PathBuf::as_path)),
        })
    }
}

/// The first of these files that the repository holds, or else one that most repositories do.
pub(super) fn anchor_among<'p>(files: impl IntoIterator<Item = &'p Path>) -> Option<(Safe, Position)> {
    let names = files.into_iter().map(shown_path).chain([".mcp.json", "README.md", ".gitignore"].map(String::from));
    let mut present = names.filter(|name| Path::new(name).is_relative() && Path::new(name).is_file());
    Some((Safe::new(present.next().unwrap_or("README.md".into())), Position::START))
}

/// From the working folder, where the file lies below it.
pub(super) fn shown_path(file: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let relative = file.strip_prefix(here).or(file.strip_prefix(".")).unwrap_or(file);
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A catalog that cannot be scanned in full does not replace one that can.
pub(super) fn save(catalog: &Catalog, file: &Path) -> Result<(), Failure> {
    let name = Safe::new(shown_path(file));
    if !catalog.problems().is_empty() {
        output::complain(NOTE, &[format!("{name} was not written, since the catalog is not valid")]);
        return Ok(());
    }
    let text = catalog.to_saved()?;
    Ok(files::write_atomically(file, |out| out.write_all(text.as_bytes()))?)
}

impl Remote {
    pub fn at(url: &str, connection: &Connection) -> Result<Self, Failure> {
        let endpoint = connection.endpoint("--url", url)?;
        Ok(Self { id: endpoint.host().into(), endpoint, launch_digest: launch_digests([url])[0], place: None })
    }

    /// An input that still lacks its catalog.
    pub fn input(&self) -> Input {
        Input {
            gathered: Gathered::default(),
            source_type: Some(SourceType::Live),
            source_path: self.endpoint.to_string(),
            anchor: self.place.clone(),
        }
    }

    /// `name` is the file that the catalog will be saved as, if any.
    pub fn list(&self, session: &Session, connection: &Connection, name: Option<String>) -> Result<Catalog, Failure> {
        let (access, server_ref) = (connection.access()?, self.endpoint.to_string());
        let progress = Progress::about(self.endpoint.host());
        if access.oauth.is_some() {
            progress.show("signing in");
        }
        let inspection = Http::new(&self.endpoint, &access, session.budget())
            .and_then(|mut http| inspect::inspect(&mut http, session.protocol, &mut |step| progress.show(step)))
            .map_err(|error| Failure(vec![format!("{}: {error}", Safe::new(&server_ref))]))?;
        let id = session.server_id.clone().unwrap_or_else(|| self.id.clone());
        let name = name.unwrap_or_else(|| server_ref.clone());
        Ok(Catalog::new(
            &name,
            &Identity { id, server_ref, launch_digest: self.launch_digest, package: None },
            &inspection,
        )?)
    }
}
