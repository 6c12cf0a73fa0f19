//! Pins a package or an image to the release that its saved catalog was taken from.

use super::catalogs;
use crate::doc::Node;
use crate::finding::{Hit, ProposedFix, Replacement};
use crate::model::{Inventory, Package, Registry, Server};

pub(super) fn pin<'a>(hit: &Hit<'a>, server: &'a Server<'a>, inventory: &'a Inventory<'a>) -> Option<ProposedFix<'a>> {
    let mut packages = server.launches.iter().flat_map(|launch| &launch.packages);
    let package = packages.find(|it| it.word.node == hit.node && hit.range == Some(it.word.range()))?;
    let mut resolved =
        catalogs::fresh(server, inventory).into_iter().filter_map(|it| it.advertised(&["resolved_package"]));
    let release = resolved.find_map(|resolved| release_of(package, resolved))?;
    let text = match package.registry {
        Registry::Oci => format!("{}@{release}", Some(&package.word.text).filter(|it| !it.contains(['@', '$']))?),
        Registry::PyPi if !package.word.text.contains('@') => format!("{}=={release}", without_version(package)?),
        _ => format!("{}@{release}", without_version(package)?),
    };
    ProposedFix::replacing("Pin it to the release in its catalog", true, vec![in_place_of(package, text)?])
}

/// A catalog is as untrusted as a config, so only what reads as a version or a digest is taken from it.
fn release_of<'d>(package: &Package, resolved: Node<'d>) -> Option<&'d str> {
    let (registry, name) = resolved.get("name")?.text().split_once('/')?;
    let is_same = registry == package.registry.name()
        && package.registry.canonical(name) == package.registry.canonical(&package.name);
    let is_release = |text: &&str| match package.registry {
        Registry::Oci => text.strip_prefix("sha256:").is_some_and(|hex| hex.parse::<crate::model::Digest>().is_ok()),
        Registry::Npm => semver::Version::parse(text).is_ok(),
        Registry::PyPi => {
            text.starts_with(|c: char| c.is_ascii_digit())
                && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".+".contains(&byte))
        }
        _ => false,
    };
    ["version", "integrity"]
        .iter()
        .filter_map(|key| resolved.get(key))
        .map(Node::text)
        .find(is_release)
        .filter(|_| is_same)
}

/// The name as it is written, with any extras. `None` for an alias, a marker or a variable.
fn without_version<'p>(package: &'p Package) -> Option<&'p str> {
    let written = package.word.text.as_str();
    let name = written.strip_suffix(package.version.as_deref().unwrap_or_default())?.trim_end_matches(['@', '=', ' ']);
    let extras = name.strip_prefix(&package.name)?;
    (!written.contains('$') && (extras.is_empty() || extras.ends_with(']'))).then_some(name)
}

fn in_place_of<'d>(package: &Package<'d>, text: String) -> Option<Replacement<'d>> {
    let word = &package.word;
    (word.node.text().matches(&word.text).count() == 1).then(|| Replacement {
        node: word.node,
        part: word.range(),
        text,
    })
}

/// Undoes a pin. `tag` is what follows the name then, as in `latest`.
pub fn unpinned<'d>(package: &Package<'d>, tag: Option<&str>) -> Option<Replacement<'d>> {
    let text = match (package.registry, tag) {
        _ if !package.is_pinned => return None,
        (Registry::Oci, None) => package.word.text.split_once('@')?.0.into(),
        (Registry::Oci, Some(tag)) => format!("{}:{tag}", package.name),
        (_, None) => without_version(package)?.into(),
        (_, Some(tag)) => format!("{}@{tag}", without_version(package)?),
    };
    in_place_of(package, text)
}
