//! What one OSV record says of each package that it names.

use std::sync::Arc;

use super::affected::AffectedVersions;
use super::severity;
use crate::doc::{Kind, Node};
use crate::finding::Severity;
use crate::model::Registry;

/// A registry's name, and a package's canonical name in it.
pub(super) type PackageKey = (&'static str, String);

/// What holds for every package of a record.
pub(super) struct Record {
    pub id: String,
    pub aliases: Vec<String>,
    pub summary: Option<String>,
}

/// One record, for one package.
pub(super) struct Advisory {
    pub record: Arc<Record>,
    pub package: PackageKey,
    pub severity: Option<Severity>,
    pub versions: AffectedVersions,
}

impl Record {
    pub fn is_malware(&self) -> bool {
        self.id.starts_with("MAL-")
    }
}

pub(super) fn is_record(node: Node) -> bool {
    node.get("id").is_some() && node.get("affected").is_none_or(|list| list.is_list() || list.kind() == Kind::Null)
}

/// Nothing is copied from a record that is withdrawn or names no wanted package.
pub(super) fn read(node: Node, is_wanted: impl Fn(&PackageKey) -> bool) -> Vec<Advisory> {
    let entries = node.all(&["affected"]).flat_map(Node::items);
    let mut entries: Vec<_> =
        entries.filter_map(|entry| Some((package_of(entry).filter(|(_, key)| is_wanted(key))?, entry))).collect();
    if entries.is_empty() || node.get("withdrawn").and_then(Node::as_str).is_some_and(|time| !time.is_empty()) {
        return Vec::new();
    }
    let record = Arc::new(Record {
        id: node.get("id").map_or("", Node::text).into(),
        aliases: node.all(&["aliases"]).flat_map(Node::items).map(|alias| alias.text().into()).collect(),
        summary: node.get("summary").and_then(Node::as_str).filter(|text| !text.is_empty()).map(Into::into),
    });
    let overall = severity::stated_in(node);
    // GitHub writes an entry for each release branch of a package.
    entries.sort_by(|((_, one), _), ((_, other), _)| one.cmp(other));
    let advisory = |entries: &[((Registry, PackageKey), Node)]| {
        let mut versions = AffectedVersions::default();
        entries.iter().for_each(|((registry, _), entry)| versions.add(*registry, *entry));
        let severity = entries.iter().filter_map(|(_, entry)| severity::stated_in(*entry)).chain(overall).max();
        Advisory { record: Arc::clone(&record), package: entries[0].0.1.clone(), severity, versions }
    };
    entries.chunk_by(|(one, _), (other, _)| one == other).map(advisory).collect()
}

fn package_of(entry: Node) -> Option<(Registry, PackageKey)> {
    let package = entry.get("package")?;
    let ecosystem = package.get("ecosystem")?.text();
    let registry = Registry::ALL.into_iter().find(|registry| registry.name().eq_ignore_ascii_case(ecosystem))?;
    Some((registry, (registry.name(), registry.canonical(package.get("name")?.text()))))
}

/// The names under which a record may list a package. Go's records name the module that holds it.
pub(super) fn keys_of(registry: Registry, name: &str) -> Vec<PackageKey> {
    const MAX_DEPTH: usize = 16;
    let name = registry.canonical(name);
    let is_major_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let (mut keys, mut rest) = (vec![(registry.name(), name.clone())], name.as_str());
    while registry == Registry::Go
        && keys.len() < MAX_DEPTH
        && let Some((module, _)) = rest.rsplit_once('/').filter(|(_, last)| !is_major_version(last))
    {
        keys.push((registry.name(), module.into()));
        rest = module;
    }
    keys
}
