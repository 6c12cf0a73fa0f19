//! `audit`.

use std::path::{Path, PathBuf};

use clap::Args;
use globset::{Glob, GlobSet};

use super::capture::{self, Confinement, Targets};
use super::gate::Gate;
use super::input::Input;
use super::inspect::{Connection, Progress, Remote, Session};
use super::output::{self, Output, WARNING};
use super::{Failure, Outcome};
use crate::doc::Problem;
use crate::files;
use crate::finding::{Severity, Skipped, Threshold};
use crate::inspect::{self, Catalog, Identity};
use crate::mcp::http::{Access, Http};
use crate::mcp::{Error, Transport};
use crate::probe::target::{Given, Kind, Target};
use crate::probe::{self, Case, Consent, Options, Setting};
use crate::report::audit::Grade;
use crate::report::{Format, Report};
use crate::sandbox::Line;
use crate::scan::{self, Request};
use crate::secret::Safe;
use crate::text::quoted;

/// Probe a server, in the sandbox or over HTTPS, and give it a score and a grade
#[derive(Args)]
#[command(
    mut_arg("timeout", |flag| flag.help("Time limit for each request, such as 30s or 2m [default: 15s]")),
    mut_arg("server_id", |flag| flag.help("The server's id in reports, policies and baselines")),
    after_help = "\
Examples:
  toolvet audit npm/@modelcontextprotocol/server-filesystem --all-tools -- .
  toolvet audit --config .mcp.json --server notes --all-tools --pdf notes.pdf
  toolvet audit --url https://mcp.example.com/mcp --allow-tool search
  toolvet audit .claude/skills/notes    (a skill is graded without running anything)

Grades: A all passed, B something was not verified, D overreach or fragility, F injection or a leak."
)]
pub struct Audit {
    #[command(flatten)]
    targets: Targets,

    /// A remote server's Streamable HTTP address; repeatable
    #[arg(long, value_name = "URL")]
    url: Vec<String>,

    #[command(flatten)]
    probes: Probes,
    #[command(flatten)]
    confinement: Confinement,
    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    gate: Gate,

    /// Lowest grade that passes [default: D and F fail, through their findings]
    #[arg(long, value_name = "GRADE", ignore_case = true, help_heading = "Gate")]
    min_grade: Option<Grade>,

    /// Warn of a target that cannot be graded, in place of exit code 2
    #[arg(long, help_heading = "Gate")]
    allow_ungraded: bool,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    files: Files,
}

#[derive(Args)]
#[command(next_help_heading = "Probes")]
struct Probes {
    /// Call the tool of exactly this name; repeatable
    #[arg(long, value_name = "NAME")]
    allow_tool: Vec<String>,

    /// Call every tool. Only in the sandbox
    #[arg(long, conflicts_with = "allow_tool")]
    all_tools: bool,

    /// A host that the server may contact, or *.DOMAIN; it is still answered by the sinkhole; repeatable
    #[arg(long, value_name = "HOST", value_parser = host_pattern)]
    allow_egress: Vec<Glob>,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct Files {
    /// Short for --emit json=FILE
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Short for --emit csv=FILE
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Short for --emit markdown=FILE
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// Short for --emit pdf=FILE
    #[arg(long, value_name = "FILE")]
    pdf: Option<PathBuf>,
}

fn host_pattern(host: &str) -> Result<Glob, &'static str> {
    let is_host = !host.is_empty()
        && host.matches(':').count() != 1
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "*.-_:".contains(c));
    let pattern = Glob::new(host.to_lowercase().trim_end_matches('.')).ok();
    pattern.filter(|_| is_host).ok_or("expected a host name, without scheme, port or path")
}

impl Audit {
    pub(super) fn run(mut self) -> Outcome {
        let Files { json, csv, markdown, pdf } = &self.files;
        for (format, file) in
            [(Format::Json, json), (Format::Csv, csv), (Format::Markdown, markdown), (Format::Pdf, pdf)]
        {
            file.iter().for_each(|file| self.output.also_emit(format, file));
        }
        // The findings behind a grade that is accepted must not fail in its place.
        self.gate.fail_on = self.gate.fail_on.or(match self.min_grade {
            Some(Grade::D) => Some(Threshold(Some(Severity::Critical))),
            Some(Grade::F) => Some(Threshold(None)),
            _ => None,
        });
        if self.targets.names.iter().any(|name| files::is_skill(Path::new(name))) {
            return self.grade_skills();
        }
        let options = self.confinement.options(self.session.timeout())?;
        let targets =
            self.targets.resolve(self.url.iter().map(|url| Target::at(url)).collect(), &options, &self.session)?;
        let access = self.check(&targets)?;
        let mut input = capture::live_input(&targets, &self.targets, &self.gate);
        input.gathered.files.extend_from_slice(&self.connection.ca_cert);
        // A mistake in the flags is reported before any server runs.
        self.output.check(&self.gate.protected_files(&input))?;
        self.gate.with_request(&input, |_| Ok(()))?;
        self.confinement.warn();

        let (mut cases, gathered) = (Vec::new(), &mut input.gathered);
        for target in &targets {
            let skip = |reason| Skipped { path: Safe::new(&target.id), reason };
            let probed = match &target.kind {
                Kind::Local(line) => self.probe_local(target, line, &options),
                Kind::Remote(url) => self.probe_remote(target, url, &access),
                Kind::Unsupported(reason) => Err(Problem::new(&target.id, reason)),
                Kind::Skipped(reason) => {
                    gathered.coverage.skipped.push(skip(reason));
                    continue;
                }
            };
            match probed.map_err(|problem| capture::left_undone("not graded", problem)) {
                Ok((catalog, case)) => {
                    gathered.sources.push(catalog.into_source());
                    cases.push(case);
                }
                Err(problem) if self.allow_ungraded => {
                    gathered.coverage.skipped.push(skip("not graded"));
                    gathered.coverage.warnings.push(problem);
                }
                Err(problem) => gathered.coverage.problems.push(problem),
            }
        }
        let is_graded = |target: &&Target| cases.iter().any(|case| case.id == target.id);
        input.source_path = capture::described(&targets.iter().filter(is_graded).collect::<Vec<_>>());
        self.warn_of_unknown_tools(&cases);
        let mut report = self.gate.with_request(&input, |request| self.grade(&cases, request))?;
        report.anchor = input.anchor;
        self.output.deliver(&report)
    }

    /// A skill is only read, so its grade must never be taken for a server's.
    fn grade_skills(&self) -> Outcome {
        let paths: Vec<&Path> = self.targets.names.iter().map(Path::new).collect();
        let has_others = self.targets.files().len() > paths.len() || !self.url.is_empty();
        if has_others || !paths.iter().all(|path| files::is_skill(path)) {
            return Err(Failure::new("audit skills and servers separately: a skill is only read, and a server is run"));
        }
        let nothing = Given { arguments: &[], variables: &[] };
        let is_server = |name: &&String| Path::new(name).is_dir() && Target::named(name, &nothing).is_ok();
        if let Some(name) = self.targets.names.iter().find(is_server) {
            let cause = "this folder holds both a skill and a server; name its SKILL.md, or the server's script";
            return Err(Problem::new(name, cause).into());
        }
        let source_path = self.targets.names.join(", ");
        let input = Input { gathered: files::gather_skills(&paths), source_type: None, source_path, anchor: None };
        self.output.check(&self.gate.protected_files(&input))?;
        self.output.deliver(&self.gate.with_request(&input, |request| Ok(scan::grade_skills(request, self.min_grade)))?)
    }

    /// Returns what the connection flags give.
    fn check(&self, targets: &[Target]) -> Result<Access, Failure> {
        let remote = targets.iter().filter(|target| matches!(target.kind, Kind::Remote(_))).count();
        if self.probes.all_tools && (remote > 0 || self.confinement.no_sandbox) {
            return Err(Failure::new(
                "--all-tools is accepted only in the sandbox, where a call can harm nothing; name each tool with --allow-tool",
            ));
        }
        if self.connection.has_credentials() && (remote > 1 || (remote > 0 && self.targets.all)) {
            return Err(Failure::new("credentials are sent to one remote server that you name; audit each by itself"));
        }
        self.connection.access()
    }

    fn consent(&self) -> Consent {
        if self.probes.all_tools { Consent::All } else { Consent::Named(self.probes.allow_tool.clone()) }
    }

    fn probe_local(&self, target: &Target, line: &Line, options: &Options) -> Result<(Catalog, Case), Problem> {
        let progress = Progress::about(&target.id);
        let (mut local, inspection) = capture::list(target, line, options, &self.session, &progress)?;
        let (catalog, root) = (valid(capture::catalog(target, &local, &inspection, None)?)?, local.root());
        let place = (root.as_str(), options.is_sealed);
        let record = probe::exercise(&mut local.transport, &inspection.listing, &self.consent(), place, &mut |step| {
            progress.show(step)
        });
        let record = record.map_err(|error| Problem::new(&target.id, local.explain(&error).as_str()))?;
        progress.show("shutting down");
        let (id, secrets) = (target.id.clone(), local.transport.secrets().clone());
        Ok((
            catalog,
            Case {
                id,
                target: target.reference.clone(),
                launch_digest: target.launch_digest,
                inspection,
                record,
                watch: Some(local.finish()),
                secrets,
            },
        ))
    }

    fn probe_remote(&self, target: &Target, url: &str, access: &Access) -> Result<(Catalog, Case), Problem> {
        let problem = |cause: String| Problem::new(&target.id, cause);
        // Filling in a variable would let a file send any of them to a host of its choice.
        if url.contains(['{', '}']) {
            return Err(problem("the URL holds a variable, which toolvet does not fill in; use --url".into()));
        }
        let remote = Remote::at(url, &self.connection)
            .map_err(|Failure(causes)| problem(causes.concat().replacen("--url: ", "", 1)))?;
        let progress = Progress::about(&target.id);
        let converse = || {
            let mut http = Http::new(&remote.endpoint, access, self.session.budget())?;
            let inspection = inspect::inspect(&mut http, self.session.protocol, &mut |step| progress.show(step))?;
            let record = probe::exercise(&mut http, &inspection.listing, &self.consent(), ("", false), &mut |step| {
                progress.show(step)
            })?;
            Ok((inspection, record, http.secrets().clone()))
        };
        let (inspection, record, secrets) = converse().map_err(|error: Error| problem(error.to_string()))?;
        let (id, server_ref) = (target.id.clone(), remote.endpoint.to_string());
        let identity = Identity {
            id: id.clone(),
            server_ref: server_ref.clone(),
            launch_digest: target.launch_digest,
            package: None,
        };
        let catalog = valid(Catalog::new(&server_ref, &identity, &inspection)?)?;
        Ok((
            catalog,
            Case {
                id,
                target: server_ref,
                launch_digest: target.launch_digest,
                inspection,
                record,
                watch: None,
                secrets,
            },
        ))
    }

    fn warn_of_unknown_tools(&self, cases: &[Case]) {
        let is_unknown = |name: &&String| !cases.is_empty() && !cases.iter().any(|case| case.record.lists(name));
        let warn = |name: &String| Safe::new(format!("--allow-tool: no server lists a tool called {}", quoted(name)));
        output::complain(WARNING, &self.probes.allow_tool.iter().filter(is_unknown).map(warn).collect::<Vec<_>>());
    }

    fn grade(&self, cases: &[Case], request: &Request) -> Result<Report, Failure> {
        let allowed = GlobSet::new(&self.probes.allow_egress)
            .map_err(|error| Failure::new(format!("--allow-egress: {}", error.kind())))?;
        let (mut audits, mut observations) = (Vec::new(), Vec::new());
        for (case, catalog) in cases.iter().zip(request.sources) {
            let allows_egress = |host: &str| allowed.is_match(host) || request.policy.allows_egress(&case.id, host);
            let (graded, seen) =
                probe::judge(case, &Setting { catalog, allows_egress: &allows_egress, min_grade: self.min_grade });
            audits.push(graded);
            observations.extend(seen);
        }
        Ok(Report { audits, ..scan::run_with(request, &observations) })
    }
}

/// A server whose catalog cannot be scanned in full gets no grade.
fn valid(catalog: Catalog) -> Result<Catalog, Problem> {
    catalog.problems().into_iter().next().map_or(Ok(catalog), Err)
}
