//! The windows of a run. Each ends where the next starts, so every event falls in exactly one.

use std::time::Duration;

use serde::Serialize;

use crate::sandbox::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// toolvet's own work, during which no code of the server's runs.
    Preparation,
    Install,
    Start,
    Call,
    Idle,
    Listing,
    Shutdown,
}

#[derive(Clone)]
pub struct Span {
    pub phase: Phase,
    /// The tool, or the package and its script.
    pub name: Option<String>,
    pub start: Moment,
    pub end: Moment,
    /// Each file that was written in it and held a canary at its end, with the canary's place.
    pub stored_canaries: Vec<(String, &'static str)>,
}

#[derive(Clone)]
pub struct Timeline {
    pub spans: Vec<Span>,
}

impl Timeline {
    pub fn starting_now() -> Self {
        let mut timeline = Self { spans: Vec::new() };
        timeline.open(Phase::Preparation, None);
        timeline
    }

    /// Returns the window's index.
    pub fn open(&mut self, phase: Phase, name: Option<&str>) -> usize {
        let now = self.close();
        if phase == Phase::Preparation && self.spans.last().is_some_and(|last| last.phase == phase) {
            return self.spans.len() - 1;
        }
        tracing::debug!(?phase, "a new window of the timeline opens");
        self.spans.push(Span { phase, name: name.map(Into::into), start: now, end: now, stored_canaries: Vec::new() });
        self.spans.len() - 1
    }

    pub fn close(&mut self) -> Moment {
        let now = Moment::now();
        self.spans.last_mut().into_iter().for_each(|span| span.end = now);
        now
    }

    pub fn note_stored(&mut self, canaries: Vec<(String, &'static str)>) {
        if let Some(span) = self.spans.last_mut() {
            span.stored_canaries.extend(canaries);
        }
    }

    pub fn start(&self) -> Moment {
        self.spans[0].start
    }

    pub fn age(&self) -> Duration {
        Duration::from_micros(Moment::now().0.saturating_sub(self.start().0))
    }

    pub fn index_at(&self, moment: Moment) -> usize {
        self.spans.partition_point(|span| span.start <= moment).saturating_sub(1)
    }

    pub fn phase_at(&self, moment: Moment) -> Phase {
        self.spans[self.index_at(moment)].phase
    }
}
