//! The flags that name servers to run, and that say how they run.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::cli::Failure;
use crate::cli::inspect::Session;
use crate::cli::output::{self, WARNING};
use crate::probe::Options;
use crate::probe::target::{self, Choice, Given, Target};

#[derive(Args)]
pub struct Targets {
    /// A script or its folder, a .mcpr file, npm/NAME, pypi/NAME or github/OWNER/NAME; a package may end in @VERSION
    #[arg(value_name = "TARGET")]
    pub names: Vec<String>,

    /// The line that starts a server; no shell reads it
    #[arg(long, value_name = "LINE")]
    command: Vec<String>,

    /// Take servers from this client config
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// A server in the config [default: its only one]
    #[arg(long, value_name = "ID", requires = "config")]
    server: Vec<String>,

    /// Every server in the config that is not disabled
    #[arg(long, requires = "config", conflicts_with = "server")]
    pub all: bool,

    /// The server's own arguments
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Sandbox")]
pub struct Confinement {
    /// Give the server this variable, and let a config expand it; repeatable
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,

    /// Also show the server this file or folder, read-only and with credential files masked; repeatable
    #[arg(long, value_name = "PATH")]
    mount: Vec<PathBuf>,

    /// Stop a server whose processes use more memory than this
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = clap::value_parser!(u64).range(16..=1 << 20))]
    max_memory: u64,

    /// Run the server with all your rights, your files and your network
    #[arg(long, conflicts_with_all = ["mount", "max_memory"])]
    pub no_sandbox: bool,
}

impl Confinement {
    pub(in crate::cli) fn options(&self, timeout: Duration) -> Result<Options, Failure> {
        let variable = |given: &String| match given.split_once('=') {
            Some(("", _)) => Err(Failure::new("--env: expected NAME or NAME=VALUE")),
            Some((name, value)) => Ok((name.into(), value.into())),
            None => std::env::var(given).map(|value| (given.clone(), value)).map_err(|_| {
                // It may be a value that was given in place of a name.
                let is_a_name = given.bytes().all(|b| b.is_ascii_uppercase() || b == b'_');
                Failure::new(format!(
                    "--env: {} is not set",
                    if is_a_name { given } else { "a variable that it names" }
                ))
            }),
        };
        Ok(Options {
            mounts: self.mount.clone(),
            variables: self.env.iter().map(variable).collect::<Result<_, _>>()?,
            is_sealed: !self.no_sandbox,
            memory_bytes: self.max_memory << 20,
            timeout,
        })
    }

    pub fn warn(&self) {
        if self.no_sandbox {
            output::complain(WARNING, &["--no-sandbox: the server can read your files and reach the network"]);
        }
    }
}

impl Targets {
    /// `others` are targets that the command has flags of its own for. Each target gets an id that no other has.
    pub(in crate::cli) fn resolve(
        &self,
        others: Vec<Target>,
        options: &Options,
        session: &Session,
    ) -> Result<Vec<Target>, Failure> {
        let given = Given { arguments: &self.arguments, variables: &options.variables };
        let named = self.names.iter().map(|name| Target::named(name, &given));
        let commands = self.command.iter().map(|command| Target::of_command(command, &given));
        let mut targets = named.chain(commands).collect::<Result<Vec<_>, _>>()?;
        if let Some(config) = &self.config {
            let choice = if self.all { Choice::All } else { Choice::Named(&self.server) };
            targets.extend(target::from_config(config, &choice, &given)?);
        }
        targets.extend(others);
        match (targets.as_mut_slice(), &session.server_id) {
            ([], _) => return Err(Failure::new("name a server: a TARGET, --command or --config")),
            ([only], Some(id)) => only.id.clone_from(id),
            ([_], None) => {}
            (_, Some(_)) => return Err(Failure::new("--server-id names one server, and there are several")),
            _ if !self.arguments.is_empty() => {
                return Err(Failure::new(
                    "the arguments after `--` are for one server; give each its own with --command",
                ));
            }
            _ => {}
        }
        for index in 1..targets.len() {
            let id = targets[index].id.clone();
            let free = (1..).map(|count| if count == 1 { id.clone() } else { format!("{id}-{count}") });
            targets[index].id =
                { free }.find(|id| targets[..index].iter().all(|other| other.id != *id)).unwrap_or_default();
        }
        Ok(targets)
    }

    /// The files that no output may replace.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.command.iter().flat_map(|command| command.split_whitespace());
        let named = self.names.iter().chain(&self.arguments).map(String::as_str).chain(words);
        named.map(PathBuf::from).chain(self.config.clone()).collect()
    }
}

/// What a report says that it is of.
pub fn described(targets: &[&Target]) -> String {
    match targets {
        [only] => only.reference.clone(),
        _ => targets.iter().map(|target| target.id.as_str()).collect::<Vec<_>>().join(", "),
    }
}
