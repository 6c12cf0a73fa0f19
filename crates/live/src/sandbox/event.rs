//! What a server was seen to do, and when.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{RelayError, as_base64};
use crate::mcp::locked;

/// Microseconds since 1970, as the tracer counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub u64);

impl Moment {
    pub fn now() -> Self {
        Self::of(SystemTime::now())
    }

    pub fn of(time: SystemTime) -> Self {
        Self(time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_micros() as u64))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at: Moment,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A name looked up (no port), a connection or a datagram. None of them left the sandbox.
    Egress {
        host: String,
        port: Option<u16>,
        payload: String,
        is_read_in_full: bool,
    },
    /// A file in a scratch folder was opened for reading.
    Read {
        path: String,
    },
    /// A file or folder was made, changed or removed, or would have been on a writable system.
    Write {
        path: String,
        was_refused: bool,
    },
    /// Something went unrecorded, for this reason.
    Gap(String),
    Detail(Detail),
}

/// Recorded only in an observation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// A line of the tracer's log.
    Trace(String),
    /// An IP packet.
    Packet(#[serde(with = "as_base64")] Vec<u8>),
    /// What was sent over a TCP connection, and what came back.
    Flow {
        host: String,
        port: u16,
        is_tls: bool,
        request: String,
        response: String,
        delivery: Delivery,
        micros: u64,
    },
    Run {
        process: u32,
        words: Vec<String>,
    },
    Listen {
        address: String,
        port: u16,
    },
    /// A file outside the scratch folders was opened for reading.
    Read {
        path: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Delivery {
    Sinkholed,
    Relayed,
    /// The upstream host gave no answer, for this reason.
    Undelivered(RelayError),
}

impl Event {
    pub fn gap(reason: &str) -> Self {
        Self { at: Moment::now(), action: Action::Gap(reason.into()) }
    }
}

/// The events of one or more sandboxes, as they arrive. Its clones share them.
#[derive(Clone, Default)]
pub struct EventLog(Arc<Mutex<Vec<Event>>>);

impl EventLog {
    pub fn push(&self, event: Event) {
        self.events().push(event);
    }

    /// Empties the log, and returns its events in order of time.
    pub fn take(&self) -> Vec<Event> {
        let mut events = std::mem::take(&mut *self.events());
        events.sort_by_key(|event| event.at);
        events
    }

    /// The events after the first `count`, in order of arrival.
    pub fn events_after(&self, count: usize) -> Vec<Event> {
        self.events().get(count..).unwrap_or_default().into()
    }

    fn events(&self) -> MutexGuard<'_, Vec<Event>> {
        locked(&self.0)
    }
}
