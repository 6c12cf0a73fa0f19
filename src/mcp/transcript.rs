//! Every message of a conversation as it passed, unredacted.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

const MOST_BYTES: usize = 256 << 20;
/// What an entry costs beside its text, so that empty lines fill the transcript too.
const ENTRY_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Sent,
    Received,
    /// What the server prints that is no part of the protocol.
    Log,
}

pub struct Entry {
    pub at: SystemTime,
    pub channel: Channel,
    pub text: String,
}

/// The entries, and how many bytes were offered.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<(Vec<Entry>, usize)>>);

impl Transcript {
    pub fn add(&self, channel: Channel, bytes: &[u8]) {
        let (entries, size) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *size += bytes.len() + ENTRY_BYTES;
        if *size <= MOST_BYTES {
            let text = String::from_utf8_lossy(bytes.trim_ascii_end()).into();
            entries.push(Entry { at: SystemTime::now(), channel, text });
        }
    }

    /// The entries so far, and whether those are all.
    pub fn take(&self) -> (Vec<Entry>, bool) {
        let (entries, size) = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        (entries, size <= MOST_BYTES)
    }
}
