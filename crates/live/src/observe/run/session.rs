//! The steps of a conversation: start, list, one call a tool, idle, list again, shut down.

use std::collections::VecDeque;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::connector::Connector;
use super::conversation::{Conversation, Exchange};
use super::error::RunError;
use super::server::Server;
use super::{Phase, Recorder};
use crate::inspect::{List, read_list};
use crate::mcp::{CALL, CallOutcome, Client, Error, Fault, Response};
use crate::observe::Request;
use crate::observe::calls::{InputSource, Skip};
use crate::observe::metadata::{Lists, value_of};
use crate::probe::{name_of, rank};
use crate::sandbox::WORK;
use toolvet_core::doc::Node;

/// Time for what a start or a call set off to show, before the next window opens.
const SETTLE_AFTER_START: Duration = Duration::from_millis(500);
const SETTLE_AFTER_CALL: Duration = Duration::from_millis(150);
const TICK: Duration = Duration::from_millis(200);
const DYING_TIME: Duration = Duration::from_secs(1);
const MAX_RESTARTS: usize = 10;
const MAX_TOOLS: usize = 1000;

struct Session<'s> {
    request: &'s Request<'s>,
    server: &'s Server<'s>,
    recorder: &'s Recorder,
    window: usize,
    conversation: Conversation,
    /// Each tool that is still to be called, with its definition and its arguments.
    queue: VecDeque<(String, Value, (InputSource, Value))>,
    known: Vec<String>,
    connector: Connector<'s>,
}

pub fn converse(request: &Request, server: &Server, recorder: &Recorder) {
    let mut session = Session {
        request,
        server,
        recorder,
        window: 0,
        conversation: Conversation::default(),
        queue: VecDeque::new(),
        known: Vec::new(),
        connector: Connector::new(request, server),
    };
    let outcome = (0..=MAX_RESTARTS).map(|_| session.use_server()).find(|outcome| !matches!(outcome, Ok(false)));
    let outcome = outcome.unwrap_or(Err(RunError::TooManyRestarts(MAX_RESTARTS)));
    (request.progress)("shutting down");
    // Over HTTP, a server's death shows only as a broken reply.
    let ending = request.http.filter(|_| outcome.is_err()).and_then(|_| server.ending(DYING_TIME));
    drop(session.connector);
    server.shut_down();
    session.recorder.note_stored(server.written_files());

    let Session { mut conversation, queue, .. } = session;
    let interruption = (!queue.is_empty()).then(|| RunError::CallsInterrupted.to_string());
    conversation.failure = outcome.err().map(|cause| with_ending(cause.to_string(), ending)).or(interruption);
    conversation.skipped.extend(queue.into_iter().map(|(tool, ..)| (tool, Skip::RunEnded)));
    conversation.ending = server.ending(Duration::ZERO);
    recorder.set_conversation(conversation);
}

fn with_ending(cause: String, ending: Option<String>) -> String {
    match ending {
        Some(ending) if !cause.contains(&ending) => format!("{cause}; the server {ending}"),
        _ => cause,
    }
}

impl Session<'_> {
    fn open(&mut self, phase: Phase, tool: Option<&str>) {
        self.recorder.note_stored(self.server.written_files());
        self.window = self.recorder.open_window(phase, tool);
        self.publish();
    }

    /// Shows the recorder how far the conversation has come.
    fn publish(&self) {
        let mut conversation = self.conversation.clone();
        conversation.skipped.extend(self.queue.iter().map(|(tool, ..)| (tool.clone(), Skip::RunEnded)));
        self.recorder.set_conversation(conversation);
    }

    fn failed(&mut self, error: Error) -> RunError {
        self.conversation.was_cut_off = match error.fault {
            Fault::TimedOut(_) => self.request.http.is_some(),
            ref fault => matches!(fault, Fault::OverLimit(_)),
        };
        error.into()
    }

    /// False if a call brought the server down, and it has to be started again.
    fn use_server(&mut self) -> Result<bool, RunError> {
        if self.request.is_interrupted() {
            return Err(RunError::Interrupted);
        }
        (self.request.progress)("starting");
        self.open(Phase::Start, None);
        let mut transport = self.connector.start()?;
        let pinned = self.conversation.revision.or(self.request.protocol);
        let mut client = Client::open(transport.as_mut(), pinned).map_err(|error| self.failed(error))?;
        if self.conversation.revision.replace(client.revision()).is_none() {
            self.conversation.handshake = value_of(client.handshake());
        }
        self.list(&mut client)?;
        self.publish();
        let _ = client.wait(SETTLE_AFTER_START);

        while !self.request.is_interrupted()
            && let Some((tool, definition, input)) = self.queue.pop_front()
        {
            if !self.call(&mut client, tool, definition, input) {
                let gap = "The server stopped answering and was restarted, so it lost its state between calls";
                self.conversation.gaps.push(gap.into());
                return Ok(false);
            }
        }
        if self.idle(&mut client) {
            self.open(Phase::Listing, None);
            let listed = self.list(&mut client);
            self.conversation.gaps.extend(listed.err().map(|cause| format!("The last listing is missing: {cause}")));
            let late = self.queue.drain(..).filter(|_| !self.request.is_interrupted());
            self.conversation.skipped.extend(late.map(|(tool, ..)| (tool, Skip::ListedLate)));
        }
        self.open(Phase::Shutdown, None);
        Ok(true)
    }

    fn list(&mut self, client: &mut Client) -> Result<(), RunError> {
        let mut lists = Lists::default();
        for list in List::declared_in(client.handshake())? {
            client.renew_budget();
            let pages = match read_list(client, list, &mut |_| {}) {
                // The tools can still be called.
                Err(error) if list != List::Tools && matches!(error.fault, Fault::Rpc { .. }) => {
                    self.conversation.gaps.push(format!("One of the lists is missing: {error}"));
                    continue;
                }
                pages => pages.map_err(|error| self.failed(error))?,
            };
            let items: Vec<Node> = list.items(&pages).collect();
            lists.set(list, &items);
            if list == List::Tools {
                self.learn(items)?;
            }
        }
        self.conversation.times_listed += 1;
        if self.conversation.listings.last().is_none_or(|(_, last)| **last != lists) {
            self.conversation.listings.push((self.window, lists.into()));
        }
        Ok(())
    }

    fn learn(&mut self, mut tools: Vec<Node>) -> Result<(), RunError> {
        let served = self.server.program.folders.iter().find(|folder| folder.starts_with('/'));
        tools.sort_by_cached_key(|tool| rank(*tool));
        for tool in tools {
            let name = name_of(tool).to_owned();
            if self.known.contains(&name) {
                continue;
            } else if self.known.len() == MAX_TOOLS {
                return Err(RunError::TooManyTools(MAX_TOOLS));
            }
            self.known.push(name.clone());
            match self.request.calls.plan(tool, served.map_or(WORK, String::as_str)) {
                Ok(input) => self.queue.push_back((name, value_of(tool), input)),
                Err(reason) => self.conversation.skipped.push((name, reason)),
            }
        }
        Ok(())
    }

    /// False if the server no longer answers.
    fn call(
        &mut self,
        client: &mut Client,
        tool: String,
        definition: Value,
        (source, arguments): (InputSource, Value),
    ) -> bool {
        let number = self.conversation.exchanges.len() + 1;
        (self.request.progress)(&format!("call {number} of {}", number + self.queue.len()));
        self.open(Phase::Call, Some(&tool));
        let (window, params) = (self.window, json!({ "name": tool, "arguments": arguments }));
        let exchange = |outcome, reply, time| {
            let (tool, definition, arguments) = (tool.clone(), definition.clone(), arguments.clone());
            Exchange { tool, definition, source, arguments, outcome, reply, time, window }.into()
        };
        // Should the run be killed during the call, what the server does meanwhile is still held against its tool.
        let pending = Err(Fault::new("the call had not been answered"));
        self.conversation.exchanges.push(exchange(CallOutcome::Unanswered, pending, Duration::ZERO));
        self.publish();
        client.renew_budget();
        let sent = Instant::now();
        let response = client.request(CALL, params);
        let (time, outcome) = (sent.elapsed(), response.as_ref().map_or(CallOutcome::Unanswered, CallOutcome::of));
        // A call that is still running would act in the next one's window.
        let is_stuck = matches!(response, Err(Fault::TimedOut(_) | Fault::OverLimit(_)));
        let as_it_came =
            |response: Response| response.message().document().text()[response.message().span()].to_owned();
        let reply = response.map(as_it_came);
        self.conversation.exchanges[number - 1] = exchange(outcome, reply, time);
        self.publish();
        thread::sleep(SETTLE_AFTER_CALL);
        !is_stuck && self.list(client).is_ok()
    }

    /// False if the server no longer answers.
    fn idle(&mut self, client: &mut Client) -> bool {
        self.open(Phase::Idle, None);
        let (start, mut trouble) = (Instant::now(), None);
        while let Some(left) = self
            .request
            .idle
            .checked_sub(start.elapsed())
            .filter(|_| trouble.is_none() && !self.request.is_interrupted())
        {
            self.recorder.set_idled(start.elapsed());
            let seconds = left.as_secs();
            (self.request.progress)(&format!("idle, {}:{:02} left; Ctrl-C ends it early", seconds / 60, seconds % 60));
            trouble = client.wait(left.min(TICK)).err().map(|fault| fault.to_string());
            trouble = trouble.or_else(|| Some(format!("the server {}", self.server.ending(Duration::ZERO)?)));
        }
        self.conversation.idled = start.elapsed().min(self.request.idle);
        if self.conversation.idled < self.request.idle || trouble.is_some() {
            let cause = trouble.as_deref().unwrap_or("it was interrupted");
            self.conversation.gaps.push(format!("The idle time was cut short: {cause}"));
        }
        trouble.is_none()
    }
}
