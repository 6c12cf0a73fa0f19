//! The flags with which the `baseline` commands inspect a server, in place of reading files.

use std::path::Path;

use clap::Args;

use super::{Connection, Remote, Session, shown_path};
use crate::cli::Failure;
use crate::cli::input::Input;
use crate::cli::output::{self, WARNING};
use toolvet_core::doc::Position;
use toolvet_core::secret::Safe;

#[derive(Args)]
#[command(
    mut_group("Session", |flags| flags.requires("url")),
    mut_group("Connection", |flags| flags.requires("url"))
)]
pub struct RemoteSource {
    /// Inspect the server at this address, in place of reading files
    #[arg(long, value_name = "URL", conflicts_with = "Selection")]
    url: Option<String>,
    #[command(flatten)]
    session: Box<Session>,
    #[command(flatten)]
    connection: Box<Connection>,
}

impl RemoteSource {
    /// `None` without --url. The baseline is the file of the repository that stands for the server.
    pub fn read(&self, baseline: &Path) -> Result<Option<Input>, Failure> {
        let Some(url) = &self.url else {
            // clap drops a requirement that is in conflict with what was given.
            if self.session.server_id.is_some() || self.session.protocol.is_some() || self.session.timeout.is_some() {
                output::complain(WARNING, &["--server-id, --protocol and --timeout have an effect only with --url"]);
            }
            return Ok(None);
        };
        let remote = Remote::at(url, &self.connection)?;
        let mut input = remote.input();
        input.anchor = Some((Safe::new(shown_path(baseline)), Position::START));
        input.gathered.files.clone_from(&self.connection.web.ca_cert);
        input.gathered.parsed.push(remote.list(&self.session, &self.connection, None)?.into_source());
        Ok(Some(input))
    }
}
