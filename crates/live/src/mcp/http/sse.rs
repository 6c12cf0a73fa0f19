//! The stream of the old HTTP+SSE transport: one GET that names where to POST, and then carries every reply.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::{io, thread};

use reqwest::blocking::Response;
use url::Url;

use super::events::Events;
use super::wire;
use crate::mcp::{Budget, Fault};

const CHUNK_BYTES: usize = 1 << 14;

pub(super) struct EventStream {
    /// Read on a thread, since a reply may come before its POST is answered.
    chunks: Receiver<Vec<u8>>,
    events: Events,
    messages: VecDeque<Vec<u8>>,
}

impl EventStream {
    pub fn read(reply: Response) -> Result<Self, Fault> {
        let (body, (sender, chunks)) = (wire::decoded(reply)?, mpsc::sync_channel(Budget::TOTAL_BYTES / CHUNK_BYTES));
        thread::spawn(move || pass_on(body, &sender));
        Ok(Self { chunks, events: Events::default(), messages: VecDeque::new() })
    }

    /// Where to POST. `base` is the stream's own address.
    pub fn endpoint(&mut self, base: &Url, budget: &mut Budget) -> Result<Url, Fault> {
        loop {
            match &self.events.endpoint {
                Some(data) => return post_address(base, &String::from_utf8_lossy(data)),
                None => self.receive(budget)?,
            }
        }
    }

    pub fn next_message(&mut self, budget: &mut Budget) -> Result<Vec<u8>, Fault> {
        loop {
            match self.messages.pop_front() {
                Some(message) => return Ok(message),
                None => self.receive(budget)?,
            }
        }
    }

    fn receive(&mut self, budget: &mut Budget) -> Result<(), Fault> {
        let chunk = self.chunks.recv_timeout(budget.time_left()?).map_err(|error| match error {
            RecvTimeoutError::Timeout => budget.timed_out(),
            RecvTimeoutError::Disconnected => Fault::StreamEnded,
        })?;
        budget.spend(chunk.len(), self.events.pending_bytes() + chunk.len())?;
        self.messages.extend(self.events.feed(&chunk));
        Ok(())
    }
}

/// Closes the stream once nobody listens, which it finds out at the next event or when a read times out.
fn pass_on(mut body: impl Read, chunks: &SyncSender<Vec<u8>>) {
    let is_silence = |error: &io::Error| {
        error.get_ref().and_then(|inner| inner.downcast_ref()).is_some_and(reqwest::Error::is_timeout)
    };
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let count = match body.read(&mut buffer) {
            Ok(count @ 1..) => count,
            Err(error) if is_silence(&error) => 0,
            _ => return,
        };
        if chunks.send(buffer[..count].into()).is_err() {
            return;
        }
    }
}

/// Credentials go with each POST, so the server may not send them to another origin.
pub(super) fn post_address(base: &Url, written: &str) -> Result<Url, Fault> {
    let url = base.join(written.trim()).map_err(|_| Fault::malformed("the `endpoint` event holds no address"))?;
    if url.origin() != base.origin() || !url.username().is_empty() || url.password().is_some() {
        return Err(Fault::new("the `endpoint` event points to another origin, where toolvet sends nothing"));
    }
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_go_to_the_streams_own_origin() {
        let at = |written| post_address(&"https://a.test/v1/sse".parse().unwrap(), written).ok().map(String::from);
        assert_eq!(at("messages?id=1\n").as_deref(), Some("https://a.test/v1/messages?id=1"));
        assert_eq!(at("https://a.test:443/m").as_deref(), Some("https://a.test/m"));
        for other in ["//b.test/m", "http://a.test/m", "https://a.test:8443/m", "https://u:p@a.test/m", "data:,x"] {
            assert_eq!(at(other), None, "{other}");
        }
    }
}
