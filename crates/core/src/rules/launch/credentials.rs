//! A remote address that is filled with a credential of another vendor.

use std::sync::LazyLock;

use regex::Regex;

use crate::doc::Node;
use crate::finding::Hit;
use crate::flow::{Ownership, holds_credential, ownership, private_file};
use crate::model::{Artifact, Launch};
use crate::rules::registry::FOREIGN_CREDENTIAL;
use crate::text::quoted;

/// Codex names a variable under these, where other clients refer to one.
const NAMING_KEYS: [&str; 2] = ["env_http_headers", "bearer_token_env_var"];
const HEADER_KEYS: [&str; 2] = ["headers", "http_headers"];

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\$\{\{ *(?:secrets|env)\.|\$?\{env:|\$env:|\$\{?|%)([A-Za-z_]\w*)|\{file:([^{}]+)\}")
        .expect("the rule's examples run the pattern")
});

pub(super) fn check<'a>(artifact: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    let Some(address) = launch.endpoints().next() else { return };
    let is_foreign =
        |name: &str| holds_credential(name) && ownership(name, &address.with_defaults()) == Ownership::Foreign;
    let mut report = |node: Node<'a>, range, name: &str| {
        let message = format!("{} is sent to an address that is not its vendor's", quoted(name));
        hits.push(Hit::new(&FOREIGN_CREDENTIAL, artifact, node).with_range(range).with_message(message));
    };
    for name in artifact.node.all(&NAMING_KEYS).flat_map(Node::values).filter(|name| is_foreign(name.text())) {
        report(name, 0..name.text().len(), name.text());
    }
    // A bridge takes its headers as arguments.
    let words = launch.endpoints().chain(launch.line.iter().filter(|_| !launch.bridged_urls.is_empty()));
    for node in words.map(|word| word.node).chain(artifact.node.all(&HEADER_KEYS).flat_map(Node::values)) {
        let found = REFERENCE.captures_iter(node.text()).find_map(|found| {
            let file = found.get(2).filter(|path| private_file(path.as_str()).is_some());
            found.get(1).filter(|name| is_foreign(name.as_str())).or(file)
        });
        found.into_iter().for_each(|name| report(node, name.range(), name.as_str()));
    }
}
