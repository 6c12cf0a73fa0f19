//! Benign use under recording: what a server declares, compared with what it does.
//!
//! [`run`] uses the server and keeps everything, unredacted. [`Summary`] is what that shows, with
//! secrets masked and noise left out. [`evidence`] writes both, from the start of the run on.

mod activity;
mod calls;
mod credentials;
mod differences;
mod error;
mod evidence;
mod findings;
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

pub use calls::CallPlan;
pub use error::ObserveError;
pub use evidence::write_text;
pub use request::Request;
pub use summary::Summary;

use crate::sandbox::{Exposure, Program};
use evidence::{EvidenceFolder, EvidenceWriter};
use run::{Recorder, Timeline};
use source::SourceScan;

/// A server that fails to start or to answer still leaves evidence, and a summary that says so.
pub fn observe(request: &Request, path: &Path) -> Result<Summary, ObserveError> {
    let folder = EvidenceFolder::claim(path).map_err(ObserveError::Evidence)?;
    let (options, timeline) = (request.options, Timeline::starting_now());
    (request.progress)(if request.line.is_fetched() { "fetching" } else { "preparing the sandbox" });
    let exposure = Exposure { mounts: &options.mounts, variables: &options.variables, is_isolated: true, engine: None };
    let mut program = Program::resolve(request.line, &exposure, options.fetch_timeout)?;
    // The folder may lie within the server's own, and it fills while the server runs.
    program.hide(path);
    let recorder = Recorder::new(request, &program, timeline)?;

    (request.progress)("scanning the source");
    let source = SourceScan::read(&program, request).map_err(ObserveError::Package)?;
    let mut writer = EvidenceWriter::new(folder, request, &program, &source, &recorder);
    writer.write_during(|| run::run(request, &program, &recorder))??;

    (request.progress)("writing the evidence");
    writer.finish().map_err(ObserveError::Evidence)
}
