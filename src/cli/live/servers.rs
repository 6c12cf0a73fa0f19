//! The servers that a command line names, and listing a local one.

use std::path::{Path, PathBuf};

use clap::Args;

use super::sandbox::SandboxFlags;
use super::targets::Targets;
use super::{Connection, Progress, Session, anchor_among};
use crate::cli::Failure;
use crate::cli::gate::Gate;
use crate::cli::input::Input;
use crate::cli::output::{self, NOTE, WARNING};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Finding;
use toolvet_core::load::Gathered;
use toolvet_core::report::{Report, SourceType};
use toolvet_core::rules::registry::{MALICIOUS_PACKAGE, PACKAGE_DENIED, PACKAGE_UNLISTED};
use toolvet_core::scan;
use toolvet_core::secret::Safe;
use toolvet_live::inspect::{self, Catalog, Inspection, Resolved};
use toolvet_live::mcp::Revision;
use toolvet_live::sandbox::LaunchLine;
use toolvet_live::target::{Kind, Local, Options, Target};

#[derive(Args)]
pub struct Servers {
    #[command(flatten)]
    pub targets: Targets,
    #[command(flatten)]
    pub sandbox: SandboxFlags,
    #[command(flatten)]
    pub session: Session,
}

/// What the flags come to. Nothing is fetched or started yet.
pub struct Plan<'p> {
    pub targets: Vec<Target>,
    pub options: Options,
    flags: &'p Servers,
}

impl Servers {
    pub(in crate::cli) fn plan(&self) -> Result<Plan<'_>, Failure> {
        self.resolved(true)
    }

    /// With exactly one target.
    pub(in crate::cli) fn plan_for_one(&self) -> Result<Plan<'_>, Failure> {
        self.resolved(false)
    }

    fn resolved(&self, takes_several: bool) -> Result<Plan<'_>, Failure> {
        let options = self.sandbox.options(self.session.timeout())?;
        Ok(Plan { targets: self.targets.resolve(&options, &self.session, takes_several)?, options, flags: self })
    }
}

impl Plan<'_> {
    /// An input that still lacks its catalogs, and the names of their servers.
    pub(in crate::cli) fn input(&self, gate: &Gate) -> Input {
        let in_file = self.targets.iter().find_map(|target| target.place.clone());
        let in_file = in_file.filter(|(file, _)| Path::new(file.as_str()).is_relative());
        Input {
            gathered: Gathered { files: self.flags.targets.files(), ..Gathered::default() },
            source_type: Some(SourceType::Live),
            source_path: String::new(),
            anchor: in_file.or_else(|| anchor_among(gate.baseline.iter().chain(&gate.policy).map(PathBuf::as_path))),
        }
    }

    /// A credential that goes nowhere would otherwise show only as the server's refusal.
    pub fn warn_of_unused(&self, connection: &Connection) {
        let is_remote = |target: &Target| matches!(target.kind, Kind::Remote(_));
        if connection.has_credentials() && !self.targets.iter().any(is_remote) {
            let warning =
                "--token-env, --header-env and --oauth-issuer are for a remote server; a local one takes --env";
            output::complain(WARNING, &[warning]);
        }
        if !self.options.variables.is_empty() && self.targets.iter().all(is_remote) {
            output::complain(WARNING, &["--env is for a local server; a remote one takes --token-env or --header-env"]);
        }
    }

    /// Starts the server in its sandbox, lists it, and hands it to `work`.
    pub(in crate::cli) fn run_local<T>(
        &self,
        target: &Target,
        line: &LaunchLine,
        gate: &Gate,
        work: impl FnOnce(Local, Inspection, &Progress) -> Result<T, Problem>,
    ) -> Result<T, ServerFailure> {
        let run = LocalRun { target, line, options: &self.options, protocol: self.flags.session.protocol, gate };
        run.list(&Progress::about(&target.id), work)
    }
}

/// One local server, with all that starting it takes.
pub(in crate::cli) struct LocalRun<'r> {
    pub target: &'r Target,
    pub line: &'r LaunchLine,
    pub options: &'r Options,
    pub protocol: Option<Revision>,
    pub gate: &'r Gate,
}

impl LocalRun<'_> {
    pub fn list<T>(
        &self,
        progress: &Progress,
        work: impl FnOnce(Local, Inspection, &Progress) -> Result<T, Problem>,
    ) -> Result<T, ServerFailure> {
        self.list_once(progress, work, None)
    }

    /// `earlier` is why it did not start with today's dependencies.
    fn list_once<T>(
        &self,
        progress: &Progress,
        work: impl FnOnce(Local, Inspection, &Progress) -> Result<T, Problem>,
        earlier: Option<&str>,
    ) -> Result<T, ServerFailure> {
        let Self { target, line, gate, .. } = *self;
        let problem = |cause: &str| Problem::new(&target.id, cause);
        progress.show(if line.is_fetched() { "fetching" } else { "preparing the sandbox" });
        let mut local = Local::open(line, self.options).map_err(|error| match earlier {
            Some(earlier) => problem(&format!(
                "{earlier}. A dependency has probably changed since this release, and those of its time cannot be had \
                 ({error}); pin it, as in --command \"uvx --with 'NAME<2' PACKAGE\""
            )),
            None => problem(&error.to_string()),
        })?;
        let ban = local.resolved().map(|package| ban(&target.id, package, gate)).transpose()?.flatten();
        let outcome = if ban.is_some() && !local.is_isolated {
            Err(problem("such a package is not started with --no-sandbox"))
        } else {
            match inspect::inspect(&mut local.transport, self.protocol, &mut |step| progress.show(step)) {
                Ok(inspection) => {
                    if earlier.is_some() {
                        let note =
                            "it does not start with today's dependencies, so it got those from the day of its release";
                        output::complain(NOTE, &[Safe::new(format!("{}: {note}", target.id))]);
                    }
                    work(local, inspection, progress)
                }
                Err(error) => match (local.dated_line(&error).filter(|_| ban.is_none()), local.explain(&error)) {
                    (Some(line), cause) => {
                        drop(local);
                        return LocalRun { line: &line, ..*self }.list_once(progress, work, Some(cause.as_str()));
                    }
                    (None, cause) => Err(problem(cause.as_str())),
                },
            }
        };
        // Without a catalog no scan would report the package.
        outcome.map_err(|problem| match ban {
            Some(ban) => ServerFailure { is_excusable: false, ..ServerFailure::from(problem).prefixed(&ban) },
            None => problem.into(),
        })
    }
}

/// A scan of a fetched package and its dependencies, before the server has run.
pub(in crate::cli) fn scan_package(id: &str, package: &Resolved, gate: &Gate) -> Result<Report, Problem> {
    let gathered = Gathered { parsed: vec![Catalog::of_package(id, package)?.into_source()], ..Gathered::default() };
    let input = Input { gathered, source_type: Some(SourceType::Live), source_path: String::new(), anchor: None };
    let report = gate.with_request(&input, |request| Ok(scan::run(request)));
    report.map_err(|Failure(causes)| Problem::new(id, causes.join("; ")))
}

/// Why a package must not run: it or a dependency is known malware, or the policy does not allow it.
fn ban(id: &str, package: &Resolved, gate: &Gate) -> Result<Option<String>, Problem> {
    let report = scan_package(id, package, gate)?;
    let bars = |finding: &&Finding| {
        [&MALICIOUS_PACKAGE, &PACKAGE_DENIED, &PACKAGE_UNLISTED].iter().any(|rule| finding.rule.is(rule))
            && report.threshold.is_reached_by(finding.severity)
    };
    Ok(report.active().iter().find(bars).map(|finding| format!("{} ({})", finding.message, finding.rule.id)))
}

/// Why a server was not listed, or not probed.
pub struct ServerFailure {
    pub problem: Problem,
    /// False where its package would have failed the gate anyway.
    pub is_excusable: bool,
}

impl From<Problem> for ServerFailure {
    fn from(problem: Problem) -> Self {
        Self { problem, is_excusable: true }
    }
}

impl ServerFailure {
    pub fn prefixed(self, start: &str) -> Self {
        let cause = Safe::new(format!("{start}: {}", self.problem.cause));
        Self { problem: Problem { cause, ..self.problem }, ..self }
    }
}

/// What a report says that it is of.
pub fn described(targets: &[&Target]) -> String {
    match targets {
        [only] => only.reference.clone(),
        _ => targets.iter().map(|target| target.id.as_str()).collect::<Vec<_>>().join(", "),
    }
}
