//! Packages that can change under a config, and names that pass for popular ones.

use crate::finding::{Hit, Severity};
use crate::model::{Artifact, Launch, Package, Registry};
use crate::rules::registry::{LOOK_ALIKE_PACKAGE, UNPINNED_PACKAGE};
use crate::text::{quoted, skeleton};

pub(super) fn check<'a>(server: &'a Artifact<'a>, launch: &Launch<'a>, hits: &mut Vec<Hit<'a>>) {
    for package in &launch.packages {
        if !package.is_pinned {
            let example = match package.registry {
                Registry::Npm | Registry::NuGet | Registry::Jsr => "NAME@1.2.3",
                Registry::Go => "MODULE@v1.2.3",
                Registry::PyPi => "NAME==1.2.3",
                Registry::Oci => "IMAGE@sha256:…",
                Registry::Url => "the full hash of a commit",
            };
            let message = format!("{} is not pinned to one release", quoted(&package.name));
            hits.push(
                Hit::on_word(&UNPINNED_PACKAGE, server, &package.word)
                    .with_message(message)
                    .with_note(format!("a pin is written as {example}")),
            );
        }
        if let Some((severity, registry, genuine)) = imitated(package) {
            let message = format!(
                "{} on {} looks like `{genuine}` on {registry}",
                quoted(&package.name),
                package.registry.name()
            );
            hits.push(
                Hit::on_word(&LOOK_ALIKE_PACKAGE, server, &package.word).with_severity(severity).with_message(message),
            );
        }
    }
}

fn imitated(package: &Package) -> Option<(Severity, &'static str, &'static str)> {
    let (registry, name) = (package.registry.name(), package.registry.canonical(&package.name));
    let popular = || {
        toolvet_rules::POPULAR_PACKAGES
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| line.split_once(' '))
    };
    let scope =
        |name: &'_ str| name.split_once('/').filter(|_| name.starts_with('@')).map(|(scope, _)| scope.to_owned());
    // Only its owner can publish under a scope.
    let is_genuine = popular().any(|known| {
        known.0 == registry && (known.1 == name || (scope(&name).is_some() && scope(known.1) == scope(&name)))
    });
    if is_genuine || !matches!(package.registry, Registry::Npm | Registry::PyPi) || name.len() > 214 {
        return None;
    }
    let likeness = |(known_registry, known): (&'static str, &'static str)| {
        let is_same_registry = known_registry == registry;
        let imitates_scope = scope(&name).zip(scope(known)).is_some_and(|(one, other)| is_misspelling(&one, &other));
        let severity = if is_same_registry && (imitates_scope || is_misspelling(&name, known)) {
            Severity::High
        } else if name == known || (is_same_registry && skeleton(&name) == skeleton(known)) {
            Severity::Medium
        } else {
            return None;
        };
        Some((severity, known_registry, known))
    };
    popular()
        .filter_map(likeness)
        .max_by_key(|(severity, _, known)| (*severity, std::cmp::Reverse(strsim::levenshtein(&name, known))))
}

/// One slip of the hand or the eye. In a short name one letter makes another word.
fn is_misspelling(name: &str, known: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_', '.', '@', '/'], "");
    let is_disguised = skeleton(name) == skeleton(known) && letters(name) != letters(known);
    is_disguised || (known.len() >= 10 && strsim::damerau_levenshtein(name, known) == 1)
}
