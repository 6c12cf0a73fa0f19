//! One line on standard error that says what is being waited for. Only a terminal gets it.

use std::io::{self, IsTerminal, Write};

use toolvet_core::secret::{Redactor, Safe};

const CLEAR_LINE: &str = "\r\x1b[2K";

pub struct Progress {
    /// `None` where nothing is shown.
    server: Option<Safe>,
    listener: Option<Box<Listener>>,
}

type Listener = dyn Fn(&str) + Send + Sync;

impl Progress {
    pub fn is_shown() -> bool {
        io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn about(server: &str) -> Self {
        // A line that wraps could not be cleared.
        Self { server: Self::is_shown().then(|| Redactor::default().shortened(server, 28)), listener: None }
    }

    /// For one server among several, whose lines are drawn together.
    pub fn told_to(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { server: None, listener: Some(Box::new(listener)) }
    }

    pub fn show(&self, step: &str) {
        self.listener.iter().for_each(|listener| listener(step));
        if let Some(server) = &self.server {
            let _ = write!(io::stderr(), "{CLEAR_LINE}{server}: {}", Safe::new(step));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.server.is_some() {
            let _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    }
}
