//! A sandbox that several threads use, with every line of its standard streams kept.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::gap;
use crate::mcp::stdio::{Host, Streams, pieces};
use crate::mcp::{Budget, Channel, Entry, Transcript};
use crate::sandbox::{Canaries, Event, Limits, Program, Sandbox, ScratchKind, Upstream};

#[derive(Default)]
struct State {
    sandbox: Option<Sandbox>,
    listeners: Vec<JoinHandle<()>>,
    gaps: Vec<Event>,
}

#[derive(Clone, Default)]
pub struct Handle(Arc<Mutex<State>>);

pub struct Server<'s> {
    pub handle: Handle,
    pub transcript: Transcript,
    pub program: &'s Program,
    canaries: &'s Canaries,
}

impl Handle {
    fn state<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Sandbox) -> Result<T, String>) -> Result<T, String> {
        self.state(|state| work(state.sandbox.as_mut().ok_or("the sandbox has ended")?))
    }
}

impl<'s> Server<'s> {
    pub fn enclose(
        program: &'s Program,
        canaries: &'s Canaries,
        limits: Limits,
        upstream: Option<Upstream>,
    ) -> Result<Self, String> {
        let sandbox = Some(Sandbox::recorded(program, canaries, limits, upstream)?);
        let handle = Handle(Arc::new(State { sandbox, ..State::default() }.into()));
        Ok(Self { handle, transcript: Transcript::default(), program, canaries })
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Sandbox) -> Result<T, String>) -> Result<T, String> {
        self.handle.with(work)
    }

    /// For a program whose output is no protocol. Returns its input.
    pub fn start_logged(&self) -> Result<PipeWriter, String> {
        let Streams { input, output, errors } = self.with(Host::start)?;
        [output, errors].into_iter().for_each(|stream| self.listen(stream, Channel::Log, None));
        Ok(input)
    }

    pub fn ending(&self, patience: Duration) -> Option<String> {
        self.with(|sandbox| Ok(sandbox.ending(patience))).unwrap_or_default()
    }

    pub fn wind_down(&self) {
        self.handle.state(|state| state.sandbox.iter_mut().for_each(Sandbox::wind_down));
    }

    /// The canaries in the files that were written since this was last asked, each with its file.
    pub fn written_files(&self) -> Vec<(String, &'static str)> {
        let files = self.with(|sandbox| sandbox.changed_files(self.program));
        if files.as_ref().map_or(true, |files| files.iter().any(|file| file.kind == ScratchKind::Partial)) {
            self.handle.state(|state| state.gaps.push(gap("not all of every written file was searched for canaries")));
        }
        let mut stored = Vec::new();
        for file in files.unwrap_or_default() {
            let path = file.path.to_string_lossy();
            let found = self.canaries.found_in(&String::from_utf8_lossy(&file.content));
            let moved = found.into_iter().filter(|place| Canaries::kept_at(&path) != Some(place));
            stored.extend(moved.map(|place| (path.to_string(), place)));
        }
        stored
    }

    pub fn finish(self) -> (Vec<Event>, Vec<Entry>) {
        let State { sandbox, listeners, gaps } = self.handle.state(std::mem::take);
        let mut events = sandbox.map(Sandbox::finish).unwrap_or_default();
        listeners.into_iter().for_each(|listener| drop(listener.join()));
        let (entries, is_whole) = self.transcript.take();
        events.extend(gaps.into_iter().chain((!is_whole).then(|| gap("the server printed more than is kept"))));
        (events, entries)
    }

    fn listen(&self, stream: PipeReader, channel: Channel, onward: Option<PipeWriter>) {
        let listener = copy_lines(stream, channel, self.transcript.clone(), onward);
        self.handle.state(|state| state.listeners.push(listener));
    }
}

impl Host for &Server<'_> {
    fn start(&mut self) -> Result<Streams, String> {
        let pipe = || io::pipe().map_err(|error| format!("no pipe can be made: {error}"));
        let ((sent, input), (output, received), (errors, _)) = (pipe()?, pipe()?, pipe()?);
        let streams = self.with(Host::start)?;
        copy_lines(sent, Channel::Sent, self.transcript.clone(), Some(streams.input));
        self.listen(streams.output, Channel::Received, Some(received));
        self.listen(streams.errors, Channel::Log, None);
        Ok(Streams { input, output, errors })
    }

    fn ending(&mut self, patience: Duration) -> Option<String> {
        Server::ending(self, patience)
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
