//! The flags that say what the probes may do, and sending the probes to one server.

use std::path::PathBuf;

use clap::Args;
use globset::{Glob, GlobSet};

use crate::cli::Failure;
use crate::cli::live::{Progress, Remote, Session};
use crate::cli::output::{self, WARNING};
use toolvet_core::doc::Problem;
use toolvet_core::secret::Safe;
use toolvet_core::text::quoted;
use toolvet_live::inspect::{Catalog, Identity, Inspection};
use toolvet_live::mcp::http::Access;
use toolvet_live::mcp::{Error, Transport};
use toolvet_live::probe::{self, AllowedTools, Inputs, ProbeEnvironment, ProbedServer};
use toolvet_live::target::{Local, Target};

#[derive(Args)]
#[command(next_help_heading = "Probes")]
pub struct Probes {
    /// Call the tool of exactly this name; repeatable
    #[arg(long, value_name = "NAME")]
    allow_tool: Vec<String>,

    /// Call every tool; accepted only in the sandbox
    #[arg(long)]
    pub all_tools: bool,

    /// A JSON, YAML or TOML map from a tool's name to arguments with which it works
    #[arg(long = "inputs", value_name = "FILE")]
    pub inputs_file: Option<PathBuf>,

    #[arg(skip)]
    inputs: Inputs,

    /// A host that the server may contact, or *.DOMAIN; it is still answered by the sinkhole; repeatable
    #[arg(long, value_name = "HOST", value_parser = host_pattern)]
    allow_egress: Vec<Glob>,
}

fn host_pattern(host: &str) -> Result<Glob, &'static str> {
    let is_host = !host.is_empty()
        && host.matches(':').count() != 1
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "*.-_:".contains(c));
    let pattern = Glob::new(host.to_lowercase().trim_end_matches('.')).ok();
    pattern.filter(|_| is_host).ok_or("expected a host name, without scheme, port or path")
}

impl Probes {
    pub(super) fn read_inputs(&mut self) -> Result<(), Failure> {
        if self.inputs_file.is_some() && !self.all_tools && self.allow_tool.is_empty() {
            return Err(Failure::new(
                "--inputs says how to call a tool, and not that it may be called; add --allow-tool or --all-tools",
            ));
        }
        self.inputs = self.inputs_file.as_deref().map(Inputs::read).transpose()?.unwrap_or_default();
        Ok(())
    }

    fn allowed_tools(&self) -> AllowedTools {
        if self.all_tools { AllowedTools::All } else { AllowedTools::Named(self.allow_tool.clone()) }
    }

    pub(super) fn allowed_hosts(&self) -> Result<GlobSet, Failure> {
        GlobSet::new(&self.allow_egress).map_err(|error| Failure::new(format!("--allow-egress: {}", error.kind())))
    }

    pub(super) fn send_to_local(
        &self,
        target: &Target,
        mut local: Local,
        inspection: Inspection,
        progress: &Progress,
    ) -> Result<(Catalog, ProbedServer), Problem> {
        let identity = target.identity(local.resolved());
        let catalog = valid_catalog(&target.id, &identity, &inspection)?;
        let place = ProbeEnvironment { inputs: &self.inputs, root: local.root(), is_isolated: local.is_isolated };
        let record =
            probe::exercise(&mut local.transport, &inspection.listing, &self.allowed_tools(), &place, &mut |step| {
                progress.show(step)
            });
        let record = record.map_err(|error| Problem::new(&target.id, local.explain(&error).as_str()))?;
        progress.show("shutting down");
        let redactor = local.transport.redactor().clone();
        Ok((catalog, ProbedServer { identity, inspection, record, sandbox: Some(local.finish()), redactor }))
    }

    pub(super) fn send_to_remote(
        &self,
        remote: &Remote,
        session: &Session,
        access: &Access,
    ) -> Result<(Catalog, ProbedServer), Problem> {
        let (identity, progress) = (remote.identity(), Progress::about(&remote.id));
        let problem = |error: Error| Problem::new(&remote.id, error.to_string());
        let (mut http, inspection) = remote.connect(session, access, &progress).map_err(problem)?;
        let catalog = valid_catalog(&identity.server_ref, &identity, &inspection)?;
        let record = probe::exercise(
            &mut http,
            &inspection.listing,
            &self.allowed_tools(),
            &ProbeEnvironment { inputs: &self.inputs, root: String::new(), is_isolated: false },
            &mut |step| progress.show(step),
        );
        let (record, redactor) = (record.map_err(problem)?, http.redactor().clone());
        Ok((catalog, ProbedServer { identity, inspection, record, sandbox: None, redactor }))
    }

    pub fn warn_of_unknown_tools(&self, probed_servers: &[ProbedServer]) {
        let is_unknown = |name: &&String| {
            !probed_servers.is_empty() && !probed_servers.iter().any(|server| server.record.lists(name))
        };
        let warn =
            |flag: &str, name: &String| Safe::new(format!("{flag}: no server lists a tool called {}", quoted(name)));
        let allowed = self.allow_tool.iter().filter(is_unknown).map(|name| warn("--allow-tool", name));
        let given = self.inputs.names().filter(is_unknown).map(|name| warn("--inputs", name));
        output::complain(WARNING, &allowed.chain(given).collect::<Vec<_>>());
    }
}

/// A server whose catalog cannot be scanned in full gets no grade, and so no probe.
fn valid_catalog(name: &str, identity: &Identity, inspection: &Inspection) -> Result<Catalog, Problem> {
    let catalog = Catalog::new(name, identity, inspection)?;
    catalog.problems().into_iter().next().map_or(Ok(catalog), Err)
}
