//! Starts the server, and gives the transport to it: its standard streams, or its port in the sandbox.

use std::io::PipeWriter;
use std::time::{Duration, Instant};

use super::server::Server;
use crate::mcp::stdio::Stdio;
use crate::mcp::{Secrets, Transport};
use crate::observe::Request;

const TICK: Duration = Duration::from_millis(50);

pub struct Link<'s> {
    request: &'s Request<'s>,
    server: &'s Server<'s>,
    /// An HTTP server's input, which stays open until it is to shut down.
    input: Option<PipeWriter>,
    #[cfg(unix)]
    bridge: Option<super::bridge::Bridge>,
}

impl<'s> Link<'s> {
    pub fn new(request: &'s Request<'s>, server: &'s Server<'s>) -> Self {
        Self {
            request,
            server,
            input: None,
            #[cfg(unix)]
            bridge: None,
        }
    }

    pub fn start(&mut self) -> Result<Box<dyn Transport + 's>, String> {
        let timeout = self.request.options.timeout;
        let Some((port, path)) = self.request.http else {
            return Ok(Box::new(Stdio::new(self.server, timeout, Secrets::default())));
        };
        self.input = Some(self.server.start_logged()?);
        let deadline = Instant::now() + timeout;
        while self.server.with(|sandbox| sandbox.connect(port)).is_err() {
            if let Some(ending) = self.server.ending(TICK) {
                return Err(format!("the server {ending} before it listened on port {port}"));
            } else if Instant::now() > deadline || self.request.is_interrupted() {
                return Err(format!("nothing listens on port {port}; check --http-port, or raise --timeout"));
            }
        }
        self.connect(port, path)
    }

    #[cfg(unix)]
    fn connect(&mut self, port: u16, path: &str) -> Result<Box<dyn Transport + 's>, String> {
        use crate::mcp::Budget;
        use crate::mcp::http::{Endpoint, Http};

        let endpoint = Endpoint::parse(&format!("http://127.0.0.1:{port}{path}"), true);
        let endpoint = endpoint.map_err(|cause| format!("--http-path: {cause}"))?;
        let bridge = super::bridge::Bridge::open(self.server.handle.clone(), port);
        let bridge = self.bridge.insert(bridge.map_err(|error| format!("no socket file can be made: {error}"))?);
        let budget = Budget::starting_now(self.request.options.timeout);
        let http = Http::through(&bridge.socket(), &endpoint, budget, self.server.transcript.clone());
        Ok(Box::new(http.map_err(|error| error.to_string())?))
    }

    #[cfg(not(unix))]
    fn connect(&mut self, _: u16, _: &str) -> Result<Box<dyn Transport + 's>, String> {
        Err("this needs Linux".into())
    }
}
