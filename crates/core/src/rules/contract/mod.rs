//! MCP: what the protocol requires of metadata.

mod headers;
mod resources;
mod schema;
mod shared;
mod tools;

pub use tools::why_not_read_only;

use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Server};

pub(super) fn check<'a>(server: &Server<'a>, artifact: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    if server.is_manifest || artifact.is_configured {
        return;
    }
    shared::check(artifact, hits);
    match artifact.kind {
        ArtifactKind::Server => shared::check_server(server, artifact, hits),
        ArtifactKind::Prompt => shared::check_prompt(artifact, hits),
        ArtifactKind::Tool => tools::check(server, artifact, hits),
        ArtifactKind::Resource | ArtifactKind::Template => resources::check(artifact, hits),
        _ => {}
    }
}
