//! The flags for listing a server that hold for any transport.

use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use jiff::SignedDuration;

use toolvet_live::mcp::{Budget, Revision};

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Args)]
#[command(next_help_heading = "Inspection")]
pub struct Session {
    /// The server's id in reports, policies and baselines [default: its id in the config, or the name of its host, package or script]
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub server_id: Option<String>,

    /// Use only this protocol revision, such as 2025-11-25 [default: the latest that the server speaks, both with and without the initialize handshake]
    #[arg(long, value_name = "REVISION")]
    pub protocol: Option<Revision>,

    /// Time limit for listing a remote server, and for any other request, such as 30s or 2m [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = timeout)]
    pub timeout: Option<Duration>,
}

impl Session {
    pub fn budget(&self) -> Budget {
        Budget::starting_now(self.timeout())
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Option<Duration> {
    text.parse::<SignedDuration>().or_else(|_| format!("{text}s").parse()).ok()?.try_into().ok()
}

pub fn timeout(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_secs(1)..=Duration::from_secs(3600);
    duration(text).filter(|time| allowed.contains(time)).ok_or("expected a time from 1s to 1h, such as 30s")
}
