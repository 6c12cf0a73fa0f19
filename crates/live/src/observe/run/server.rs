//! A sandbox that several threads use, with every line of its standard streams kept.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::Recorder;
use crate::mcp::stdio::{Host, Streams, pieces};
use crate::mcp::{Budget, Channel, Transcript, locked};
use crate::sandbox::{Canaries, Event, Program, Sandbox, SandboxError, ScratchKind, Upstream};

#[derive(Default)]
struct State {
    sandbox: Option<Sandbox>,
    listeners: Vec<JoinHandle<()>>,
}

#[derive(Clone, Default)]
pub struct Handle(Arc<Mutex<State>>);

pub struct Server<'s> {
    pub handle: Handle,
    pub transcript: Transcript,
    pub program: &'s Program,
    recorder: &'s Recorder,
}

impl Handle {
    fn state<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        work(&mut locked(&self.0))
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Sandbox) -> Result<T, SandboxError>) -> Result<T, SandboxError> {
        self.state(|state| work(state.sandbox.as_mut().ok_or(SandboxError::Ended)?))
    }
}

impl<'s> Server<'s> {
    pub fn open(
        program: &'s Program,
        recorder: &'s Recorder,
        transcript: Transcript,
        upstream: Option<Upstream>,
    ) -> Result<Self, SandboxError> {
        let sandbox =
            Some(Sandbox::detailed(program, &recorder.canaries, recorder.limits, recorder.log.clone(), upstream)?);
        let handle = Handle(Arc::new(State { sandbox, ..State::default() }.into()));
        Ok(Self { handle, transcript, program, recorder })
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Sandbox) -> Result<T, SandboxError>) -> Result<T, SandboxError> {
        self.handle.with(work)
    }

    /// For a program whose output is no protocol. Returns its input.
    pub fn start_logged(&self) -> Result<PipeWriter, SandboxError> {
        let Streams { input, output, errors } = self.with(Host::start)?;
        [output, errors].into_iter().for_each(|stream| self.listen(stream, Channel::Log, None));
        Ok(input)
    }

    pub fn ending(&self, timeout: Duration) -> Option<String> {
        self.with(|sandbox| Ok(sandbox.ending(timeout))).unwrap_or_default()
    }

    pub fn shut_down(&self) {
        self.handle.state(|state| state.sandbox.iter_mut().for_each(Sandbox::shut_down));
    }

    /// The canaries in the files that were written since this was last asked, each with its file.
    pub fn written_files(&self) -> Vec<(String, &'static str)> {
        let files = self.with(|sandbox| sandbox.changed_files(self.program));
        if files.as_ref().map_or(true, |files| files.iter().any(|file| file.kind == ScratchKind::Partial)) {
            self.recorder.log.push(Event::gap("not all of every written file was searched for canaries"));
        }
        let mut stored = Vec::new();
        for file in files.unwrap_or_default() {
            let path = file.path.to_string_lossy();
            let found = self.recorder.canaries.found_in(&String::from_utf8_lossy(&file.content));
            let moved = found.into_iter().filter(|place| Canaries::kept_at(&path) != Some(place));
            stored.extend(moved.map(|place| (path.to_string(), place)));
        }
        stored
    }

    /// Returns once all that the server did and printed has been recorded.
    pub fn finish(self) {
        let State { sandbox, listeners } = self.handle.state(std::mem::take);
        sandbox.into_iter().for_each(Sandbox::finish);
        listeners.into_iter().for_each(|listener| drop(listener.join()));
        if self.transcript.has_gap() {
            self.recorder.log.push(Event::gap("the server printed more than is kept"));
        }
    }

    fn listen(&self, stream: PipeReader, channel: Channel, onward: Option<PipeWriter>) {
        let listener = copy_lines(stream, channel, self.transcript.clone(), onward);
        self.handle.state(|state| state.listeners.push(listener));
    }
}

impl Host for &Server<'_> {
    type Error = SandboxError;

    fn start(&mut self) -> Result<Streams, SandboxError> {
        let pipe = || io::pipe().map_err(SandboxError::Pipe);
        let ((sent, input), (output, received), (errors, _)) = (pipe()?, pipe()?, pipe()?);
        let streams = self.with(Host::start)?;
        copy_lines(sent, Channel::Sent, self.transcript.clone(), Some(streams.input));
        self.listen(streams.output, Channel::Received, Some(received));
        self.listen(streams.errors, Channel::Log, None);
        Ok(Streams { input, output, errors })
    }

    fn ending(&mut self, timeout: Duration) -> Option<String> {
        Server::ending(self, timeout)
    }
}

/// Once `onward` takes no more, neither is `stream` read.
fn copy_lines(
    stream: PipeReader,
    channel: Channel,
    transcript: Transcript,
    mut onward: Option<PipeWriter>,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let mut is_inside_line = false;
        for line in pieces(stream, Budget::RESPONSE_BYTES as u64 + 1) {
            // A piece of a line could hold a piece of a secret, which no mask would find.
            let is_cut = line.len() > Budget::RESPONSE_BYTES && !line.ends_with(b"\n");
            if std::mem::replace(&mut is_inside_line, is_cut) || is_cut {
                transcript.note_gap();
            } else {
                transcript.add(channel, &line);
            }
            if onward.as_mut().is_some_and(|onward| onward.write_all(&line).is_err()) {
                if channel == Channel::Received {
                    transcript.note_gap();
                }
                break;
            }
        }
    })
}
