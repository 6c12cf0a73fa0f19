//! The flags that name servers.

use std::path::PathBuf;

use clap::Args;

use super::Session;
use crate::cli::Failure;
use crate::cli::output::{WARNING, complain};
use toolvet_live::target::{self, Choice, Given, Kind, Options, Target};

#[derive(Args)]
pub struct Targets {
    /// A script or its folder, a .mcpr file, npm/NAME, pypi/NAME, github/OWNER/NAME or oci/IMAGE; a package may end in @VERSION
    #[arg(value_name = "TARGET")]
    pub names: Vec<String>,

    /// The command line that starts a server; it is not run through a shell
    #[arg(long, value_name = "LINE")]
    command: Vec<String>,

    /// A remote server's address
    #[arg(long, value_name = "URL")]
    pub url: Vec<String>,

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

impl Targets {
    /// Each target gets an id that no other has.
    pub(in crate::cli) fn resolve(
        &self,
        options: &Options,
        session: &Session,
        takes_several: bool,
    ) -> Result<Vec<Target>, Failure> {
        let given = Given { arguments: &self.arguments, variables: &options.variables };
        let named = self.names.iter().map(|name| Target::named(name, &given));
        let commands = self.command.iter().map(|command| Target::of_command(command, &given));
        let mut targets = named.chain(commands).collect::<Result<Vec<_>, _>>()?;
        if let Some(config) = &self.config {
            let choice =
                if self.all { Choice::All } else { Choice::Named { ids: &self.server, offers_all: takes_several } };
            targets.extend(target::from_config(config, &super::configured::read_config(config)?, &choice, &given)?);
        }
        targets.extend(self.url.iter().map(|url| Target::at(url)));
        if matches!(targets[..], [Target { kind: Kind::Remote(_), .. }]) && !self.arguments.is_empty() {
            complain(WARNING, &["the arguments after `--` are for a local server, and this one is remote"]);
        }
        match (targets.as_mut_slice(), &session.server_id) {
            ([], _) => {
                return Err(Failure::new(
                    "name a server: a TARGET such as server.js or npm/NAME, --command or --config",
                ));
            }
            ([only], Some(id)) => only.id.clone_from(id),
            ([_], None) => {}
            _ if !takes_several => return Err(Failure::new("this command takes one server at a time; name only one")),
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
