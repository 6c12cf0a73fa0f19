//! Benign use under recording: declared against observed.
//!
//! [`run`] uses the server and keeps everything, unredacted. [`Summary`] is what that shows, with
//! secrets masked and noise left out. [`evidence`] writes both.

mod activity;
mod case;
mod differences;
mod evidence;
mod findings;
mod mask;
mod metadata;
mod reach;
mod run;
mod source;
mod steps;
mod summarise;
mod summary;
mod unmeasured;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use evidence::{check_folder, write_text};
pub use run::{Consent, Fixtures, Inputs};
pub use summary::Summary;

use crate::mcp::Revision;
use crate::sandbox::{Line, Program, Reach, Upstream};
use crate::target::{Options, Target};
use case::Case;
use mask::Masker;
use toolvet_core::doc::Problem;
use toolvet_core::finding::Threshold;
use toolvet_core::load::Gathered;
use toolvet_core::report::Report;
use toolvet_core::scan;

pub struct Request<'r> {
    pub target: &'r Target,
    pub line: &'r Line,
    pub options: &'r Options,
    /// The policy and the advisories for the static findings.
    pub scan: &'r scan::Request<'r>,
    pub protocol: Option<Revision>,
    /// The port and the path, for a server that speaks Streamable HTTP.
    pub http: Option<(u16, &'r str)>,
    /// In place of the folder that the launch line leads to.
    pub source: Option<PathBuf>,
    /// Finds and reads the files in a folder of code.
    pub read_source: fn(&Path) -> Gathered,
    pub consent: Consent,
    pub fixtures: Fixtures,
    pub upstream: Option<Upstream>,
    pub idle: Duration,
    /// Once set, the run goes on to its shutdown.
    pub interruption: &'r AtomicBool,
    pub progress: &'r dyn Fn(&str),
}

impl Request<'_> {
    fn is_interrupted(&self) -> bool {
        self.interruption.load(Ordering::SeqCst)
    }

    /// With no threshold.
    fn scanned(&self, gathered: &Gathered, source_path: &str) -> Report {
        let (sources, coverage, fail_on) = (&gathered.sources[..], &gathered.coverage, Some(Threshold(None)));
        scan::run(&scan::Request { sources, coverage, source_type: None, source_path, fail_on, ..*self.scan })
    }
}

/// A server that fails to start or to answer still leaves evidence, and a summary that says so.
pub fn observe(request: &Request, folder: &Path) -> Result<Summary, Problem> {
    let problem = |cause: String| Problem::new(&request.target.id, cause);
    let (options, mut timeline) = (request.options, run::Timeline::starting_now());
    (request.progress)(if request.line.package.is_some() { "fetching" } else { "preparing the sandbox" });
    let reach = Reach { mounts: &options.mounts, variables: &options.variables, is_sealed: true };
    let program = Program::resolve(request.line, &reach).map_err(problem)?;
    let fetch_time = timeline.age();

    (request.progress)("scanning the source");
    let source = source::Source::read(request.source.clone().or_else(|| program.code()), request);
    let record = run::run(request, &program, fetch_time, &mut timeline).map_err(problem)?;

    (request.progress)("writing the evidence");
    let masker = Masker::new(request, &record.canaries);
    let case = Case { request, program: &program, source: &source, record: &record, timeline: &timeline, masker };
    let summary = summarise::summarise(&case);
    evidence::write(&case, &summary, folder)?;
    Ok(summary)
}
