//! Looks up each configured server for a policy that requires grades, which itself reads no file.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::claim::Claim;
use super::gate::{Denial, Reason, Terms};
use super::index::Index;
use super::keys::Signers;
use super::reference::{Identity, Package, Query};
use super::store::Store;
use super::surface::Surface;
use toolvet_core::doc::{Node, Problem};
use toolvet_core::finding::Grade;
use toolvet_core::load::{self, ParsedFile};
use toolvet_core::model::endpoint::Endpoint;
use toolvet_core::model::{Inventory, Launch, Registry, Server};
use toolvet_core::policy::{Policy, Standing};
use toolvet_core::secret::{Safe, redacted};

struct GradeLookup {
    index: Index,
    signers: Signers,
    terms: Terms,
    now: Timestamp,
}

/// `folder` is the policy's own, which its paths start from.
pub fn with_grades<'d>(
    mut policy: Policy<'d>,
    folder: &Path,
    files: &'d [ParsedFile],
    now: Timestamp,
) -> Result<Policy<'d>, Vec<Problem>> {
    let Some(required) = &policy.trust else { return Ok(policy) };
    let path = |written: &Node| folder.join(written.text());
    let lookup = GradeLookup {
        index: Index::open(Store::Folder(path(&required.index))).map_err(|problem| vec![problem])?,
        signers: Signers::read(&required.signers.iter().map(path).collect::<Vec<PathBuf>>())
            .map_err(|problem| vec![problem])?,
        terms: Terms {
            // The policy compares the grade, since its minimum may differ from server to server.
            min_grade: Grade::F,
            methodologies: required.methodologies.clone(),
            allows_unexercised: required.allows_unexercised,
            requires_egress_verified: required.requires_egress_verified,
        },
        now,
    };
    let inventory = load::load(files).inventory;
    for server in &inventory.servers {
        if policy.min_grade(server).is_some() {
            let standing = match lookup.grade(server, &inventory) {
                Ok(grade) => Standing::Graded(grade),
                Err(Denial::Refused(refusal)) => Standing::Ungraded { reason: refusal.to_string() },
                Err(Denial::Unreadable(problems)) => return Err(problems),
            };
            policy.grades.insert(server.artifact.node, standing);
        }
    }
    Ok(policy)
}

impl GradeLookup {
    /// The worst of its ways to start, since clients differ on which they take.
    fn grade<'d>(&self, server: &Server<'d>, inventory: &Inventory<'d>) -> Result<Grade, Denial> {
        let mut worst = None;
        for launch in server.launches.iter().filter(|launch| launch.starts_the_server()) {
            let claim = self.claim(launch)?;
            self.terms.admit(&claim, self.now)?;
            inventory.parts(server).filter_map(Surface::of).try_for_each(|saved| claim.is_unchanged(&saved))?;
            worst = worst.max(Some(claim.grade));
        }
        worst.ok_or_else(|| Reason::NoAttestation.with("the entry has neither a command nor a URL").into())
    }

    fn claim(&self, launch: &Launch) -> Result<Claim, Denial> {
        let words: Vec<String> = launch.line.iter().map(|word| word.text.clone()).collect();
        let reference = match &launch.urls[..] {
            [] if words.first().is_some_and(|command| Endpoint::parse(command, true).is_ok()) => {
                return Err(Reason::NoAttestation.with("the command is spelt like a URL").into());
            }
            [] => Safe::new(redacted(&words)).to_string(),
            [url] if words.is_empty() => Query::new(&url.with_defaults()).name,
            _ => return Err(Reason::NoAttestation.with("the entry gives more than one way to reach it").into()),
        };
        let packages = || launch.packages.iter().filter(|one| matches!(one.registry, Registry::Npm | Registry::PyPi));
        if packages().any(|package| !package.is_pinned) {
            return Err(Reason::NoAttestation.with("a grade is of one version, and the package is not pinned").into());
        }
        let identity = |package| Identity {
            reference: reference.clone(),
            launch_digest: launch.digests().map(|[digest, _]| digest.to_string()),
            package,
        };
        // Of several packages, an audit is filed under the one whose program runs.
        for package in packages() {
            let identity = identity(Some(Package {
                name: format!("{}/{}", package.registry.name(), package.name),
                version: package.version.as_deref().unwrap_or_default().trim_start_matches('v').into(),
                integrity: String::new(),
            }));
            // A bridge's argument is the real server.
            let is_plain = identity.is_plain_package() && launch.is_one_plain_step() && launch.bridged_urls.is_empty();
            let applies = |claim: &Claim| {
                (is_plain && claim.identity.is_plain_package()) || claim.identity.is_started_like(&identity)
            };
            if let Some(claim) = self.index.look_up_among(&identity.query(), &self.signers, applies)?.latest {
                return Ok(claim);
            }
        }
        let line = identity(None);
        let applies = |claim: &Claim| claim.identity.is_started_like(&line);
        Ok(self.index.look_up_among(&line.query(), &self.signers, applies)?.into_claim(&line)?)
    }
}
