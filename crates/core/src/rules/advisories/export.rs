//! An OSV export, cut down while it is read to the records of the packages that a scan has.

use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashSet;

use super::record::{self, Advisory, PackageKey};
use crate::doc::{Document, Node, Problem};
use crate::model::{Artifact, Inventory, Package, Registry};

/// A folder of other JSON files should not bury the report under its messages.
const MAX_PROBLEMS: usize = 10;
/// For what is kept of one export, by an estimate that errs on the high side.
const MAX_KEPT_BYTES: usize = 512 << 20;
/// What one value of a record, such as a listed version, takes once it is parsed.
const BYTES_PER_VALUE: usize = 200;

/// Every package that advisories are matched against, with its server, and whether it is only a dependency.
pub(super) fn packages<'a>(
    inventory: &'a Inventory<'a>,
) -> impl Iterator<Item = (&'a Artifact<'a>, &'a Package<'a>, bool)> {
    let of_settings = inventory.settings.iter().flat_map(|setting| {
        setting.launches.iter().flat_map(|launch| &launch.packages).map(|package| (&setting.artifact, package, false))
    });
    let of_servers = inventory.servers.iter().flat_map(|server| {
        let launched = server.launches.iter().flat_map(|launch| &launch.packages);
        let dependencies = server.dependencies.iter().map(|package| (&server.artifact, package, true));
        launched.map(|package| (&server.artifact, package, false)).chain(dependencies)
    });
    of_servers.chain(of_settings)
}

pub struct WantedPackages(FxHashSet<PackageKey>);

impl WantedPackages {
    pub fn of<'a>(inventory: &'a Inventory<'a>) -> Self {
        packages(inventory).map(|(_, package, _)| (package.registry, package.name.as_str())).collect()
    }
}

impl<'n> FromIterator<(Registry, &'n str)> for WantedPackages {
    fn from_iter<I: IntoIterator<Item = (Registry, &'n str)>>(packages: I) -> Self {
        Self(packages.into_iter().flat_map(|(registry, name)| record::keys_of(registry, name)).collect())
    }
}

#[derive(Default)]
pub struct AdvisoryExport {
    pub(super) advisories: Vec<Advisory>,
    /// How many records were read, kept or not.
    pub count: usize,
    /// Places that hold something other than an OSV record.
    pub(super) problems: Vec<Problem>,
}

impl AdvisoryExport {
    /// A document holds one record or a list of them.
    pub(super) fn of(document: &Document, mut read: impl FnMut(Node) -> Vec<Advisory>) -> Self {
        let (root, mut export) = (document.root(), Self::default());
        for entry in root.items().chain(Some(root).filter(|root| !root.is_list())) {
            if record::is_record(entry) {
                export.count += 1;
                export.advisories.extend(read(entry));
            } else if export.problems.len() < MAX_PROBLEMS {
                export
                    .problems
                    .push(entry.problem("this is not an OSV record: it needs an `id` and a list `affected`"));
            }
        }
        export
    }

    pub fn append(&mut self, mut other: Self) {
        self.advisories.append(&mut other.advisories);
        self.count += other.count;
        self.problems.append(&mut other.problems);
        self.problems.truncate(MAX_PROBLEMS);
    }

    /// The first of several aliased records gives a finding its fingerprint, which must not depend on an archive's order.
    pub fn sort_by_id(&mut self) {
        self.advisories.sort_by(|one, other| one.record.id.cmp(&other.record.id));
    }
}

/// Reads the files of one export, from any number of threads.
pub struct ExportReader<'w> {
    name: &'w str,
    wanted: &'w WantedPackages,
    kept_bytes: AtomicUsize,
}

impl<'w> ExportReader<'w> {
    pub fn new(name: &'w str, wanted: &'w WantedPackages) -> Self {
        Self { name, wanted, kept_bytes: AtomicUsize::new(0) }
    }

    pub fn read(&self, document: &Document) -> Result<AdvisoryExport, Problem> {
        let is_full = || self.kept_bytes.load(Ordering::Relaxed) > MAX_KEPT_BYTES;
        let export = AdvisoryExport::of(document, |entry| {
            // A record is charged for before it is copied, so that a huge one never is.
            let charge = std::cell::LazyCell::new(|| {
                self.kept_bytes.fetch_add(entry.span().len() + entry.size() * BYTES_PER_VALUE, Ordering::Relaxed);
                !is_full()
            });
            record::read(entry, |package| self.wanted.0.contains(package) && *charge)
        });
        if is_full() {
            let limit = MAX_KEPT_BYTES >> 20;
            return Err(Problem::new(self.name, format!("the records of the scanned packages take over {limit} MiB")));
        }
        Ok(export)
    }
}
