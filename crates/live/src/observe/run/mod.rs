//! Uses the server, and keeps all that happens. Nothing here is redacted.

#[cfg(unix)]
mod bridge;
mod connector;
mod conversation;
mod error;
mod install;
mod recorder;
mod scripts;
mod server;
mod session;
mod timeline;

pub use conversation::Exchange;
pub use recorder::{Cursor, Record, Recorder};
pub use timeline::{Phase, Span, Timeline};

use super::{ObserveError, Request};
use crate::sandbox::Program;
use server::Server;

pub fn run(request: &Request, program: &Program, recorder: &Recorder) -> Result<(), ObserveError> {
    scripts::run_all(request, program, recorder)?;

    recorder.open_window(Phase::Preparation, None);
    let server = Server::open(program, recorder, recorder.transcript.clone(), request.upstream.clone())?;
    server
        .with(|sandbox| sandbox.write_files(program.stand_ins(&request.options.fixtures)))
        .map_err(ObserveError::SeedFiles)?;
    server.written_files();
    session::converse(request, &server, recorder);
    server.finish();
    Ok(())
}
