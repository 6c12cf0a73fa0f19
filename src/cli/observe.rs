//! `observe`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Args;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::gate::Gate;
use super::live::{Format, Plan, Progress, Servers, duration, scan_package};
use super::output::{self, NOTE};
use super::{Failure, Outcome, Verdict};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Threshold;
use toolvet_core::scan;
use toolvet_core::secret::Safe;
use toolvet_live::observe::{self, CallPlan, ObserveError, Request, Summary};
use toolvet_live::probe::Inputs;
use toolvet_live::sandbox::{Destination, PackageSpec, Upstream};
use toolvet_live::target::Kind;

const HOSTED: &str = "a hosted server cannot be observed, since nothing of what it does can be seen from here; \
    `toolvet inspect` lists it, and `toolvet audit` probes it";

#[derive(Args)]
#[command(
    mut_arg("server_id", |flag| flag.help("The server's name in the evidence")),
    mut_arg("protocol", |flag| flag.help("Use this protocol revision, such as 2025-11-25 [default: the latest that the server speaks]")),
    mut_arg("no_sandbox", |flag| flag.hide(true)),
    mut_arg("engine", |flag| flag.hide(true)),
    mut_arg("all", |flag| flag.hide(true)),
    mut_arg("url", |flag| flag.hide(true)),
    after_help = "\
Examples:
  toolvet observe npm/@modelcontextprotocol/server-memory --evidence out --all-tools --idle 1m
  toolvet observe pypi/mcp-server-git --evidence out --all-tools --fixtures-dir sample-repository
  toolvet observe ./notes --evidence out --allow-tool search --env TOKEN --upstream api.example.com

Nothing is scored. The exit code is 0 when the run was completed, unless --fail-on is given."
)]
pub struct Observe {
    /// A new or empty folder for the evidence
    #[arg(long, value_name = "DIR")]
    evidence: PathBuf,

    /// The folder of the server's source code [default: found from its command line]
    #[arg(long, value_name = "DIR")]
    source: Option<PathBuf>,

    /// The server speaks Streamable HTTP on this port, inside the sandbox
    #[arg(long, value_name = "PORT", value_parser = crate::cli::values::number::<u16>(1..=u16::MAX))]
    http_port: Option<u16>,

    /// The path that it serves there
    #[arg(long, value_name = "PATH", default_value = "/mcp", requires = "http_port", value_parser = http_path)]
    http_path: String,

    #[command(flatten)]
    servers: Servers,
    #[command(flatten)]
    calls: Calls,
    #[command(flatten)]
    relay: Relay,

    /// The policy for the static findings: a file, or builtin:default, builtin:strict or builtin:advisory
    #[arg(long, value_name = "FILE", help_heading = "Gate")]
    policy: Option<PathBuf>,

    /// OSV records to add to the bundled ones: an all.zip, a JSON file or a folder; repeatable
    #[arg(long, value_name = "PATH", help_heading = "Gate")]
    advisories: Vec<PathBuf>,

    /// Exit with 1 for a difference or a static finding of this severity or above: low, medium, high or critical
    #[arg(long, value_name = "SEVERITY", default_value = "none", help_heading = "Gate")]
    fail_on: Threshold,

    /// Format of standard output
    #[arg(long, value_enum, ignore_case = true, default_value = "text", help_heading = "Output")]
    format: Format,

    /// Print no text summary
    #[arg(long, short, help_heading = "Output")]
    quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Calls")]
struct Calls {
    /// Call the tool of exactly this name, even a destructive one; repeatable
    #[arg(long, value_name = "NAME")]
    allow_tool: Vec<String>,

    /// Call every tool that is not destructive by name or annotation
    #[arg(long)]
    all_tools: bool,

    /// A JSON, YAML or TOML map from a tool's name to its arguments
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,

    /// How long to watch after the calls, such as 90s; Ctrl-C ends it early
    #[arg(long, value_name = "TIME", default_value = "30m", value_parser = idle_time)]
    idle: Duration,
}

#[derive(Args)]
#[command(next_help_heading = "Upstream")]
struct Relay {
    /// Let the server's HTTP and HTTPS requests to this one host through, and record them
    #[arg(long, value_name = "HOST[:PORT]", value_parser = Destination::parse)]
    upstream: Option<Destination>,

    /// Connect to this address instead of resolving that host, for example to reach a staging copy
    #[arg(long, value_name = "IP:PORT", requires = "upstream")]
    upstream_address: Option<SocketAddr>,

    /// Trust the authorities in this PEM file for that host, instead of the system's
    #[arg(long, value_name = "FILE", requires = "upstream")]
    upstream_ca: Option<PathBuf>,
}

fn idle_time(text: &str) -> Result<Duration, &'static str> {
    duration(text).filter(|time| time.as_secs() <= 24 * 3600).ok_or("expected a time from 0 to 24h, such as 90s or 30m")
}

fn http_path(text: &str) -> Result<String, &'static str> {
    if text.starts_with('/') { Ok(text.into()) } else { Err("expected a path such as /mcp") }
}

impl Relay {
    fn open(&self) -> Result<Option<Upstream>, Failure> {
        let read = |file: &PathBuf| toolvet_fs::read(file, &file.to_string_lossy());
        let authorities = self.upstream_ca.as_ref().map(read).transpose()?;
        let open = |destination| Upstream::new(destination, self.upstream_address, authorities.as_deref());
        self.upstream.clone().map(open).transpose().map_err(|error| Failure::new(error.to_string()))
    }
}

impl Observe {
    pub(super) fn run(self) -> Outcome {
        self.check()?;
        let plan = self.servers.plan_for_one()?;
        let gate = Gate { policy: self.policy.clone(), advisories: self.advisories.clone(), ..Gate::default() };
        self.deliver(&gate.with_request(&plan.input(&gate), |scan| self.observe(&plan, &gate, scan))?)
    }

    fn observe(&self, plan: &Plan, gate: &Gate, scan: &scan::Request) -> Result<Summary, Failure> {
        let target = &plan.targets[0];
        let line = match &target.kind {
            Kind::Local(line) => line,
            Kind::Remote(_) => return Err(Failure::new(HOSTED)),
            Kind::Unsupported(reason) => return Err(Problem::new(&target.id, reason.to_string()).into()),
            Kind::Skipped(reason) => return Err(Problem::new(&target.id, reason).into()),
        };
        let (calls, progress) = (&self.calls, Progress::about(&target.id));
        let inputs = calls.inputs.as_deref().map(Inputs::read).transpose()?.unwrap_or_default();
        // Only a trial shows whether a Python release still starts with today's dependencies.
        let is_tried = self.http_port.is_none() && line.package.as_ref().is_some_and(PackageSpec::can_be_dated);
        let tried = is_tried.then(|| plan.run_local(target, line, gate, |local, _, _| Ok(local.line)).ok()).flatten();
        let request = Request {
            target,
            line: tried.as_ref().unwrap_or(line),
            options: &plan.options,
            scan,
            scan_package: &|package| scan_package(&target.id, package, gate),
            protocol: self.servers.session.protocol,
            http: self.http_port.map(|port| (port, self.http_path.as_str())),
            source: self.source.clone(),
            read_source: crate::discover::gather_source,
            calls: CallPlan { named: calls.allow_tool.clone(), is_for_all: calls.all_tools, inputs },
            upstream: self.relay.open()?,
            idle: calls.idle,
            interruption: &*watch_for_interruption()?,
            progress: &|step| progress.show(step),
        };
        observe::observe(&request, &self.evidence).map_err(|error| match error {
            ObserveError::Evidence(problem) => problem.into(),
            other => Problem::new(&target.id, other.to_string()).into(),
        })
    }

    fn check(&self) -> Result<(), Failure> {
        let refusal = if self.servers.sandbox.no_sandbox {
            "--no-sandbox: it is the sandbox that sees what a server does, so `observe` needs it"
        } else if self.servers.sandbox.engine.is_some() {
            "--engine: a container does not show what a server does, so `observe` needs the sandbox"
        } else if self.calls.all_tools && self.relay.upstream.is_some() {
            "--upstream rules out --all-tools, because calls then act on a real service; name each tool with --allow-tool"
        } else if self.calls.inputs.is_some() && !self.calls.all_tools && self.calls.allow_tool.is_empty() {
            "--inputs says how to call a tool, and not that it may be called; add --allow-tool or --all-tools"
        } else if self.source.as_ref().is_some_and(|folder| !folder.is_dir()) {
            "--source: no such folder"
        } else {
            return Ok(());
        };
        Err(Failure::new(refusal))
    }

    fn deliver(&self, summary: &Summary) -> Outcome {
        let failing = summary.count_failing(self.fail_on);
        match self.format {
            Format::Json => output::print(|out| writeln!(out, "{}", serde_json::to_string_pretty(summary)?))?,
            Format::Text if self.quiet => Verdict::Pass,
            Format::Text => output::print(|out| {
                observe::write_text(summary, out)?;
                writeln!(out, "Evidence: {}", Safe::new(self.evidence.join("summary.html").to_string_lossy()))
            })?,
        };
        if let Some(cause) = &summary.failure {
            return Err(Problem::new(summary.server.id.as_str(), format!("not observed to the end: {cause}")).into());
        }
        if failing == 0 {
            return Ok(Verdict::Pass);
        }
        output::complain(
            NOTE,
            &[format!("--fail-on: {failing} of the differences and static findings are at or above {}", self.fail_on)],
        );
        Ok(Verdict::Fail)
    }
}

/// The first signal ends the run in good order, and the second at once.
fn watch_for_interruption() -> Result<Arc<AtomicBool>, Failure> {
    let is_interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, Verdict::Incomplete as i32, Arc::clone(&is_interrupted))
            .and_then(|_| flag::register(signal, Arc::clone(&is_interrupted)))
            .map_err(|error| Failure::new(format!("Ctrl-C cannot be watched for: {error}")))?;
    }
    // A terminal that closes may send this twice, so it never counts as a second signal.
    #[cfg(target_os = "linux")]
    if !ignores_hangup() {
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&is_interrupted))
            .map_err(|error| Failure::new(format!("a hang-up cannot be watched for: {error}")))?;
    }
    Ok(is_interrupted)
}

/// As under `nohup`, whose user wants the run to go on.
#[cfg(target_os = "linux")]
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals >> (signal_hook::consts::SIGHUP - 1) & 1 == 1)
}
