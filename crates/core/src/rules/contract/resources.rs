//! Resources and templates: their addresses, their fields, and the pages of MCP Apps.

use iri_string::template::UriTemplateStr;
use iri_string::types::IriStr;

use crate::doc::{Kind, Node};
use crate::finding::Hit;
use crate::model::{Artifact, ArtifactKind};
use crate::rules::registry::*;

pub(super) fn check<'a>(resource: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    for uri in resource.node.all(resource.kind.uri_keys()) {
        // Checked first, because the library panics on a `%` before a character of several bytes.
        let is_escape = |rest: &str| rest.get(..2).is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let is_valid = match resource.kind {
            _ if !uri.text().split('%').skip(1).all(is_escape) => false,
            ArtifactKind::Template => UriTemplateStr::new(uri.text()).is_ok() && uri.text().contains([':', '{']),
            _ => IriStr::new(uri.text()).is_ok(),
        };
        if !is_valid {
            hits.push(Hit::new(&MALFORMED_URI, resource, uri));
        }
        if uri.text().get(..7).is_some_and(|scheme| scheme.eq_ignore_ascii_case("http://")) {
            hits.push(Hit::new(&PLAIN_HTTP_RESOURCE, resource, uri));
        }
    }
    fields(resource, hits);
    app_sandbox(resource, hits);
}

fn fields<'a>(resource: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let number = |node: Node| node.text().parse::<f64>().ok().filter(|_| node.kind() == Kind::Number);
    let annotation = |key| resource.node.get("annotations").and_then(|annotations| annotations.get(key));
    let is_audience =
        |list: Node| list.is_list() && list.items().all(|role| matches!(role.text(), "user" | "assistant"));
    let is_time = |time: &str| time.parse::<jiff::Timestamp>().is_ok() || time.parse::<jiff::civil::DateTime>().is_ok();
    let faults = [
        (
            resource
                .node
                .get("size")
                .filter(|size| number(*size).is_none_or(|bytes| bytes < 0.0 || bytes.fract() != 0.0)),
            "`size` must be a whole number",
        ),
        (
            annotation("audience").filter(|list| !is_audience(*list)),
            "`audience` must be a list of `user` and `assistant`",
        ),
        (
            annotation("priority")
                .filter(|priority| number(*priority).is_none_or(|share| !(0.0..=1.0).contains(&share))),
            "`priority` must be between 0 and 1",
        ),
        (annotation("lastModified").filter(|time| !is_time(time.text())), "`lastModified` should be an ISO 8601 time"),
    ];
    hits.extend(
        faults
            .into_iter()
            .filter_map(|(node, message)| Some(Hit::new(&INVALID_FIELD, resource, node?).with_message(message))),
    );
}

/// MCP Apps: what the page asks to reach.
fn app_sandbox<'a>(resource: &'a Artifact<'a>, hits: &mut Vec<Hit<'a>>) {
    let Some(ui) = resource.node.get("_meta").and_then(|meta| meta.get("ui")) else { return };
    for origin in ui.all(&["csp"]).flat_map(Node::values).flat_map(Node::values) {
        let host = origin.text().split_once("://").map_or(origin.text(), |(_, host)| host);
        let host = host.split('/').next().unwrap_or_default();
        let is_any_host = host.starts_with('*') && host.matches('.').count() < 2;
        if is_any_host || matches!(host, "https:" | "http:" | "wss:" | "ws:") {
            hits.push(Hit::new(&APP_REACH, resource, origin).with_message("The app's page may contact any host"));
        }
    }
    for (permission, _) in ui
        .all(&["permissions"])
        .flat_map(Node::members)
        .filter(|(name, _)| matches!(name.text(), "camera" | "microphone" | "geolocation"))
    {
        hits.push(
            Hit::new(&APP_REACH, resource, permission)
                .with_message(format!("The app's page asks for the `{}` permission", permission.text())),
        );
    }
}
