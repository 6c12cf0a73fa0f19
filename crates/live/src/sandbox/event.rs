//! What a server was seen to do, and when.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub at: Moment,
    pub action: Action,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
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
    Detail(super::Detail),
}
