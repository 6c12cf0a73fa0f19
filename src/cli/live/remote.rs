//! Listing a server over HTTPS.

use super::{Connection, Progress, Session};
use crate::cli::Failure;
use crate::cli::input::Input;
use toolvet_core::doc::{Position, Problem};
use toolvet_core::load::Gathered;
use toolvet_core::model::{Digest, launch_digests};
use toolvet_core::report::SourceType;
use toolvet_core::secret::Safe;
use toolvet_live::inspect::{self, Catalog, Identity, Inspection};
use toolvet_live::mcp::Error;
use toolvet_live::mcp::http::{Access, Endpoint, Http, HttpTransport};
use toolvet_live::target::Target;

/// Filling in a variable would let a file send any of them to a host of its choice.
pub(super) const HOLDS_VARIABLE: &str = "the URL holds a variable, which toolvet does not fill in; use --url";

/// A remote server, as the command line or a config names it.
pub(in crate::cli) struct Remote {
    pub endpoint: Endpoint,
    pub transport: HttpTransport,
    pub id: String,
    pub launch_digest: Digest,
    /// Its entry in a config.
    pub place: Option<(Safe, Position)>,
}

impl Remote {
    pub fn at(url: &str, connection: &Connection) -> Result<Self, Failure> {
        Self::given_as("--url", url, connection)
    }

    pub fn given_as(argument: &str, url: &str, connection: &Connection) -> Result<Self, Failure> {
        let endpoint = connection.web.endpoint(argument, url)?;
        let transport = connection.transport(HttpTransport::default());
        Ok(Self {
            id: endpoint.host().into(),
            endpoint,
            transport,
            launch_digest: launch_digests([url])[0],
            place: None,
        })
    }

    /// `url` is the target's own.
    pub fn of(target: &Target, url: &str, connection: &Connection) -> Result<Self, Problem> {
        if url.contains(['{', '}']) {
            return Err(Problem::new(&target.id, HOLDS_VARIABLE));
        }
        Ok(Self {
            endpoint: connection.web.parse(url).map_err(|cause| Problem::new(&target.id, cause.to_string()))?,
            transport: connection.transport(target.transport),
            id: target.id.clone(),
            launch_digest: target.launch_digest,
            place: target.place.clone(),
        })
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
        let server_ref = self.endpoint.to_string();
        let (_, inspection) = self
            .connect(session, &connection.access()?, &Progress::about(self.endpoint.host()))
            .map_err(|error| Failure(vec![format!("{}: {error}", Safe::new(&server_ref))]))?;
        let identity = Identity { id: session.server_id.as_ref().unwrap_or(&self.id).clone(), ..self.identity() };
        Ok(Catalog::new(&name.unwrap_or(server_ref), &identity, &inspection)?)
    }

    /// Lists it, and keeps the connection for more.
    pub fn connect(
        &self,
        session: &Session,
        access: &Access,
        progress: &Progress,
    ) -> Result<(Http, Inspection), Error> {
        if access.oauth.is_some() {
            progress.show("signing in");
        }
        let mut http = Http::new(&self.endpoint, access, session.budget())?.speaking(self.transport);
        let inspection = inspect::inspect(&mut http, session.protocol, &mut |step| progress.show(step))?;
        Ok((http, inspection))
    }

    pub fn identity(&self) -> Identity {
        Identity {
            id: self.id.clone(),
            server_ref: self.endpoint.to_string(),
            launch_digest: self.launch_digest,
            package: None,
        }
    }
}
