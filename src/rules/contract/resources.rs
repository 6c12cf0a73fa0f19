//! The addresses of resources and templates.

use iri_string::template::UriTemplateStr;
use iri_string::types::IriStr;

use crate::finding::Hit;
use crate::model::{Subject, SubjectKind};
use crate::rules::registry::*;

pub(super) fn check<'a>(resource: &'a Subject<'a>, hits: &mut Vec<Hit<'a>>) {
    for uri in resource.node.all(resource.kind.uri_keys()) {
        let is_valid = match resource.kind {
            SubjectKind::Template => UriTemplateStr::new(uri.text()).is_ok() && uri.text().contains([':', '{']),
            _ => IriStr::new(uri.text()).is_ok(),
        };
        if !is_valid {
            hits.push(Hit::new(&MALFORMED_URI, resource, uri));
        }
        if uri.text().get(..7).is_some_and(|scheme| scheme.eq_ignore_ascii_case("http://")) {
            hits.push(Hit::new(&PLAIN_HTTP_RESOURCE, resource, uri));
        }
    }
}
