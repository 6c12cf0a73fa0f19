//! The time and the bytes that a server may use up.

use std::time::{Duration, Instant};

use super::{Fault, Limit};

pub struct Budget {
    time: Duration,
    started: Instant,
    received: usize,
}

impl Budget {
    pub const RESPONSE_BYTES: usize = 16 << 20;
    pub const TOTAL_BYTES: usize = 64 << 20;

    pub fn starting_now(time: Duration) -> Self {
        Self { time, started: Instant::now(), received: 0 }
    }

    pub fn renew(&mut self) {
        *self = Self::starting_now(self.time);
    }

    pub fn time_left(&self) -> Result<Duration, Fault> {
        self.time.checked_sub(self.started.elapsed()).filter(|left| !left.is_zero()).ok_or(self.timed_out())
    }

    pub fn timed_out(&self) -> Fault {
        Fault::TimedOut(self.time)
    }

    /// Counts `bytes` more, which bring the response that they belong to up to `of_response`.
    pub fn spend(&mut self, bytes: usize, of_response: usize) -> Result<(), Fault> {
        self.received += bytes;
        if of_response > Self::RESPONSE_BYTES {
            return Err(Limit::Response { bytes: Self::RESPONSE_BYTES }.into());
        }
        if self.received > Self::TOTAL_BYTES {
            return Err(Limit::Responses { bytes: Self::TOTAL_BYTES }.into());
        }
        self.time_left().map(drop)
    }
}
