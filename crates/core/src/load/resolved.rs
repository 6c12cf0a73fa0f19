//! The packages that a catalog says were fetched to run its server.

use super::launch::is_exact_version;
use crate::doc::Node;
use crate::model::{Inventory, Launch, Package, Registry, Server, Word};

/// Makes it a launch, so that it meets the rules, advisories and lists that a config's package does.
///
/// A catalog that joined a config is left out: the config says what runs.
pub(super) fn add_packages(inventory: &mut Inventory) {
    inventory.servers.iter_mut().filter(|server| !server.artifact.is_configured).for_each(add_dependencies);
    for server in inventory.servers.iter_mut().filter(|server| !server.artifact.is_configured && !server.is_joined) {
        for own in server.artifact.node.all(&["resolved_package"]) {
            let companions = own.all(&["companions"]).flat_map(Node::items).filter_map(package);
            let packages = package(own).map(|own| Package { is_pinned: true, ..own }).into_iter().chain(companions);
            server.launches.push(Launch { packages: packages.collect(), ..Launch::default() });
        }
    }
}

/// A list that holds nothing but packages is no part of what the server says, so a change to it is not drift.
fn add_dependencies(server: &mut Server) {
    for list in server.artifact.node.all(&["resolved_package"]).flat_map(|own| own.all(&["dependencies"])) {
        let dependencies: Vec<Package> = list.items().filter_map(dependency).collect();
        if list.is_list() && dependencies.len() == list.count() {
            server.artifact.excluded.push(list);
        }
        server.dependencies.extend(dependencies);
    }
    server.artifact.excluded.sort_by_key(|node| node.order());
}

/// As in `npm/@acme/log@3.0.0`.
fn dependency(entry: Node<'_>) -> Option<Package<'_>> {
    let is_plain = |text: &&str| text.bytes().all(|b| b.is_ascii_graphic());
    let (registry, rest) = entry.as_str().filter(is_plain)?.split_once('/')?;
    let registry = [Registry::Npm, Registry::PyPi].into_iter().find(|known| known.name() == registry)?;
    let (name, version) = rest.rsplit_once('@')?;
    Some(Package {
        registry,
        name: name.into(),
        version: Some(version.into()),
        is_pinned: true,
        word: Word::whole(entry),
    })
}

fn package(entry: Node<'_>) -> Option<Package<'_>> {
    let (written, version) = (entry.get("name")?, entry.get("version").map(Node::text));
    let (registry, name) = match written.text().split_once('/')? {
        ("npm", name) => (Registry::Npm, name),
        ("pypi", name) => (Registry::PyPi, name),
        ("oci", name) => (Registry::Oci, name),
        _ => (Registry::Url, written.text()),
    };
    let is_exact = |version: &str| match registry {
        Registry::PyPi => version.starts_with(|c: char| c.is_ascii_digit()) && !version.contains(['*', ',']),
        _ => is_exact_version(version),
    };
    Some(Package {
        registry,
        name: name.into(),
        version: version.map(Into::into),
        is_pinned: version.is_some_and(is_exact),
        // A suppression of an advisory covers this text, and so lapses with the version.
        word: Word::whole(written).part(&format!("{}@{}", written.text(), version.unwrap_or_default())),
    })
}
