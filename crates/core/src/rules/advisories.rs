//! LN: packages with a known advisory, matched by registry, name and version against OSV records.

use std::cmp::Ordering;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::registry::{MALICIOUS_PACKAGE, VULNERABLE_PACKAGE};
use crate::doc::{Document, Node, Problem};
use crate::finding::{AdvisoryCoverage, Hit, Severity};
use crate::model::{Artifact, Digest, Inventory, Package, Registry};
use crate::text::quoted;

static BUNDLED: LazyLock<Document> = LazyLock::new(|| {
    Document::parse("advisories.json", toolvet_rules::ADVISORIES.into()).expect("a test reads the bundled records")
});

pub struct Advisories<'d> {
    records: Vec<Node<'d>>,
    /// Files that hold something other than OSV records.
    pub problems: Vec<Problem>,
}

impl<'d> Advisories<'d> {
    /// The bundled records, and before them those of `added`: one to a file, or a list of them.
    pub fn with(added: &'d [Document]) -> Self {
        let roots = added.iter().chain([&*BUNDLED]).map(Document::root);
        let entries = roots.flat_map(|root| root.items().chain(Some(root).filter(|root| !root.is_list())));
        let is_record = |entry: &Node| entry.get("id").is_some() && entry.get("affected").is_none_or(Node::is_list);
        let (records, others): (Vec<_>, Vec<_>) = entries.partition(is_record);
        let problems = others
            .iter()
            .take(10)
            .map(|entry| entry.problem("this is not an OSV record: it needs an `id` and a list `affected`"));
        Self { records, problems: problems.collect() }
    }

    pub fn coverage(&self) -> AdvisoryCoverage {
        let dates = BUNDLED.root().items().filter_map(|record| record.get("modified")?.text().get(..10));
        AdvisoryCoverage { bundled_date: dates.max().unwrap_or_default(), count: self.records.len() }
    }

    pub fn check<'a>(&self, inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
        let mut launched = FxHashMap::<_, Vec<(&Artifact, &Package)>>::default();
        for server in &inventory.servers {
            for package in server.launches.iter().flat_map(|launch| &launch.packages) {
                launched
                    .entry((package.registry.name(), package.registry.canonical(&package.name)))
                    .or_default()
                    .push((&server.artifact, package));
            }
        }
        let (mut hits, mut reported) = (Vec::new(), rustc_hash::FxHashSet::default());
        for record in self.records.iter().filter(|record| !launched.is_empty() && record.get("withdrawn").is_none()) {
            for affected in record.all(&["affected"]).flat_map(Node::items) {
                let users = key(affected).and_then(|key| launched.get(&key)).into_iter().flatten();
                for (subject, package) in users.filter(|(_, package)| affects(affected, package)) {
                    // One flaw often has a CVE record and a GHSA record, each naming the other.
                    let names = record
                        .all(&["id", "aliases"])
                        .flat_map(Node::values)
                        .map(|name| (package.word.node, &package.name, name.text()));
                    if names.filter(|name| !reported.insert(*name)).count() == 0 {
                        hits.push(hit(*record, affected, subject, package));
                    }
                }
            }
        }
        hits
    }
}

fn key(affected: Node) -> Option<(&'static str, String)> {
    let package = affected.get("package")?;
    let ecosystem = package.get("ecosystem")?.text();
    let registry = Registry::ALL.into_iter().find(|registry| registry.name().eq_ignore_ascii_case(ecosystem))?;
    Some((registry.name(), registry.canonical(package.get("name")?.text())))
}

fn compare(registry: Registry, one: &str, other: &str) -> Option<Ordering> {
    let as_semver = |text: &str| semver::Version::parse(text.trim_start_matches('v')).ok();
    let as_pep440 = |text: &str| text.parse::<pep440_rs::Version>().ok();
    // Records also give npm versions such as `0` and `2025.7.01`, which only PEP 440 reads.
    let by_semver = as_semver(one)
        .zip(as_semver(other))
        .filter(|_| registry != Registry::PyPi)
        .map(|(one, other)| one.cmp_precedence(&other));
    by_semver.or_else(|| Some(as_pep440(one)?.cmp(&as_pep440(other)?)))
}

/// Each range's events as kind and version, in the order of their versions.
fn ranges(affected: Node<'_>, registry: Registry) -> impl Iterator<Item = Vec<(&str, &str)>> {
    let by_version = affected
        .all(&["ranges"])
        .flat_map(Node::items)
        .filter(|range| range.get("type").is_none_or(|kind| kind.text() != "GIT"));
    by_version.map(move |range| {
        let mut events = Vec::new();
        for (kind, version) in range.all(&["events"]).flat_map(Node::items).flat_map(Node::members) {
            // An insertion sort, since versions that cannot be read make this no total order.
            let later = events.iter().position(|(_, other): &(&str, &str)| {
                compare(registry, other, version.text()) == Some(Ordering::Greater)
            });
            events.insert(later.unwrap_or(events.len()), (kind.text(), version.text()));
        }
        events
    })
}

/// An unpinned package gets the latest release, which is affected if no release mends it.
fn affects(affected: Node, package: &Package) -> bool {
    let pinned = package.version.as_deref().filter(|_| package.is_pinned);
    let order =
        |bound: &str| pinned.map_or(Some(Ordering::Greater), |version| compare(package.registry, version, bound));
    let is_listed =
        affected.all(&["versions"]).flat_map(Node::items).any(|version| order(version.text()) == Some(Ordering::Equal));
    let is_inside = |events: Vec<(&str, &str)>| {
        events.into_iter().fold(false, |is_inside, (kind, bound)| match (kind, order(bound)) {
            ("introduced", reached) if bound == "0" || reached.is_some_and(Ordering::is_ge) => true,
            ("fixed" | "limit", Some(Ordering::Greater | Ordering::Equal))
            | ("last_affected", Some(Ordering::Greater)) => false,
            _ => is_inside,
        })
    };
    is_listed || ranges(affected, package.registry).any(is_inside)
}

fn hit<'a>(record: Node, affected: Node, subject: &'a Artifact<'a>, package: &Package<'a>) -> Hit<'a> {
    let id = record.get("id").map_or("", Node::text);
    let stated = [record, affected]
        .into_iter()
        .find_map(|holder| holder.get("database_specific")?.get("severity"))
        .map_or("", Node::text);
    let hit = if id.starts_with("MAL-") {
        Hit::on_word(&MALICIOUS_PACKAGE, subject, &package.word)
            .with_message(format!("{} is known malware: {id}", quoted(&package.name)))
    } else {
        let severity = if stated.eq_ignore_ascii_case("moderate") { Ok(Severity::Medium) } else { stated.parse() };
        let hit = Hit::on_word(&VULNERABLE_PACKAGE, subject, &package.word)
            .with_severity(severity.unwrap_or(VULNERABLE_PACKAGE.severity));
        hit.with_message(format!("{} has a known vulnerability: {id}", quoted(&package.name)))
    };
    let is_later = |bound: &str| {
        package.version.as_ref().and_then(|version| compare(package.registry, bound, version))
            == Some(Ordering::Greater)
    };
    let fix = ranges(affected, package.registry).flatten().find(|(kind, bound)| *kind == "fixed" && is_later(bound));
    let notes = record
        .get("summary")
        .map(|summary| summary.text().to_owned())
        .into_iter()
        .chain(fix.map(|(_, version)| format!("fixed in {version}")));
    notes.fold(hit, Hit::with_note).with_digest(Digest::of([id, &package.word.text]))
}
