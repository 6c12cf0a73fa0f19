//! stdio: one JSON message a line, to a process that a [`Host`] runs.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SendError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use tracing::{debug, trace};

use super::methods::DISCOVER;
use super::{Budget, Era, Fault, Incoming, Limit, Message, Response, Transport};
use toolvet_core::secret::{Redactor, Safe};

/// After this long without an answer to `server/discover`, the server is asked whether it is up.
const SLOW_DISCOVERY: Duration = Duration::from_secs(3);
const PING_ID: u64 = 0;
const MAX_UNSOLICITED_BYTES: usize = 16 << 20;
const MAX_UNSOLICITED_LINES: usize = 100_000;
const MAX_SESSION_BYTES: usize = 1 << 30;
/// How much is still read from a server after we hang up. Then its output is closed.
const MAX_DRAINED_BYTES: usize = 1 << 20;
const MAX_DRAINED_LINES: usize = 1000;
const MAX_ERROR_LINE_LEN: u64 = 1000;
const TICK: Duration = Duration::from_millis(250);

/// Our ends of a server's standard streams.
pub struct Streams {
    pub input: PipeWriter,
    pub output: PipeReader,
    pub errors: PipeReader,
}

pub trait Host {
    type Error: std::error::Error + Send + Sync + 'static;

    /// Starts the server, after ending any that ran before.
    fn start(&mut self) -> Result<Streams, Self::Error>;

    /// How the server ended, such as "exited with code 1", if it does so within `timeout`.
    fn ending(&mut self, timeout: Duration) -> Option<String>;
}

pub struct Stdio<H> {
    pub host: H,
    /// For each request.
    timeout: Duration,
    redactor: Redactor,
    process: Option<Process>,
    /// The line of standard error that best says why the server failed.
    error_line: Arc<Mutex<String>>,
    /// Every line that answered no request, as it came.
    pub unsolicited: String,
    unsolicited_lines: usize,
    /// Limits bytes alone: each request has its own time.
    budget: Budget,
    received: usize,
    /// In the stateless era a client sends no response.
    is_stateless: bool,
}

/// Each stream has a thread, so that a server that neither reads nor writes cannot block us.
struct Process {
    outgoing: Sender<String>,
    incoming: Receiver<Vec<u8>>,
    /// Disconnects once standard error has been read to its end.
    errors_read: Receiver<()>,
}

impl<H: Host> Stdio<H> {
    pub fn new(host: H, timeout: Duration, redactor: Redactor) -> Self {
        Self {
            host,
            timeout,
            redactor,
            process: None,
            error_line: Arc::default(),
            unsolicited: String::new(),
            unsolicited_lines: 0,
            budget: Budget::starting_now(Duration::MAX),
            received: 0,
            is_stateless: false,
        }
    }

    /// The server's own words, unredacted.
    pub fn error_line(&self) -> String {
        self.error_line.lock().map(|line| line.clone()).unwrap_or_default()
    }

    fn process(&mut self) -> Result<&Process, Fault> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                let streams = self.host.start().map_err(|error| Fault::NotStarted(error.into()))?;
                Process::attach(streams, Arc::clone(&self.error_line))
            }
        };
        Ok(self.process.insert(process))
    }

    fn send(&mut self, line: String) -> Result<(), Fault> {
        // A server that has gone is noticed when its answer is awaited.
        let _ = self.process()?.outgoing.send(line + "\n");
        Ok(())
    }

    /// The response to one of `ids`, and which. `None` if there is none by `deadline`.
    fn receive(&mut self, ids: &[u64], deadline: Instant) -> Result<Option<(u64, Response)>, Fault> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let line = match self.process()?.incoming.recv_timeout(left.min(TICK)) {
                Ok(line) => line,
                Err(RecvTimeoutError::Disconnected) => {
                    let how = self.host.ending(self.timeout.min(SLOW_DISCOVERY));
                    // Its last words may still be in the pipe.
                    let _ = self.process()?.errors_read.recv_timeout(Duration::from_secs(1));
                    return Err(ended(how));
                }
                // A child that it left behind may hold its output open.
                Err(RecvTimeoutError::Timeout) => match self.host.ending(Duration::ZERO) {
                    Some(how) => {
                        self.process()?.incoming.recv_timeout(Duration::from_secs(1)).or(Err(ended(Some(how))))?
                    }
                    None => continue,
                },
            };
            self.budget.spend(line.len(), line.len())?;
            self.received += line.len();
            if self.received > MAX_SESSION_BYTES {
                return Err(Limit::Output { bytes: MAX_SESSION_BYTES }.into());
            }
            // Plenty of servers log to standard output, and clients pass over that.
            if line.contains(&b'{')
                && let Ok(incoming) = Incoming::parse(line.clone())
            {
                for answer in incoming.answers().filter(|_| !self.is_stateless).collect::<Vec<_>>() {
                    self.send(answer)?;
                }
                if let Some(id) = ids.iter().find(|id| incoming.responds_to(**id)) {
                    return Ok(incoming.into_response(*id).map(|response| (*id, response)));
                }
            }
            self.keep_unsolicited(&line)?;
        }
        Ok(None)
    }

    fn keep_unsolicited(&mut self, line: &[u8]) -> Result<(), Fault> {
        trace!(bytes = line.len(), "a line of standard output answers no request");
        self.unsolicited_lines += 1;
        if self.unsolicited.len() + line.len() > MAX_UNSOLICITED_BYTES || self.unsolicited_lines > MAX_UNSOLICITED_LINES
        {
            return Err(Limit::Unsolicited { bytes: MAX_UNSOLICITED_BYTES, lines: MAX_UNSOLICITED_LINES }.into());
        }
        self.unsolicited += &String::from_utf8_lossy(line);
        Ok(())
    }

    /// An older server may ignore this request, and a slow one answer it late. A ping tells them apart.
    fn await_discovery(&mut self, id: u64, deadline: Instant) -> Result<Option<(u64, Response)>, Fault> {
        if let Some(answer) = self.receive(&[id], deadline.min(Instant::now() + SLOW_DISCOVERY))? {
            return Ok(Some(answer));
        }
        debug!("`server/discover` has no answer yet; sending a ping to see whether the server is up");
        self.send(format!(r#"{{"jsonrpc":"2.0","id":{PING_ID},"method":"ping"}}"#))?;
        match self.receive(&[id, PING_ID], deadline)? {
            Some((PING_ID, _)) => self.receive(&[id], Instant::now() + Duration::from_secs(1)),
            answer => Ok(answer),
        }
    }
}

fn ended(how: Option<String>) -> Fault {
    Fault::Ended(Safe::new(how.as_deref().unwrap_or("closed its output")))
}

impl Process {
    fn attach(Streams { mut input, output, errors }: Streams, error_line: Arc<Mutex<String>>) -> Self {
        let ((outgoing, to_send), (received, incoming)) = (mpsc::channel::<String>(), mpsc::sync_channel(4));
        thread::spawn(move || to_send.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        thread::spawn(move || pass_on(output, &received));
        let (reading, errors_read) = mpsc::channel();
        thread::spawn(move || {
            keep_error_line(errors, &error_line);
            drop(reading);
        });
        Self { outgoing, incoming, errors_read }
    }
}

/// After we hang up some more is read, so that the server shuts down as it normally would.
fn pass_on(output: PipeReader, received: &SyncSender<Vec<u8>>) {
    let unwanted = pieces(output, Budget::RESPONSE_BYTES as u64 + 1).filter_map(|line| received.send(line).err());
    let mut bytes = 0;
    for SendError(line) in unwanted.take(MAX_DRAINED_LINES) {
        bytes += line.len();
        if bytes > MAX_DRAINED_BYTES {
            break;
        }
    }
}

/// Lines with their ends. One that is longer than `max` comes in several pieces.
pub fn pieces(stream: PipeReader, max: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut stream = BufReader::with_capacity(1 << 16, stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut stream).take(max).read_until(b'\n', &mut line).is_ok_and(|length| length > 0).then_some(line)
    })
}

/// A frame of a stack trace may name an error, and does not say what went wrong.
pub fn mentions_error(line: &str) -> bool {
    line.to_lowercase().contains("error") && !line.trim_start().starts_with("at ")
}

/// The last line that speaks of an error, or else the last. A piece of a line could hold a piece of a secret.
fn keep_error_line(errors: PipeReader, error_line: &Mutex<String>) {
    let (mut has_error, mut is_inside_line) = (false, false);
    for piece in pieces(errors, MAX_ERROR_LINE_LEN) {
        let is_cut = piece.len() as u64 == MAX_ERROR_LINE_LEN && !piece.ends_with(b"\n");
        let line = String::from_utf8_lossy(piece.trim_ascii());
        let is_error = mentions_error(&line);
        if !std::mem::replace(&mut is_inside_line, is_cut)
            && !is_cut
            && !line.is_empty()
            && (is_error || !has_error)
            && let Ok(mut kept) = error_line.lock()
        {
            (*kept, has_error) = (line.into(), is_error);
        }
    }
}

impl<H: Host> Transport for Stdio<H> {
    fn request(&mut self, id: u64, message: &Message) -> Result<Response, Fault> {
        self.is_stateless =
            message.method != DISCOVER && message.revision.is_some_and(|revision| revision.era() == Era::Stateless);
        self.send(message.to_json(Some(id)))?;
        let deadline = Instant::now() + self.timeout;
        if message.method != DISCOVER {
            return Ok(self.receive(&[id], deadline)?.ok_or(Fault::TimedOut(self.timeout))?.1);
        }
        match self.await_discovery(id, deadline) {
            Ok(Some((_, response))) => Ok(response),
            Err(fault @ Fault::OverLimit(_)) => Err(fault),
            // Some older servers die of a method that they do not know. The handshake gets a new process.
            outcome => {
                self.hang_up();
                Err(Fault::Ignored(outcome.err().unwrap_or(Fault::TimedOut(self.timeout)).into()))
            }
        }
    }

    fn notify(&mut self, message: &Message) -> Result<(), Fault> {
        self.send(message.to_json(None))
    }

    fn wait(&mut self, time: Duration) -> Result<(), Fault> {
        self.receive(&[], Instant::now() + time).map(drop)
    }

    fn hang_up(&mut self) {
        if let Some(process) = self.process.take() {
            let _ =
                process.incoming.try_iter().take(MAX_DRAINED_LINES).try_for_each(|line| self.keep_unsolicited(&line));
        }
    }

    fn renew_budget(&mut self) {
        self.budget.renew();
    }

    fn is_refusal(&self, fault: &Fault) -> bool {
        matches!(fault, Fault::Rpc { .. } | Fault::Malformed(_) | Fault::Ignored(_))
    }

    fn redactor(&self) -> &Redactor {
        &self.redactor
    }
}
