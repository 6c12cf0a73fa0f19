//! The flags for listing a server that hold for any transport.

use std::time::Duration;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use jiff::SignedDuration;

use crate::mcp::{Budget, Revision};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(Args)]
#[command(next_help_heading = "Inspection")]
pub struct Session {
    /// The server's id in reports, policies and baselines [default: its id in the config, or its host name]
    #[arg(long, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub server_id: Option<String>,

    /// Speak only this revision, such as 2025-11-25 [default: the latest of each era that the server speaks]
    #[arg(long, value_name = "REVISION")]
    pub protocol: Option<Revision>,

    /// Time limit for the whole inspection, such as 30s or 2m [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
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
fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse::<SignedDuration>().or_else(|_| format!("{text}s").parse());
    let time = time.ok().and_then(|time| Duration::try_from(time).ok());
    time.filter(|time| (Duration::from_secs(1)..=Duration::from_secs(3600)).contains(time))
        .ok_or("expected a time from 1s to 1h, such as 30s")
}
