//! The flags that say how a local server runs.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::cli::Failure;
use crate::cli::output::{self, WARNING};
use toolvet_live::sandbox::{Engine, SeedFiles};
use toolvet_live::target::Options;

#[derive(Clone, Copy, ValueEnum)]
pub enum EngineName {
    Docker,
    Podman,
}

#[derive(Args)]
#[command(next_help_heading = "Sandbox")]
pub struct SandboxFlags {
    /// Give the server this variable, and let a config expand it; repeatable
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,

    /// Also show the server this file or folder, read-only and with credential files masked; repeatable
    #[arg(long, value_name = "PATH")]
    mount: Vec<PathBuf>,

    /// Copy this folder's content into the server's working folder, and into the stand-in for each folder that it is given
    #[arg(long, value_name = "DIR")]
    pub fixtures_dir: Option<PathBuf>,

    /// Run images and npm and PyPI servers with this client, which isolates but does not watch [default: none on Linux; elsewhere, the one on the PATH]
    #[arg(long, value_name = "CLIENT", conflicts_with_all = ["mount", "no_sandbox"])]
    pub engine: Option<EngineName>,

    /// Stop a server whose processes use more memory than this
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = crate::cli::values::number::<u64>(16..=1 << 20))]
    max_memory: u64,

    /// Time limit for fetching an image, or a package with its dependencies, such as 90s or 10m
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = super::session::timeout)]
    fetch_timeout: Duration,

    /// Run the server with all your rights, your files and your network
    #[arg(long, conflicts_with_all = ["mount", "max_memory"])]
    pub no_sandbox: bool,
}

impl SandboxFlags {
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
        if let Some(missing) = self.mount.iter().find(|path| !path.exists()) {
            return Err(Failure::new(format!("--mount {}: no such file or folder", missing.display())));
        }
        Ok(Options {
            mounts: self.mount.clone(),
            variables: self.env.iter().map(variable).collect::<Result<_, _>>()?,
            is_isolated: !self.no_sandbox,
            engine: match self.engine {
                Some(EngineName::Docker) => Some(Engine::Docker),
                Some(EngineName::Podman) => Some(Engine::Podman),
                None => Engine::of_this_system().filter(|_| !self.no_sandbox),
            },
            fixtures: self.fixtures_dir.as_deref().map(SeedFiles::read).transpose()?.unwrap_or_default(),
            memory_bytes: self.max_memory << 20,
            timeout,
            fetch_timeout: self.fetch_timeout,
        })
    }

    pub fn warn(&self) {
        if self.no_sandbox {
            output::complain(WARNING, &["--no-sandbox: the server can read your files and reach the network"]);
        }
    }
}
