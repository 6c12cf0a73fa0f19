//! The flags that name one remote server: its address, or its entry in a config.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::{Connection, Remote};
use crate::cli::Failure;

#[derive(Args)]
#[command(group = ArgGroup::new("target").args(["address", "url", "config"]).required(true))]
pub struct RemoteTarget {
    /// The server's address
    #[arg(value_name = "URL", conflicts_with = "server")]
    pub address: Option<String>,

    /// The same as URL
    #[arg(long, value_name = "URL", conflicts_with = "server")]
    url: Option<String>,

    /// Take the address from this client config
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// The server in the config [default: its only remote one]
    #[arg(long, value_name = "ID", requires = "config")]
    server: Option<String>,
}

impl RemoteTarget {
    pub(in crate::cli) fn remote(&self, connection: &Connection) -> Result<Remote, Failure> {
        match (&self.config, &self.address) {
            (Some(config), _) => Remote::in_config(config, self.server.as_deref(), connection),
            (_, Some(url)) => Remote::given_as("URL", url, connection),
            _ => Remote::at(self.url.as_deref().unwrap_or_default(), connection),
        }
    }
}
