//! Starts the server, and gives the transport to it: its standard streams, or its port in the sandbox.

use std::io::PipeWriter;
use std::time::{Duration, Instant};

use super::error::RunError;
use super::server::Server;
use crate::mcp::Transport;
use crate::mcp::stdio::Stdio;
use crate::observe::Request;
use toolvet_core::secret::Redactor;

const TICK: Duration = Duration::from_millis(50);

pub struct Connector<'s> {
    request: &'s Request<'s>,
    server: &'s Server<'s>,
    /// An HTTP server's input, which stays open until it is to shut down.
    input: Option<PipeWriter>,
    #[cfg(unix)]
    bridge: Option<super::bridge::Bridge>,
}

impl<'s> Connector<'s> {
    pub fn new(request: &'s Request<'s>, server: &'s Server<'s>) -> Self {
        Self {
            request,
            server,
            input: None,
            #[cfg(unix)]
            bridge: None,
        }
    }

    pub fn start(&mut self) -> Result<Box<dyn Transport + 's>, RunError> {
        let timeout = self.request.options.timeout;
        let Some((port, path)) = self.request.http else {
            return Ok(Box::new(Stdio::new(self.server, timeout, Redactor::default())));
        };
        self.input = Some(self.server.start_logged()?);
        let deadline = Instant::now() + timeout;
        while self.server.with(|sandbox| sandbox.connect(port)).is_err() {
            if let Some(ending) = self.server.ending(TICK) {
                return Err(RunError::EndedBeforeListening { ending, port });
            } else if Instant::now() > deadline || self.request.is_interrupted() {
                return Err(RunError::NotListening(port));
            }
        }
        self.connect(port, path)
    }

    #[cfg(unix)]
    fn connect(&mut self, port: u16, path: &str) -> Result<Box<dyn Transport + 's>, RunError> {
        use crate::mcp::Budget;
        use crate::mcp::http::{Endpoint, Http};

        let endpoint = Endpoint::parse(&format!("http://127.0.0.1:{port}{path}"), true)?;
        let bridge = super::bridge::Bridge::open(self.server.handle.clone(), port);
        let bridge = self.bridge.insert(bridge.map_err(RunError::Bridge)?);
        let budget = Budget::starting_now(self.request.options.timeout);
        let http = Http::through(&bridge.socket(), &endpoint, budget, self.server.transcript.clone());
        Ok(Box::new(http?))
    }

    #[cfg(not(unix))]
    fn connect(&mut self, _: u16, _: &str) -> Result<Box<dyn Transport + 's>, RunError> {
        Err(RunError::Bridge(std::io::ErrorKind::Unsupported.into()))
    }
}
