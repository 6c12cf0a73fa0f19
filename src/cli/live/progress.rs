//! One line on standard error that says what is being waited for. Only a terminal gets it.

use std::io::{self, IsTerminal, Write};

use toolvet_core::secret::{Redactor, Safe};

const CLEAR_LINE: &str = "\r\x1b[2K";

pub struct Progress {
    /// `None` where nothing is shown.
    server: Option<Safe>,
}

impl Progress {
    pub fn about(server: &str) -> Self {
        let is_shown = io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        // A line that wraps could not be cleared.
        Self { server: is_shown.then(|| Redactor::default().shortened(server, 28)) }
    }

    pub fn show(&self, step: &str) {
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
