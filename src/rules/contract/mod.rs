//! MCP: what the protocol requires of metadata.

mod headers;
mod resources;
mod schema;
mod shared;
mod tools;

use crate::finding::Hit;
use crate::model::{Server, Subject, SubjectKind};

pub(super) fn check<'a>(server: &Server<'a>, subject: &'a Subject<'a>, hits: &mut Vec<Hit<'a>>) {
    if server.is_manifest || subject.is_configured {
        return;
    }
    shared::check(subject, hits);
    match subject.kind {
        SubjectKind::Server => shared::check_server(server, subject, hits),
        SubjectKind::Prompt => shared::check_prompt(subject, hits),
        SubjectKind::Tool => tools::check(server, subject, hits),
        SubjectKind::Resource | SubjectKind::Template => resources::check(subject, hits),
        _ => {}
    }
}
