//! An index behind a web server: its flags, and reading its files.

use std::time::Duration;

use clap::Args;

use crate::cli::Failure;
use crate::cli::live::{DEFAULT_TIMEOUT, Web, timeout};
use crate::trust::{Store, WebFolder};
use toolvet_core::doc::Problem;
use toolvet_live::mcp::http::{Endpoint, Plain};

#[derive(Args)]
pub struct WebFlags {
    #[command(flatten)]
    web: Web,

    /// Time limit for each request to the index, such as 30s or 2m [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = timeout)]
    timeout: Option<Duration>,
}

impl WebFlags {
    pub fn store(&self, location: &str) -> Result<Store, Failure> {
        store(location, &self.web, self.timeout.unwrap_or(DEFAULT_TIMEOUT))
    }
}

/// `location` is a folder or an address.
pub fn store(location: &str, web: &Web, timeout: Duration) -> Result<Store, Failure> {
    let roots = web.roots()?;
    if !location.contains("://") {
        return Ok(Store::Folder(location.into()));
    }
    let base = web.endpoint("--index", location)?;
    let client =
        Plain::new(&base, &roots, timeout).map_err(|cause| Problem::new(&base.to_string(), cause.to_string()))?;
    Ok(Store::Web(Box::new(WebIndex { base, client })))
}

struct WebIndex {
    base: Endpoint,
    client: Plain,
}

impl WebFolder for WebIndex {
    fn place(&self, name: &str) -> String {
        format!("{}/{name}", self.base.to_string().split('?').next().unwrap_or_default().trim_end_matches('/'))
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let mut url = self.base.url().clone();
        // As one segment, a name cannot lead out of the index.
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push(name);
        }
        let problem = |cause: String| Problem::new(&self.place(name), cause);
        let file = Endpoint::parse(url.as_str(), true).map_err(|cause| problem(cause.to_string()))?;
        self.client.get(&file).map_err(|cause| problem(cause.to_string()))
    }
}
