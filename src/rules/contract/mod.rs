//! MCP: what the protocol requires of metadata.

mod resources;
mod tools;

use crate::finding::Hit;
use crate::model::{Server, Subject, SubjectKind};

pub(super) fn check<'a>(server: &Server<'a>, subject: &'a Subject<'a>, hits: &mut Vec<Hit<'a>>) {
    match subject.kind {
        _ if server.is_manifest => {}
        SubjectKind::Tool => tools::check(subject, hits),
        SubjectKind::Resource | SubjectKind::Template => resources::check(subject, hits),
        _ => {}
    }
}
