//! Uses the server, and keeps all that happens. Nothing here is redacted.

#[cfg(unix)]
mod bridge;
mod calls;
mod conversation;
mod fixtures;
mod install;
mod link;
mod server;
mod session;
mod timeline;

use std::time::Duration;

pub use calls::{Consent, InputSource, Inputs};
pub use conversation::{Conversation, Exchange};
pub use fixtures::Fixtures;
pub use install::Install;
pub use timeline::{Phase, Span, Timeline};

use super::Request;
use crate::mcp::Entry;
use crate::sandbox::{Action, Canaries, Event, Limits, Moment, Program};
use crate::target::MAX_TASKS;

/// For all but the idle time.
const WORKING_TIME: Duration = Duration::from_secs(2 * 3600);

pub struct Record {
    pub canaries: Canaries,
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
) -> Result<Record, String> {
    let canaries = Canaries::fresh()?;
    let limits =
        Limits { lifetime: WORKING_TIME + request.idle, memory_bytes: request.options.memory_bytes, tasks: MAX_TASKS };
    let mut install = Install::prefilter(program, fetch_time);
    let mut events = install.run_scripts(request, program, &canaries, limits, timeline)?;

    timeline.open(Phase::Preparation, None);
    let server = server::Server::enclose(program, &canaries, limits, request.upstream.clone())?;
    let seeded = server.with(|sandbox| sandbox.seed(request.fixtures.files.clone()));
    seeded.map_err(|cause| format!("--fixtures-dir cannot be copied into the sandbox: {cause}"))?;
    server.written_files();
    let conversation = session::converse(request, &server, timeline);
    let (more, transcript) = server.finish();
    events.extend(more);
    timeline.close();
    events.retain(|event| matches!(event.action, Action::Gap(_)) || timeline.phase_at(event.at) != Phase::Preparation);
    Ok(Record { canaries, limits, install, conversation, transcript, events })
}

fn gap(reason: &str) -> Event {
    Event { at: Moment::now(), action: Action::Gap(reason.into()) }
}
