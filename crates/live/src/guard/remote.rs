//! Offers a remote server on standard input and output. Each open request has a thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::client::{self, TIME_TO_FINISH};
use super::filter::{Filter, Relayed};
use super::log::{Action, with_given_secrets};
use super::message::Line;
use crate::inspect::List;
use crate::mcp::http::{HttpTransport, Messages, Refusal, Relay};
use crate::mcp::{Fault, INITIALIZE, INITIALIZED, locked};

const MAX_THREADS: usize = 512;
/// Reading an answered stream to its end keeps the connection for the next request, but a server may never end it.
const MAX_THREADS_TO_LINGER: usize = 16;
const MAX_RESUMPTIONS: usize = 1000;
const MAX_FAILURES_TO_LISTEN: u64 = 5;
const TICK: Duration = Duration::from_millis(10);

enum Event {
    InputRead,
    InputClosed,
    StreamEnded(Fault),
}

struct Remote {
    filter: Filter,
    relay: Relay,
    transport: HttpTransport,
    threads: AtomicUsize,
    /// What [`Relay::refreshes`] was when the filter was last told of the credentials.
    known_refreshes: Mutex<Option<usize>>,
}

/// One line of the client's.
struct Outgoing {
    text: String,
    parsed: Value,
    /// Those of its requests, as JSON.
    ids: Vec<String>,
    /// From then on the client may use the same ids for other requests.
    is_answered: AtomicBool,
}

/// Ends when the client has gone, or with the one stream of an HTTP+SSE server.
pub fn relay_http(filter: Filter, relay: Relay, transport: HttpTransport) -> Result<(), Fault> {
    let remote = Arc::new(Remote { filter, relay, transport, threads: 0.into(), known_refreshes: None.into() });
    remote.learn_credentials();
    let (events, inbox) = mpsc::channel();
    remote.filter.note(Action::Started, "launch", None);
    let closing = events.clone();
    remote.spawn(move |_| {
        if client::wait_until_closed() {
            let _ = closing.send(Event::InputClosed);
        }
    })?;
    remote.spawn(move |remote| {
        if let Err(fault) = remote.converse(&events) {
            let _ = events.send(Event::StreamEnded(fault));
        }
    })?;

    let (mut event, mut is_read) = (inbox.recv().ok(), false);
    let mut progress = (Instant::now(), remote.filter.answered());
    while progress.0.elapsed() < TIME_TO_FINISH {
        match event {
            Some(Event::StreamEnded(fault)) => return Err(fault),
            Some(Event::InputRead) => is_read = true,
            Some(Event::InputClosed) | None => {}
        }
        if is_read && !remote.filter.awaits_any() {
            break;
        } else if remote.filter.answered() != progress.1 {
            progress = (Instant::now(), remote.filter.answered());
        }
        thread::sleep(TICK);
        event = inbox.try_recv().ok();
    }
    remote.relay.hang_up();
    remote.filter.note(Action::Stopped, "launch", None);
    Ok(())
}

impl Remote {
    fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) -> Result<(), Fault> {
        let remote = Arc::clone(self);
        let run = move || {
            work(&remote);
            remote.threads.fetch_sub(1, Ordering::Relaxed);
        };
        if self.threads.fetch_add(1, Ordering::Relaxed) < MAX_THREADS && thread::Builder::new().spawn(run).is_ok() {
            return Ok(());
        }
        self.threads.fetch_sub(1, Ordering::Relaxed);
        Err(Fault::new("too many requests are open"))
    }

    /// A server can repeat any token that it was sent, so each is masked in what the guard writes.
    fn learn_credentials(&self) {
        let (mut known, refreshes) = (locked(&self.known_refreshes), self.relay.refreshes());
        if known.replace(refreshes) != Some(refreshes) {
            self.filter.redact_with(with_given_secrets(self.relay.redactor(), &[]));
        }
    }

    fn converse(self: &Arc<Self>, events: &Sender<Event>) -> Result<(), Fault> {
        if self.transport == HttpTransport::Sse {
            let (mut stream, events) = (self.relay.open_sse()?, events.clone());
            self.spawn(move |remote| {
                let fault = remote.deliver(&mut stream, None).err();
                let _ = events.send(Event::StreamEnded(fault.unwrap_or(Fault::new("the server ended its stream"))));
            })?;
        }
        client::read(&self.filter, |line| {
            self.forward(Outgoing::of(&line));
            Ok(())
        });
        let _ = events.send(Event::InputRead);
        Ok(())
    }

    /// What must reach the server in order is sent from this thread.
    fn forward(self: &Arc<Self>, line: Outgoing) {
        let (line, is_sse) = (Arc::new(line), self.transport == HttpTransport::Sse);
        let own = Arc::clone(&line);
        let started = if !line.ids.is_empty() && line.parsed["method"] != INITIALIZE {
            self.spawn(move |remote| remote.finish(&own, remote.relay.post(&own.text, &own.parsed)))
        } else {
            match self.relay.post(&line.text, &line.parsed) {
                Ok(_) if line.parsed["method"] == INITIALIZED && !is_sse => self.spawn(|remote| remote.listen()),
                Ok(_) if line.ids.is_empty() => Ok(()),
                posted => self.spawn(move |remote| remote.finish(&own, posted)),
            }
        };
        started.unwrap_or_else(|fault| self.fail(&line, &fault));
    }

    fn finish(&self, line: &Outgoing, posted: Result<Messages, Refusal>) {
        let outcome = match (posted, &line.ids[..]) {
            (Ok(_), _) if self.transport == HttpTransport::Sse => return,
            (Ok(messages), _) => self.read_answers(line, messages),
            // SDKs make up an id when they turn a request away, and a client would not know it for its own.
            (Err(Refusal { error: Some(error), .. }), [_]) => {
                let answer = json!({ "jsonrpc": "2.0", "id": line.parsed["id"], "error": error });
                self.send(answer.to_string().into(), Some(line))
            }
            (Err(refusal), _) => Err(refusal.fault),
        };
        match outcome {
            Err(fault) => self.fail(line, &fault),
            Ok(()) if self.awaits(line) => self.fail(line, &Fault::new("the response ended without an answer")),
            Ok(()) => {}
        }
    }

    fn read_answers(&self, line: &Outgoing, mut messages: Messages) -> Result<(), Fault> {
        for _ in 0..MAX_RESUMPTIONS {
            self.deliver(&mut messages, Some(line))?;
            if !self.awaits(line) || !messages.can_be_resumed() {
                break;
            }
            messages = self.relay.listen(Some(messages))?;
        }
        Ok(())
    }

    /// A server need not offer this stream, so a failure is no news.
    fn listen(&self) {
        let (mut ended, mut failures) = (None, 0);
        while failures < MAX_FAILURES_TO_LISTEN {
            match self.relay.listen(ended.take()) {
                Ok(mut messages) => {
                    (ended, failures) = (self.deliver(&mut messages, None).is_ok().then_some(messages), 0);
                }
                Err(Fault::Status { code: 400..500, .. } | Fault::Malformed(_)) => return,
                Err(_) => {
                    failures += 1;
                    thread::sleep(Duration::from_secs(failures * failures));
                }
            }
        }
    }

    /// With `line`, it stops once that is cancelled: in the stateless era, closing the stream is how a server is told.
    fn deliver(&self, messages: &mut Messages, line: Option<&Outgoing>) -> Result<(), Fault> {
        while let Some(message) = messages.next().transpose()? {
            let was_awaited = line.is_none_or(|line| self.awaits(line));
            self.send(message, line)?;
            let may_linger = was_awaited && self.threads.load(Ordering::Relaxed) <= MAX_THREADS_TO_LINGER;
            if line.is_some_and(|line| !self.awaits(line)) && !may_linger {
                break;
            }
        }
        Ok(())
    }

    fn send(&self, mut message: Vec<u8>, answers: Option<&Outgoing>) -> Result<(), Fault> {
        // Over HTTP a message may take several lines.
        message.truncate(message.trim_ascii_end().len());
        message.iter_mut().filter(|byte| matches!(**byte, b'\r' | b'\n')).for_each(|byte| *byte = b' ');
        message.push(b'\n');
        self.learn_credentials();
        let Some(onward) = self.filter.of_server(Ok(message)).onward else { return Ok(()) };
        answers.inspect(|line| line.is_answered.store(!self.awaits(line), Ordering::Relaxed));
        let method = answers.and_then(|line| line.parsed["method"].as_str());
        if method.is_some_and(|method| method == INITIALIZE || method == List::Tools.method())
            && let Ok(line) = Line::parse(onward.bytes().into())
        {
            line.messages().filter_map(|message| message.get("result")).for_each(|result| self.relay.learn(result));
        }
        client::send(onward.bytes()).map_err(|_| Fault::new("the client has gone"))
    }

    fn awaits(&self, line: &Outgoing) -> bool {
        !line.is_answered.load(Ordering::Relaxed) && line.ids.iter().any(|id| self.filter.awaits(id))
    }

    fn fail(&self, line: &Outgoing, fault: &Fault) {
        self.filter.note(Action::Failed, "a message", Some(fault.to_string()));
        let open = line.ids.iter().filter(|_| !line.is_answered.load(Ordering::Relaxed));
        for error in open.filter_map(|id| self.filter.fail(id, &fault.to_string())) {
            // If the client has gone, the end of its input will say so.
            let _ = client::send(error.as_bytes());
        }
    }
}

impl Outgoing {
    fn of(line: &Relayed) -> Self {
        let text = String::from_utf8_lossy(line.bytes()).into_owned();
        let parsed: Value = serde_json::from_str(&text).unwrap_or_default();
        let messages = parsed.as_array().map_or(std::slice::from_ref(&parsed), Vec::as_slice);
        let requests = messages.iter().filter(|message| message.get("method").is_some());
        let ids = requests.filter_map(|request| Some(request.get("id")?.to_string())).collect();
        Self { text, parsed, ids, is_answered: false.into() }
    }
}
