//! A remote server's address and transport, and nothing else, from a client config.

use std::path::Path;

use super::remote::HOLDS_VARIABLE;
use super::{Connection, Remote};
use crate::cli::Failure;
use crate::cli::output::{self, NOTE};
use crate::discover::{self, Inputs};
use toolvet_core::doc::Problem;
use toolvet_core::load::{self, Gathered};
use toolvet_core::model::{Server, launch_digests};
use toolvet_core::secret::Safe;
use toolvet_core::text::quoted;
use toolvet_live::mcp::http::HttpTransport;
use toolvet_live::target::ChoiceError;

pub(super) fn read_config(config: &Path) -> Result<Gathered, Problem> {
    if config.is_dir() {
        return Err(Problem::new(&config.to_string_lossy(), "this is a folder; name one config"));
    }
    Ok(discover::gather(&Inputs { paths: vec![config.into()], ..Inputs::default() }))
}

impl Remote {
    pub fn in_config(config: &Path, id: Option<&str>, connection: &Connection) -> Result<Self, Failure> {
        let fail = |cause: String| Failure::new(format!("{}: {cause}", config.display()));
        let gathered = read_config(config)?;
        let loaded = load::load(&gathered.parsed);
        let servers = &loaded.inventory.servers;
        let problems = [gathered.coverage.problems.clone(), loaded.problems.clone()].concat();
        if servers.is_empty() && !problems.is_empty() {
            return Err(problems.into());
        }
        let id = chosen_id(servers, id).map_err(|error| fail(error.to_string()))?;

        let namesakes = servers.iter().filter(|server| server.id() == id);
        let launches = namesakes.flat_map(|server| server.launches.iter().map(move |launch| (server, launch)));
        let mut urls = launches.flat_map(|(server, launch)| launch.endpoints().map(move |url| (server, launch, url)));
        let Some((server, launch, url)) = urls.next() else {
            return Err(fail(format!("{} has no URL; `toolvet capture` lists a local server", quoted(id))));
        };
        if urls.any(|(.., other)| other.text != url.text) {
            return Err(fail(format!("{} has more than one URL; choose one with --url", quoted(id))));
        }
        let address = url.with_defaults();
        if address.contains(['{', '}']) || address.starts_with('$') {
            return Err(url.node.problem(HOLDS_VARIABLE).into());
        }
        let file = Safe::new(server.file());
        let position = url.node.document().region(url.node.span()).start;
        let endpoint = connection.web.endpoint(&format!("{file}:{}:{}", position.line, position.column), &address)?;

        if server.artifact.node.first_of(&["headers", "http_headers"]).is_some_and(|headers| headers.count() > 0)
            && !connection.has_credentials()
        {
            let note = format!("the headers of {} are not sent; name those it needs with --header-env", quoted(id));
            output::complain(NOTE, &[Safe::new(note)]);
        }
        let [launch_digest, _] = launch.digests().unwrap_or_else(|| launch_digests([url.text.as_str()]));
        let transport = connection.transport(HttpTransport::named_in_config(server.transport));
        Ok(Self { endpoint, transport, id: id.into(), launch_digest, place: Some((file, position)) })
    }
}

fn chosen_id<'s>(servers: &[Server<'s>], wanted: Option<&'s str>) -> Result<&'s str, ChoiceError> {
    let is_remote = |server: &&Server| server.launches.iter().any(|launch| launch.endpoints().next().is_some());
    let remote: Vec<&str> = servers.iter().filter(is_remote).map(Server::id).collect();
    let ids = remote.iter().map(|id| (*id).into()).collect();
    match (wanted, remote.as_slice()) {
        (Some(id), _) if servers.iter().any(|server| server.id() == id) => Ok(id),
        (None, [only]) => Ok(only),
        (_, []) => Err(ChoiceError::NoRemoteServer),
        (None, _) => Err(ChoiceError::NoneNamed { ids, offers_all: false }),
        (Some(id), _) => Err(ChoiceError::Unknown { id: id.into(), ids }),
    }
}
