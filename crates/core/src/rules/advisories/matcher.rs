//! Finds the advisories of a package, and makes one finding of each flaw.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::affected::Exposure;
use super::export::{self, AdvisoryExport};
use super::record::{self, Advisory, PackageKey};
use super::requirement::{Requirement, RequirementKind};
use crate::doc::{Document, Problem};
use crate::finding::{AdvisoryCoverage, Hit, Rule, Severity};
use crate::model::{Artifact, Digest, Inventory, Registry, Word};
use crate::rules::registry::{MALICIOUS_PACKAGE, VULNERABLE_PACKAGE};
use crate::text::quoted;

struct Bundled {
    export: AdvisoryExport,
    /// The day of the latest change to any record.
    date: String,
}

static BUNDLED: LazyLock<Bundled> = LazyLock::new(|| {
    let document =
        Document::parse("advisories.json", toolvet_rules::ADVISORIES.into()).expect("a test reads the bundled records");
    let dates = document.root().items().filter_map(|record| record.get("modified")?.text().get(..10));
    let export = AdvisoryExport::of(&document, |entry| record::read(entry, |_| true));
    Bundled { export, date: dates.max().unwrap_or_default().into() }
});

pub struct Advisories<'e> {
    by_package: FxHashMap<&'e PackageKey, Vec<&'e Advisory>>,
    count: usize,
    /// Places in the exports that hold something other than an OSV record.
    pub problems: Vec<Problem>,
}

/// One flaw of one package, however many records describe it.
pub struct AdvisoryMatch {
    /// Of the worst record.
    pub id: String,
    pub rule: &'static Arc<Rule>,
    pub severity: Severity,
    pub message: String,
    pub notes: Vec<String>,
    /// Of the first record, so that a suppression outlasts a new alias or a new rating.
    fingerprint_id: String,
}

/// An advisory that applies to the requirement.
struct Candidate<'e> {
    advisory: &'e Advisory,
    exposure: Exposure,
    fix: Option<&'e str>,
}

impl<'e> Advisories<'e> {
    /// The bundled records, and before them those of `added`.
    pub fn with(added: &'e [AdvisoryExport]) -> Self {
        let mut all = Self { by_package: FxHashMap::default(), count: 0, problems: Vec::new() };
        for export in added.iter().chain([&BUNDLED.export]) {
            all.count += export.count;
            all.problems.extend_from_slice(&export.problems);
            for advisory in &export.advisories {
                all.by_package.entry(&advisory.package).or_default().push(advisory);
            }
        }
        all
    }

    pub fn coverage(&self) -> AdvisoryCoverage {
        AdvisoryCoverage { bundled_date: &BUNDLED.date, count: self.count }
    }

    pub fn check<'a>(&self, inventory: &'a Inventory<'a>) -> Vec<Hit<'a>> {
        let mut hits = Vec::new();
        for (server, package, is_dependency) in export::packages(inventory) {
            let requirement = Requirement::new(package.registry, package.version.as_deref(), package.is_pinned);
            for mut found in self.matches(package.registry, &package.name, &requirement) {
                if is_dependency {
                    found.message.insert_str(0, "The dependency ");
                }
                hits.push(found.into_hit(server, &package.word));
            }
        }
        hits
    }

    /// For one exact version. An export has the package only if it was wanted when that was read.
    pub fn find(&self, registry: Registry, name: &str, version: &str) -> Vec<AdvisoryMatch> {
        self.matches(registry, name, &Requirement::new(registry, Some(version), true))
    }

    fn matches(&self, registry: Registry, name: &str, requirement: &Requirement) -> Vec<AdvisoryMatch> {
        let keys = record::keys_of(registry, name);
        let advisories = || keys.iter().filter_map(|key| self.by_package.get(&key)).flatten();
        // The bundled copy of a record has a range where only some releases of a genuine package were malware.
        let with_ranges: FxHashSet<&str> =
            advisories().filter(|it| it.versions.has_ranges).map(|it| it.record.id.as_str()).collect();
        let candidates =
            advisories().filter_map(|it| Candidate::new(it, requirement, with_ranges.contains(it.record.id.as_str())));
        by_flaw(candidates.collect()).iter().filter_map(|flaw| worst_of(flaw, name, requirement)).collect()
    }
}

impl<'e> Candidate<'e> {
    fn new(advisory: &'e Advisory, requirement: &Requirement, has_ranges: bool) -> Option<Self> {
        let (exposure, fix) = advisory.versions.exposure(requirement)?;
        // A range that ends says that the malware was in some releases only. A list of versions does not.
        let exposure = match exposure {
            Exposure::NoKnownFix if advisory.record.is_malware() && has_ranges => Exposure::AllowsFix,
            other => other,
        };
        let gets_the_fix = exposure == Exposure::AllowsFix && requirement.kind == RequirementKind::Latest;
        (!gets_the_fix).then_some(Self { advisory, exposure, fix })
    }

    /// Whether what starts must be taken to be affected.
    fn is_affected(&self) -> bool {
        match self.exposure {
            Exposure::Affected => true,
            Exposure::AllowsFix => false,
            Exposure::NoKnownFix | Exposure::Unstated => self.advisory.record.is_malware(),
        }
    }

    fn rule(&self) -> &'static Arc<Rule> {
        if self.advisory.record.is_malware() { &MALICIOUS_PACKAGE } else { &VULNERABLE_PACKAGE }
    }

    /// `of_aliases` stands in where the record states none.
    fn severity(&self, of_aliases: Option<Severity>) -> Severity {
        let stated = self.advisory.severity.or(of_aliases).filter(|_| !self.advisory.record.is_malware());
        let full = stated.unwrap_or(self.rule().severity);
        if self.is_affected() { full } else { full.min(Severity::Medium) }
    }

    fn message(&self, name: &str) -> String {
        let claim = match (self.advisory.record.is_malware(), self.is_affected()) {
            (true, true) => "is known malware",
            (true, false) => "could resolve to a version that is known malware",
            (false, true) => "has a known vulnerability",
            (false, false) => "could resolve to a version with a known vulnerability",
        };
        format!("{} {claim}: {}", quoted(name), self.advisory.record.id)
    }

    /// Why the record is taken to apply, where a pinned version does not make that plain.
    fn reason(&self, requirement: &Requirement) -> Option<String> {
        let written = quoted(requirement.text);
        Some(match (self.exposure, requirement.kind) {
            (Exposure::Affected, RequirementKind::Range) => {
                format!("the range {written} allows affected versions, and no newer one that is known to be fixed")
            }
            (Exposure::Affected, _) => return None,
            (Exposure::AllowsFix, RequirementKind::Unknown) => {
                format!("toolvet cannot tell which version {written} is")
            }
            (Exposure::AllowsFix, _) => {
                format!("the range {written} also allows newer versions, but a cached copy may be an affected one")
            }
            (Exposure::NoKnownFix, _) => "the version is not pinned, and the record names no unaffected release".into(),
            (Exposure::Unstated, _) => "the record does not say which versions are affected".into(),
        })
    }
}

/// Groups the records that are linked by their ids and aliases, directly or through another record.
fn by_flaw(candidates: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    // Each candidate points to an earlier one of its group, and the first to itself.
    fn first_of(links: &mut [usize], mut index: usize) -> usize {
        while links[index] != index {
            links[index] = links[links[index]];
            index = links[index];
        }
        index
    }

    let (mut links, mut named) = (Vec::from_iter(0..candidates.len()), FxHashMap::<&str, usize>::default());
    for (index, record) in candidates.iter().map(|candidate| &candidate.advisory.record).enumerate() {
        for name in record.aliases.iter().chain([&record.id]) {
            let [one, other] = [index, *named.entry(name).or_insert(index)].map(|it| first_of(&mut links, it));
            links[one.max(other)] = one.min(other);
        }
    }
    let mut flaws: Vec<Vec<Candidate>> = links.iter().map(|_| Vec::new()).collect();
    for (index, candidate) in candidates.into_iter().enumerate() {
        flaws[first_of(&mut links, index)].push(candidate);
    }
    flaws.retain(|flaw| !flaw.is_empty());
    flaws
}

fn worst_of(flaw: &[Candidate], name: &str, requirement: &Requirement) -> Option<AdvisoryMatch> {
    let stated = flaw.iter().filter_map(|candidate| candidate.advisory.severity).max();
    let worst = flaw.iter().min_by_key(|it| {
        Reverse((it.severity(stated), it.is_affected(), it.advisory.record.is_malware(), it.advisory.severity))
    })?;
    let first = flaw.iter().find(|candidate| candidate.rule().is(worst.rule()))?;
    let widened = "a version in the record cannot be read, so its range was widened";
    let notes = [
        worst.advisory.record.summary.clone(),
        worst.reason(requirement),
        worst.advisory.versions.is_widened.then(|| widened.into()),
        worst.fix.map(|version| format!("fixed in {version}")),
    ];
    Some(AdvisoryMatch {
        id: worst.advisory.record.id.clone(),
        rule: worst.rule(),
        severity: worst.severity(stated),
        message: worst.message(name),
        notes: notes.into_iter().flatten().collect(),
        fingerprint_id: first.advisory.record.id.clone(),
    })
}

impl AdvisoryMatch {
    /// `word` names the package and its version, so a suppression lapses when either changes.
    pub fn into_hit<'a>(self, artifact: &'a Artifact<'a>, word: &Word<'a>) -> Hit<'a> {
        let hit = Hit::on_word(self.rule, artifact, word).with_severity(self.severity).with_message(self.message);
        let digest = Digest::of([self.fingerprint_id.as_str(), &word.text]);
        let hit = Hit { advisory_id: Some(self.id), ..hit };
        self.notes.into_iter().fold(hit, Hit::with_note).with_digest(digest)
    }
}
