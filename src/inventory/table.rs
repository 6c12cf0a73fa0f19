//! Merges reports: a row for each version of each server, with every place that uses it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::report::{ScanReport, Server};
use toolvet_core::doc::Problem;
use toolvet_core::model::Registry;
use toolvet_core::rules::registry::{MALICIOUS_PACKAGE, STALE_CATALOG, VULNERABLE_PACKAGE};
use toolvet_core::secret::{Context, Redactor, Safe};

const OFFERS: [&str; 4] = ["tool", "prompt", "resource", "resource_template"];

#[derive(Serialize)]
pub struct Table {
    /// `schemas/inventory.schema.json` describes the JSON; fields are only ever added.
    toolvet_inventory: u32,
    pub reports: usize,
    /// Vulnerable ones first, then those with a use that is not reviewed.
    pub servers: Vec<Row>,
    /// What could not be read, or was left out of a scan.
    pub gaps: Vec<String>,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub server: Identity,
    pub advisories: BTreeSet<Safe>,
    /// How many of its uses are.
    pub unreviewed: usize,
    pub uses: Vec<Use>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Identity {
    /// Such as `npm/notes`, an address, or `local/ID`.
    pub name: Safe,
    /// As it is written in the config, or as the server gives it. Empty if neither does.
    pub version: Safe,
    /// `None` for a server that is no package.
    pub pinned: Option<bool>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Use {
    pub label: Safe,
    pub file: Safe,
    pub id: Safe,
    pub client: Option<Safe>,
    pub review: Review,
    pub guarded: bool,
    pub disabled: bool,
    pub advisories: BTreeSet<Safe>,
    pub scanned_at: Safe,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Review {
    Reviewed,
    Changed,
    NotInBaseline,
    NoCatalog,
    NoBaseline,
}

impl Review {
    pub fn name(self) -> &'static str {
        ["reviewed", "changed", "not-in-baseline", "no-catalog", "no-baseline"][self as usize]
    }
}

impl Table {
    pub fn of(reports: &[ScanReport], unread: &[Problem]) -> Self {
        let mut rows = BTreeMap::<Identity, Vec<Use>>::new();
        for (identity, used) in reports.par_iter().flat_map_iter(uses).collect::<Vec<_>>() {
            rows.entry(identity).or_default().push(used);
        }
        let mut servers: Vec<Row> = rows.into_iter().map(|(server, uses)| Row::of(server, uses)).collect();
        servers.sort_by_key(|row| (row.advisories.is_empty(), row.unreviewed == 0));
        let gaps = unread.iter().cloned().chain(reports.iter().filter_map(ScanReport::gap));
        Self { toolvet_inventory: 1, reports: reports.len(), servers, gaps: gaps.map(|gap| gap.to_string()).collect() }
    }
}

impl ScanReport {
    pub fn gap(&self) -> Option<Problem> {
        let cause = match self.coverage.findings_omitted {
            _ if !self.coverage.complete => "its scan was incomplete, so servers may be missing",
            0 => return None,
            _ => "it leaves out some findings, so advisories may be missing",
        };
        Some(Problem::new(&self.file, cause))
    }
}

impl Row {
    fn of(server: Identity, mut uses: Vec<Use>) -> Self {
        uses.sort_unstable();
        let advisories = uses.iter().flat_map(|used| &used.advisories).cloned().collect();
        Self { server, advisories, unreviewed: uses.iter().filter(|it| it.review != Review::Reviewed).count(), uses }
    }

    /// As in `1.4.2`, `^1 (unpinned)` or `unpinned`.
    pub fn version(&self) -> String {
        match (self.server.version.as_str(), self.server.pinned) {
            ("", Some(false)) => "unpinned".into(),
            (version, Some(false)) => format!("{version} (unpinned)"),
            (version, _) => version.into(),
        }
    }
}

/// What a report says about the servers with one id.
#[derive(Default)]
struct Namesakes<'r> {
    files: Vec<&'r str>,
    /// Each with the file that it is about.
    advisories: Vec<(&'r str, &'r str)>,
    reviews: Vec<(&'r str, Review)>,
}

impl Namesakes<'_> {
    /// What is about a namesake's own config does not count. What is about a catalog counts for all.
    fn concerns(&self, file: &str, server: &Server) -> bool {
        file == server.file || !self.files.contains(&file)
    }
}

fn uses(report: &ScanReport) -> Vec<(Identity, Use)> {
    let mut by_id = FxHashMap::<&str, Namesakes>::default();
    report.servers.iter().for_each(|server| by_id.entry(&server.id).or_default().files.push(&server.file));
    for finding in report.findings.iter().filter(|finding| finding.subject_type.as_deref() == Some("server")) {
        let Some(about) = finding.server_id.as_deref().and_then(|id| by_id.get_mut(id)) else { continue };
        if finding.id == *MALICIOUS_PACKAGE.id || finding.id == *VULNERABLE_PACKAGE.id {
            about.advisories.push((&finding.file, finding.advisory()));
        } else if finding.id == *STALE_CATALOG.id {
            about.reviews.push((&finding.file, Review::Changed));
        }
    }
    for difference in report.drift.iter().filter(|difference| difference.change_type != "removed") {
        let review = match (difference.subject_type.as_str(), difference.change_type.as_str()) {
            ("server", "added") => Review::NotInBaseline,
            (kind, _) if kind == "server" || OFFERS.contains(&kind) => Review::Changed,
            _ => continue,
        };
        by_id
            .get_mut(difference.server_id.as_str())
            .into_iter()
            .for_each(|it| it.reviews.push((&difference.file, review)));
    }

    let (label, scanned_at) = (Safe::new(report.source()), Safe::new(&report.scanned_at));
    let used = |server: &Server| {
        let about = &by_id[server.id.as_str()];
        let drifted = about.reviews.iter().filter(|(file, _)| about.concerns(file, server)).map(|(_, it)| *it).max();
        let advisories = about.advisories.iter().filter(|(file, _)| about.concerns(file, server));
        Use {
            label: label.clone(),
            file: Safe::new(&server.file),
            id: Safe::new(&server.id),
            client: server.client.as_ref().map(Safe::new),
            review: match drifted {
                _ if report.baseline_summary.is_none() => Review::NoBaseline,
                Some(review) => review,
                None if server.has_catalog => Review::Reviewed,
                None => Review::NoCatalog,
            },
            guarded: server.guarded,
            disabled: server.disabled,
            advisories: advisories.map(|(_, id)| Safe::new(id)).collect(),
            scanned_at: scanned_at.clone(),
        }
    };
    report.servers.iter().map(|server| (identity(server), used(server))).collect()
}

/// Teams give one server many ids, so it goes by its address or its package where it has one.
fn identity(server: &Server) -> Identity {
    let setting = |text: &str| Safe::new(Redactor::default().mask(text, Context { label: None, is_setting: true }));
    let package = server.packages.iter().find(|package| !package.extra).map(|package| {
        let registry = Registry::ALL.into_iter().find(|registry| registry.name() == package.registry);
        let name = registry.map_or(package.name.clone(), |registry| registry.canonical(&package.name));
        (format!("{}/{name}", package.registry), package)
    });
    let (name, version, pinned) = match (package, server.urls.first()) {
        (Some((name, bridge)), Some(url)) => (format!("{url} via {name}"), &bridge.version, Some(bridge.pinned)),
        (Some((name, package)), None) => (name, &package.version, Some(package.pinned)),
        (None, Some(url)) => (url.clone(), &server.version, None),
        (None, None) => (format!("local/{}", server.id), &server.version, None),
    };
    Identity { name: setting(&name), version: setting(version.as_deref().unwrap_or_default()), pinned }
}
