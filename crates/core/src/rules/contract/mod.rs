//! MCP: what the protocol requires of metadata.

mod headers;
mod resources;
mod schema;
mod shared;
mod tools;

pub use tools::why_not_read_only;

use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind, Server};

pub(super) fn check<'a>(server: &Server<'a>, subject: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    if server.is_manifest || subject.is_configured {
        return;
    }
    shared::check(subject, hits);
    match subject.kind {
        ArtifactKind::Server => shared::check_server(server, subject, hits),
        ArtifactKind::Prompt => shared::check_prompt(subject, hits),
        ArtifactKind::Tool => tools::check(server, subject, hits),
        ArtifactKind::Resource | ArtifactKind::Template => resources::check(subject, hits),
        _ => {}
    }
}
