//! A server to reach, whichever way it was named.

use super::Unsupported;
use crate::inspect::{Identity, Resolved};
use crate::mcp::http::HttpTransport;
use crate::sandbox::LaunchLine;
use toolvet_core::doc::Position;
use toolvet_core::model::{Digest, launch_digests};
use toolvet_core::secret::{Safe, redacted};

pub struct Target {
    pub id: String,
    /// Its launch line or package, redacted.
    pub reference: String,
    pub launch_digest: Digest,
    /// Its entry in a file.
    pub place: Option<(Safe, Position)>,
    pub kind: Kind,
    /// What a remote server's entry asks for.
    pub transport: HttpTransport,
}

pub enum Kind {
    Local(Box<LaunchLine>),
    Remote(String),
    /// It cannot be run, for this reason.
    Unsupported(Unsupported),
    /// It is left out on purpose.
    Skipped(&'static str),
}

/// What the command line adds to every target.
pub struct Given<'g> {
    /// What follows `--`.
    pub arguments: &'g [String],
    /// The only variables that a file may expand.
    pub variables: &'g [(String, String)],
}

impl Target {
    /// Its address is shown without the query, which may hold a credential.
    pub fn at(url: &str) -> Self {
        let host =
            url::Url::parse(url).ok().and_then(|url| Some(url.host_str()?.to_owned())).unwrap_or("remote".into());
        let reference = Safe::new(url.split(['?', '#']).next().unwrap_or_default()).to_string();
        Self { reference, ..Self::of_line(host, &[url.into()], Kind::Remote(url.into())) }
    }

    /// `resolved` is the package that was fetched to run it.
    pub fn identity(&self, resolved: Option<&Resolved>) -> Identity {
        Identity {
            id: self.id.clone(),
            server_ref: self.reference.clone(),
            launch_digest: self.launch_digest,
            package: resolved.cloned(),
        }
    }

    pub(super) fn of_line(id: String, words: &[String], kind: Kind) -> Self {
        let launch_digest = launch_digests(words.iter().map(String::as_str))[0];
        Self { id, reference: redacted(words), launch_digest, place: None, kind, transport: HttpTransport::default() }
    }
}
