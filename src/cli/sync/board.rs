//! A line of progress for each server, on standard error. Without a terminal, each is written once, at its end.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use crate::cli::live::Progress;
use toolvet_core::secret::{Redactor, Safe};

#[derive(Clone)]
pub struct Board(Arc<Mutex<State>>);

struct State {
    names: Vec<Safe>,
    /// The step that each running server is at.
    running: BTreeMap<usize, Safe>,
    finished: usize,
    /// How many lines of running servers are on the screen. `None` where none are shown.
    drawn: Option<usize>,
}

impl Board {
    pub fn new<'n>(ids: impl Iterator<Item = &'n String>) -> Self {
        // A line that wraps could not be cleared, and a log would push the lines up.
        let names = ids.map(|id| Redactor::default().shortened(id, 28)).collect();
        let drawn = (Progress::is_shown() && !tracing::enabled!(tracing::Level::INFO)).then_some(0);
        Self(Arc::new(Mutex::new(State { names, running: BTreeMap::new(), finished: 0, drawn })))
    }

    pub fn progress(&self, index: usize) -> Progress {
        let board = self.clone();
        Progress::told_to(move |step| {
            if let Ok(mut state) = board.0.lock() {
                state.running.insert(index, Redactor::default().shortened(step, 28));
                state.draw("");
            }
        })
    }

    pub fn finish(&self, index: usize, outcome: &str) {
        if let Ok(mut state) = self.0.lock() {
            state.running.remove(&index);
            state.finished += 1;
            let line = format!("[{}/{}] {}: {outcome}\n", state.finished, state.names.len(), state.names[index]);
            let gap = if state.finished == state.names.len() { "\n" } else { "" };
            state.draw(&(line + gap));
        }
    }
}

impl State {
    /// `lasting` goes above the lines that are drawn again.
    fn draw(&mut self, lasting: &str) {
        let mut text = "\x1b[A\x1b[2K".repeat(self.drawn.unwrap_or(0)) + lasting;
        if self.drawn.is_some() {
            text.extend(self.running.iter().map(|(index, step)| format!("  ... {}: {step}\n", self.names[*index])));
            self.drawn = Some(self.running.len());
        }
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
