//! Uses the server, and keeps all that happens. Nothing here is redacted.

#[cfg(unix)]
mod bridge;
mod connector;
mod conversation;
mod error;
mod install;
mod server;
mod session;
mod timeline;

use std::sync::Arc;
use std::time::Duration;

pub use conversation::{Conversation, Exchange};
pub use install::Install;
pub use timeline::{Phase, Span, Timeline};

use super::{ObserveError, Request};
use crate::mcp::Entry;
use crate::sandbox::{Action, Canaries, Event, EventLog, Limits, Program};
use crate::target::MAX_TASKS;

/// For all but the idle time.
const WORKING_TIME: Duration = Duration::from_secs(2 * 3600);

pub struct Record {
    pub canaries: Arc<Canaries>,
    pub limits: Limits,
    pub install: Install,
    pub conversation: Conversation,
    pub transcript: Vec<Entry>,
    /// Of the install and of the server, in order.
    pub events: Vec<Event>,
}

pub fn run(
    request: &Request,
    program: &Program,
    fetch_time: Duration,
    timeline: &mut Timeline,
) -> Result<Record, ObserveError> {
    let canaries = Arc::new(Canaries::fresh()?);
    let log = EventLog::default();
    let limits =
        Limits { lifetime: WORKING_TIME + request.idle, memory_bytes: request.options.memory_bytes, tasks: MAX_TASKS };
    let mut install = Install::discover(program, fetch_time);
    install.run_scripts(request, program, &canaries, limits, &log, timeline)?;

    timeline.open(Phase::Preparation, None);
    let server = server::Server::open(program, &canaries, limits, &log, request.upstream.clone())?;
    let seeded = server.with(|sandbox| sandbox.write_files(request.fixtures.files.clone()));
    seeded.map_err(ObserveError::SeedFiles)?;
    server.written_files();
    let conversation = session::converse(request, &server, timeline);
    let transcript = server.finish();
    let mut events = log.take();
    timeline.close();
    events.retain(|event| matches!(event.action, Action::Gap(_)) || timeline.phase_at(event.at) != Phase::Preparation);
    Ok(Record { canaries, limits, install, conversation, transcript, events })
}
