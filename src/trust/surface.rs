//! What a server advertises now, from its catalog: live or saved, it is the same document.

use std::path::Path;

use super::reference::{Identity, Package};
use toolvet_core::doc::Problem;
use toolvet_core::load::{self, Origin, ParsedFile};
use toolvet_core::model::{Server, fingerprint, surface_digest};
use toolvet_core::secret::Safe;
use toolvet_core::text::{listed, quoted};

pub struct Surface {
    pub identity: Identity,
    pub(super) fingerprint: String,
    pub(super) content_digest: String,
}

impl Surface {
    /// `id` chooses among the servers of a catalog that has several.
    pub fn read(path: &Path, id: Option<&str>) -> Result<Self, Vec<Problem>> {
        let document = toolvet_fs::read_document(path).map_err(|problem| vec![problem])?;
        Self::of_catalog(ParsedFile::new(document, Origin::Named), id)
    }

    pub fn of_catalog(source: ParsedFile, id: Option<&str>) -> Result<Self, Vec<Problem>> {
        let loaded = load::load(std::slice::from_ref(&source));
        if !loaded.problems.is_empty() {
            return Err(loaded.problems);
        }
        let servers = &loaded.inventory.servers;
        let chosen: Vec<&Server> = servers.iter().filter(|server| id.is_none_or(|id| server.id() == id)).collect();
        let cause = match chosen[..] {
            [server] => match Self::of(server) {
                Some(surface) => return Ok(surface),
                None => "it has no `server_ref`; save a catalog with `toolvet capture` or `toolvet inspect`".into(),
            },
            _ if servers.is_empty() => "it lists no server".into(),
            _ => {
                let ids = listed(servers.iter().take(20).map(|server| quoted(server.id())), "or");
                format!("choose one server with --server-id: {ids}")
            }
        };
        Err(vec![Problem::new(source.document.name(), cause)])
    }

    /// `None` if the catalog does not say which server it is of.
    pub(super) fn of(server: &Server) -> Option<Self> {
        let entry = server.artifact.node;
        let package = entry.get("resolved_package").map(|package| {
            // A report holds these as `Safe`, and an attestation holds what the report does.
            let text = |key| package.get(key).map(|value| Safe::new(value.text()).to_string()).unwrap_or_default();
            Package { name: text("name"), version: text("version"), integrity: text("integrity") }
        });
        Some(Self {
            identity: Identity {
                reference: Safe::new(entry.get("server_ref")?.text()).to_string(),
                launch_digest: Some(entry.get("launch_digest").map_or("", |digest| digest.text()).into()),
                package,
            },
            fingerprint: fingerprint::of_tools(server.tools().map(|tool| tool.node)),
            content_digest: surface_digest(entry).to_string(),
        })
    }
}
