//! Every message of a conversation as it passed, unredacted.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;

use super::lock::locked;

const MAX_MESSAGE_BYTES: usize = 256 << 20;
/// A log has room of its own, so that it cannot crowd the messages out.
const MAX_LOG_BYTES: usize = 4 << 20;
/// Of a longer log the end is kept too, since it says why a server failed.
const MAX_LOG_END_BYTES: usize = 64 << 10;
/// What an entry costs beside its text, so that empty lines fill the transcript too.
const ENTRY_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Sent,
    Received,
    /// What the server prints that is no part of the protocol.
    Log,
}

#[derive(Clone)]
pub struct Entry {
    pub at: SystemTime,
    pub channel: Channel,
    pub text: String,
}

#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    entries: Vec<Entry>,
    message_bytes: usize,
    log_bytes: usize,
    log_end: VecDeque<Entry>,
    log_end_bytes: usize,
    has_gap: bool,
}

impl Entry {
    fn cost(&self) -> usize {
        self.text.len() + ENTRY_BYTES
    }
}

impl Transcript {
    pub fn add(&self, channel: Channel, bytes: &[u8]) {
        let text = String::from_utf8_lossy(bytes.trim_ascii_end()).into();
        self.kept().add(Entry { at: SystemTime::now(), channel, text });
    }

    pub fn note_gap(&self) {
        self.kept().has_gap = true;
    }

    pub fn has_gap(&self) -> bool {
        self.kept().has_gap
    }

    /// The entries so far, with the end of a log that outgrew its limit.
    pub fn entries(&self) -> Vec<Entry> {
        let kept = self.kept();
        kept.entries.iter().chain(&kept.log_end).cloned().collect()
    }

    /// Those after the first `count`, for a reader that follows the transcript as it grows.
    pub fn entries_after(&self, count: usize) -> Vec<Entry> {
        self.kept().entries.get(count..).unwrap_or_default().into()
    }

    /// Empties the transcript, and returns its entries.
    pub fn take(&self) -> Vec<Entry> {
        let kept = std::mem::take(&mut *self.kept());
        kept.entries.into_iter().chain(kept.log_end).collect()
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        locked(&self.0)
    }
}

impl Kept {
    fn add(&mut self, entry: Entry) {
        let (offered, max) = match entry.channel {
            Channel::Log => (&mut self.log_bytes, MAX_LOG_BYTES),
            Channel::Sent | Channel::Received => (&mut self.message_bytes, MAX_MESSAGE_BYTES),
        };
        *offered = offered.saturating_add(entry.cost());
        if *offered <= max {
            self.entries.push(entry);
        } else if entry.channel == Channel::Log && entry.cost() <= MAX_LOG_END_BYTES {
            self.log_end_bytes += entry.cost();
            self.log_end.push_back(entry);
            while self.log_end_bytes > MAX_LOG_END_BYTES
                && let Some(oldest) = self.log_end.pop_front()
            {
                self.log_end_bytes -= oldest.cost();
                self.has_gap = true;
            }
        } else {
            self.has_gap = true;
        }
    }
}
