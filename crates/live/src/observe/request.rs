//! What to observe, and how.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::CallPlan;
use crate::inspect::Resolved;
use crate::mcp::Revision;
use crate::sandbox::{LaunchLine, Upstream};
use crate::target::{Options, Target};
use toolvet_core::doc::Problem;
use toolvet_core::finding::Threshold;
use toolvet_core::load::Gathered;
use toolvet_core::report::Report;
use toolvet_core::scan;

pub struct Request<'r> {
    pub target: &'r Target,
    pub line: &'r LaunchLine,
    pub options: &'r Options,
    /// The policy for the static findings.
    pub scan: &'r scan::Request<'r>,
    /// Holds a fetched package against the policy and the advisories, which are read only once it is known.
    pub scan_package: &'r (dyn Fn(&Resolved) -> Result<Report, Problem> + Sync),
    pub protocol: Option<Revision>,
    /// The port and the path, for a server that speaks Streamable HTTP.
    pub http: Option<(u16, &'r str)>,
    /// In place of the folder that the launch line leads to.
    pub source: Option<PathBuf>,
    /// Finds and reads the files in a folder of code.
    pub read_source: fn(&Path) -> Gathered,
    pub calls: CallPlan,
    pub upstream: Option<Upstream>,
    pub idle: Duration,
    /// Once set, the run goes on to its shutdown.
    pub interruption: &'r AtomicBool,
    pub progress: &'r (dyn Fn(&str) + Sync),
}

impl Request<'_> {
    pub(super) fn is_interrupted(&self) -> bool {
        self.interruption.load(Ordering::SeqCst)
    }

    /// With no threshold.
    pub(super) fn scanned(&self, gathered: &Gathered, source_path: &str) -> Report {
        let (files, coverage, fail_on) = (&gathered.parsed[..], &gathered.coverage, Some(Threshold(None)));
        scan::run(&scan::Request { files, coverage, source_type: None, source_path, fail_on, ..*self.scan })
    }
}
