//! Benign use under recording: what a server declares, compared with what it does.
//!
//! [`run`] uses the server and keeps everything, unredacted. [`Summary`] is what that shows, with
//! secrets masked and noise left out. [`evidence`] writes both.

mod activity;
mod calls;
mod credentials;
mod differences;
mod error;
mod evidence;
mod findings;
mod fixtures;
mod metadata;
mod observation;
mod reachability;
mod request;
mod run;
mod source;
mod steps;
mod summarise;
mod summary;
mod unmeasured;

use std::path::Path;

pub use calls::{CallPlan, Inputs};
pub use error::ObserveError;
pub use evidence::{check_folder, write_text};
pub use fixtures::SeedFiles;
pub use request::Request;
pub use summary::Summary;

use crate::sandbox::{Exposure, Program};
use observation::Observation;

/// A server that fails to start or to answer still leaves evidence, and a summary that says so.
pub fn observe(request: &Request, folder: &Path) -> Result<Summary, ObserveError> {
    let (options, mut timeline) = (request.options, run::Timeline::starting_now());
    (request.progress)(if request.line.package.is_some() { "fetching" } else { "preparing the sandbox" });
    let exposure = Exposure { mounts: &options.mounts, variables: &options.variables, is_isolated: true };
    let program = Program::resolve(request.line, &exposure)?;
    let fetch_time = timeline.age();

    (request.progress)("scanning the source");
    let source = source::SourceScan::read(request.source.clone().or_else(|| program.code()), request);
    let record = run::run(request, &program, fetch_time, &mut timeline)?;

    (request.progress)("writing the evidence");
    let redactor = &credentials::redactor(request).with_recognizer(record.canaries.clone());
    let run =
        Observation { request, program: &program, source: &source, record: &record, timeline: &timeline, redactor };
    let summary = summarise::summarise(&run);
    evidence::write(&run, &summary, folder).map_err(ObserveError::Evidence)?;
    Ok(summary)
}
