//! `trust verify`.

use std::path::PathBuf;

use anstyle::AnsiColor;
use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Args};
use serde_json::json;

use super::common::{AdvisoryFlags, SCHEMA_VERSION};
use super::onchain::Onchain;
use super::web;
use crate::cli::gate::{Gate, now};
use crate::cli::live::{Connection, Plan, Remote, ServerFailure, Servers};
use crate::cli::output::{self, NOTE};
use crate::cli::values::Format;
use crate::cli::{Failure, Outcome, Verdict};
use crate::trust::{Claim, Denial, Index, Refusal, Signers, Surface, Terms};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Grade;
use toolvet_core::secret::Safe;
use toolvet_live::inspect::Catalog;
use toolvet_live::target::Kind;

#[derive(Args)]
#[command(
    mut_arg("server_id", |flag| flag.help("The server in a catalog that has several")),
    mut_arg("all", |flag| flag.hide(true)),
    group = ArgGroup::new("proof").args(["attestation", "index", "eas_uid"]).required(true).multiple(true),
    group = ArgGroup::new("target").args(["names", "command", "config", "url", "fixtures"]).required(true),
    after_help = "\
Examples:
  toolvet trust verify --attestation notes.json --key team.key.pub npm/notes@1.4.0
  toolvet trust verify --index grades --key team.key.pub --config .mcp.json --server notes
  toolvet trust verify --attestation notes.json --key team.key.pub --fixtures catalog.json

Exit codes: 0 allowed, 1 refused, 2 could not do the job."
)]
pub struct Verify {
    /// The signed grade [default: the latest in --index]
    #[arg(long, value_name = "FILE", requires = "key")]
    attestation: Option<PathBuf>,

    /// The public key of a trusted signer; repeatable
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,

    /// An index, as a folder or an HTTPS address. Without one, no revocation is seen
    #[arg(long, value_name = "DIR|URL", requires = "key")]
    index: Option<String>,

    /// Check a saved catalog, and start nothing
    #[arg(long, value_name = "FILE", conflicts_with = "arguments")]
    fixtures: Option<PathBuf>,

    /// Format of standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,

    #[command(flatten)]
    advisories: AdvisoryFlags,
    #[command(flatten)]
    servers: Servers,
    #[command(flatten)]
    terms: TermFlags,
    #[command(flatten)]
    onchain: Onchain,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Args)]
#[command(next_help_heading = "Gate")]
struct TermFlags {
    /// Lowest grade that is allowed
    #[arg(long, value_name = "GRADE", value_parser = crate::cli::values::grade(), ignore_case = true, default_value = "B")]
    min_grade: Grade,

    /// Accept this methodology; repeatable [default: toolvet's own, of this release and earlier ones]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    methodology: Vec<String>,

    /// Accept an audit that called no tool
    #[arg(long)]
    allow_unexercised: bool,

    /// Refuse unless the audit watched the server's network traffic and found no overreach (C-02)
    #[arg(long)]
    require_egress_verified: bool,
}

/// Where the surface comes from.
enum SurfaceSource<'s> {
    Saved(Box<Surface>),
    Live(Plan<'s>),
}

enum Stop {
    Refused(Refusal),
    Failed(Failure),
}

impl<E: Into<Denial>> From<E> for Stop {
    fn from(denial: E) -> Self {
        match denial.into() {
            Denial::Refused(refusal) => Self::Refused(refusal),
            Denial::Unreadable(problems) => Self::Failed(problems.into()),
        }
    }
}

impl Verify {
    pub(super) fn run(self) -> Outcome {
        let mut claim = None;
        let refusal = match self.decide(self.surface_source()?, &mut claim) {
            Ok(()) => None,
            Err(Stop::Refused(refusal)) => Some(refusal),
            Err(Stop::Failed(failure)) => return Err(failure),
        };
        if refusal.is_none() && claim.as_ref().is_some_and(|claim| claim.content_digest.is_none()) {
            let note = "this record has no content digest, so a changed annotation, prompt or resource would go unseen";
            output::complain(NOTE, &[note]);
        }
        self.print(claim.as_ref(), refusal.as_ref())?;
        Ok(if refusal.is_some() { Verdict::Fail } else { Verdict::Pass })
    }

    /// Nothing is started or fetched yet.
    fn surface_source(&self) -> Result<SurfaceSource<'_>, Failure> {
        if let Some(catalog) = &self.fixtures {
            return Ok(SurfaceSource::Saved(Surface::read(catalog, self.servers.session.server_id.as_deref())?.into()));
        }
        let plan = self.servers.plan_for_one()?;
        plan.warn_of_unused(&self.connection);
        Ok(SurfaceSource::Live(plan))
    }

    /// `found` is given the claim as soon as its signer is known to be listed.
    fn decide(&self, surface_source: SurfaceSource, found: &mut Option<Claim>) -> Result<(), Stop> {
        let (terms, timeout, now) =
            (self.terms.to_terms(), self.servers.session.timeout(), now().map_err(Stop::Failed)?);
        let (signers, web) = (Signers::read(&self.key)?, &self.connection.web);
        self.connection.access().map_err(Stop::Failed)?;
        let index = self.index.as_ref().map(|index| web::store(index, web, timeout));
        let index = index.transpose().map_err(Stop::Failed)?.map(Index::open).transpose()?;
        let onchain = self.onchain.open(web, timeout).map_err(Stop::Failed)?;

        let claim = match (&self.attestation, onchain, &index) {
            (Some(file), ..) => {
                let mut claim = Claim::read(file, &signers)?;
                index.iter().try_for_each(|index| index.apply_revocations(&mut claim, &signers))?;
                claim
            }
            (_, Some((chain, wanted)), _) => chain.claim(&wanted)?,
            // Only the server says which version it resolves to, and so which attestation applies.
            (.., Some(index)) => {
                let surface = self.surface(surface_source).map_err(Stop::Failed)?;
                let claim = found.insert(index.claim_for(&surface, &signers)?);
                return Ok(terms.admit(claim, now).and_then(|()| claim.covers(&surface))?);
            }
            _ => return Err(Stop::Failed(Failure::new("name --attestation, --index or --eas-uid"))),
        };
        let claim = found.insert(claim);
        terms.admit(claim, now)?;
        Ok(claim.covers(&self.surface(surface_source).map_err(Stop::Failed)?)?)
    }

    fn surface(&self, surface_source: SurfaceSource) -> Result<Surface, Failure> {
        let plan = match surface_source {
            SurfaceSource::Saved(surface) => return Ok(*surface),
            SurfaceSource::Live(plan) => plan,
        };
        let (target, failure) = (&plan.targets[0], |failure: ServerFailure| failure.prefixed("not verified").problem);
        let catalog = match &target.kind {
            Kind::Local(line) => {
                self.servers.sandbox.warn();
                plan.run_local(target, line, &Gate::default(), |local, inspection, _| {
                    Catalog::new(&target.id, &target.identity(local.resolved()), &inspection)
                })
            }
            Kind::Remote(url) => {
                let remote = Remote::of(target, url, &self.connection).map_err(|problem| failure(problem.into()))?;
                Ok(remote.list(&self.servers.session, &self.connection, None)?)
            }
            Kind::Unsupported(reason) => Err(Problem::new(&target.id, reason.to_string()).into()),
            Kind::Skipped(reason) => Err(Problem::new(&target.id, reason).into()),
        };
        Ok(Surface::of_catalog(catalog.map_err(failure)?.into_source(), None)?)
    }

    fn print(&self, claim: Option<&Claim>, refusal: Option<&Refusal>) -> Outcome {
        let advisories = self.advisories.warn_about(claim)?;
        let [good, bad] = [AnsiColor::Green, AnsiColor::Red].map(|colour| colour.on_default().bold());
        output::print(|out| match (self.format, refusal, claim) {
            (Format::Json, ..) => {
                let decision = json!({
                    "schema_version": SCHEMA_VERSION,
                    "allowed": refusal.is_none(),
                    "refusal": refusal.map(|refusal| refusal.reason),
                    "reason": refusal.map(Refusal::to_string),
                    "advisories": advisories,
                    "attestation": claim.map(Claim::to_json),
                });
                writeln!(out, "{decision:#}")
            }
            (_, Some(refusal), _) => writeln!(out, "{bad}Refused{bad:#}: {refusal}"),
            (_, None, claim) => claim.iter().try_for_each(|claim| {
                let server = Safe::new(&claim.identity.reference);
                writeln!(out, "{good}Allowed{good:#}: {server} has grade {}, and is as it was audited", claim.grade)?;
                writeln!(out, "  {}", claim.summary())
            }),
        })
    }
}

impl TermFlags {
    fn to_terms(&self) -> Terms {
        Terms {
            min_grade: self.min_grade,
            methodologies: self.methodology.clone(),
            allows_unexercised: self.allow_unexercised,
            requires_egress_verified: self.require_egress_verified,
        }
    }
}
