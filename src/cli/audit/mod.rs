//! `audit`.

mod probes;

use std::path::{Path, PathBuf};

use clap::Args;

use super::gate::Gate;
use super::input::Input;
use super::live::{Connection, Remote, ServerFailure, Servers, described};
use super::output::Output;
use super::{Failure, Outcome};
use crate::{discover, trust};
use probes::Probes;
use toolvet_core::doc::Problem;
use toolvet_core::finding::Grade;
use toolvet_core::finding::{Severity, Skipped, Threshold};
use toolvet_core::report::{Format, Report};
use toolvet_core::scan::{self, Request};
use toolvet_core::secret::Safe;
use toolvet_live::mcp::http::Access;
use toolvet_live::probe::{self, GradingOptions, ProbedServer};
use toolvet_live::target::{Given, Kind, Target};

#[derive(Args)]
#[command(after_help = "\
Examples:
  toolvet audit npm/@modelcontextprotocol/server-filesystem --all-tools -- .
  toolvet audit --config .mcp.json --server notes --all-tools --pdf notes.pdf
  toolvet audit --url https://mcp.example.com/mcp --allow-tool search
  toolvet audit .claude/skills/notes    (a skill is graded without running anything)

Grades:
  A  Every probe passed, and most tools did their work
  B  No probe failed, but something could not be verified
  D  The server does more than it declares, breaks on bad input, or has a known high vulnerability
  F  Tool poisoning, prompt injection, a rug pull, a credential leak or known malware")]
pub struct Audit {
    #[command(flatten)]
    servers: Servers,
    #[command(flatten)]
    probes: Probes,
    #[command(flatten)]
    connection: Connection,

    /// Probe a remote server with the sign-in that `toolvet login` stored; the calls are made in your name
    #[arg(long, help_heading = "Connection")]
    use_login: bool,

    #[command(flatten)]
    gate: Gate,

    /// Lowest grade that passes [default: D and F fail, through their findings]
    #[arg(long, value_name = "GRADE", value_parser = crate::cli::values::grade(), ignore_case = true, help_heading = "Gate")]
    min_grade: Option<Grade>,

    /// Only warn when a target cannot be graded, instead of exiting with code 2
    #[arg(long, help_heading = "Gate")]
    allow_ungraded: bool,

    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    files: Files,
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
        if self.servers.targets.names.iter().any(|name| discover::is_skill(Path::new(name))) {
            return self.grade_skills();
        }
        self.probes.read_inputs()?;
        let plan = self.servers.plan()?;
        let (targets, mut input) = (&plan.targets, plan.input(&self.gate));
        let access = self.check(targets)?;
        input.gathered.files.extend_from_slice(&self.connection.web.ca_cert);
        input.gathered.files.extend(self.probes.inputs_file.clone());
        // A mistake in the flags is reported before any server runs.
        self.output.check(&self.gate.protected_files(&input))?;
        self.gate.with_request(&input, |_| Ok(()))?;
        self.servers.sandbox.warn();
        plan.warn_of_unused(&self.connection);

        let (mut probed_servers, gathered) = (Vec::new(), &mut input.gathered);
        for target in targets {
            let skip = |reason| Skipped { path: Safe::new(&target.id), reason };
            let probed = match &target.kind {
                Kind::Local(line) => plan.run_local(target, line, &self.gate, |local, inspection, progress| {
                    self.probes.send_to_local(target, local, inspection, progress)
                }),
                Kind::Remote(url) => Remote::of(target, url, &self.connection)
                    .and_then(|remote| self.probes.send_to_remote(&remote, &self.servers.session, &access))
                    .map_err(ServerFailure::from),
                Kind::Unsupported(reason) => Err(Problem::new(&target.id, reason.to_string()).into()),
                Kind::Skipped(reason) => {
                    gathered.coverage.skipped.push(skip(reason));
                    continue;
                }
            };
            match probed.map_err(|failure| failure.prefixed("not graded")) {
                Ok((catalog, server)) => {
                    gathered.parsed.push(catalog.into_source());
                    probed_servers.push(server);
                }
                Err(ServerFailure { problem, is_excusable: true }) if self.allow_ungraded => {
                    gathered.coverage.skipped.push(skip("not graded"));
                    gathered.coverage.warnings.push(problem);
                }
                Err(failure) => gathered.coverage.problems.push(failure.problem),
            }
        }
        let is_graded = |target: &&Target| probed_servers.iter().any(|server| server.identity.id == target.id);
        input.source_path = described(&targets.iter().filter(is_graded).collect::<Vec<_>>());
        self.probes.warn_of_unknown_tools(&probed_servers);
        let mut report = self.gate.with_request(&input, |request| self.grade(&probed_servers, request))?;
        report.anchor = input.anchor;
        self.output.deliver(&report)
    }

    /// A skill is only read, so its grade must never be taken for a server's.
    fn grade_skills(&self) -> Outcome {
        let paths: Vec<&Path> = self.servers.targets.names.iter().map(Path::new).collect();
        let has_others = self.servers.targets.files().len() > paths.len() || !self.servers.targets.url.is_empty();
        if has_others || !paths.iter().all(|path| discover::is_skill(path)) {
            return Err(Failure::new("audit skills and servers separately: a skill is only read, and a server is run"));
        }
        let nothing = Given { arguments: &[], variables: &[] };
        let is_server = |name: &&String| Path::new(name).is_dir() && Target::named(name, &nothing).is_ok();
        if let Some(name) = self.servers.targets.names.iter().find(is_server) {
            let cause = "this folder holds both a skill and a server; name its SKILL.md, or the server's script";
            return Err(Problem::new(name, cause).into());
        }
        let source_path = self.servers.targets.names.join(", ");
        let input = Input { gathered: discover::gather_skills(&paths), source_type: None, source_path, anchor: None };
        self.output.check(&self.gate.protected_files(&input))?;
        self.output.deliver(&self.gate.with_request(&input, |request| Ok(scan::grade_skills(request, self.min_grade)))?)
    }

    /// Returns what the connection flags give.
    fn check(&self, targets: &[Target]) -> Result<Access, Failure> {
        let remote = targets.iter().filter(|target| matches!(target.kind, Kind::Remote(_))).count();
        if self.probes.all_tools && (remote > 0 || self.servers.sandbox.no_sandbox) {
            return Err(Failure::new(
                "--all-tools is accepted only in the sandbox, where a call can harm nothing; name each tool with --allow-tool",
            ));
        }
        if self.connection.has_credentials() && (remote > 1 || (remote > 0 && self.servers.targets.all)) {
            return Err(Failure::new("credentials are sent to one remote server that you name; audit each by itself"));
        }
        let access = self.connection.access()?;
        Ok(Access { sign_ins: access.sign_ins.filter(|_| self.use_login), ..access })
    }

    fn grade(&self, probed_servers: &[ProbedServer], request: &Request) -> Result<Report, Failure> {
        let allowed = self.probes.allowed_hosts()?;
        let (mut audits, mut observations) = (Vec::new(), Vec::new());
        for (server, catalog) in probed_servers.iter().zip(request.files) {
            let allows_egress =
                |host: &str| allowed.is_match(host) || request.policy.allows_egress(&server.identity.id, host);
            let advisories = &trust::advisories_in(std::slice::from_ref(catalog), request);
            let (graded, seen) = probe::judge(
                server,
                &GradingOptions { catalog, advisories, allows_egress: &allows_egress, min_grade: self.min_grade },
            );
            audits.push(graded);
            observations.extend(seen);
        }
        Ok(Report { audits, ..scan::run_with(request, &observations) })
    }
}
