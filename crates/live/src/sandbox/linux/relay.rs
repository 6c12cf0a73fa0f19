//! Both ends of the socket that takes requests for the upstream host out of the sandbox's network.
//!
//! The socket has no name, and only toolvet and the supervisor hold it.

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::Mutex;
use std::thread;

use super::control;
use crate::mcp::locked;
use crate::sandbox::upstream::{Reply, Request};
use crate::sandbox::{Destination, RelayError, Upstream};

/// In toolvet. Returns the supervisor's end.
pub fn serve(upstream: Upstream) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    thread::Builder::new().spawn(move || {
        while let Ok((request, _)) = control::receive(&ours) {
            let _ = control::send(&ours, &upstream.forward(request), &[]);
        }
    })?;
    Ok(theirs)
}

/// In the supervisor.
pub struct Relay {
    pub destination: Destination,
    socket: Mutex<UnixStream>,
}

impl Relay {
    pub fn new(destination: Destination, socket: UnixStream) -> Self {
        Self { destination, socket: socket.into() }
    }

    /// One request at a time.
    pub fn pass(&self, request: &Request) -> Result<Reply, RelayError> {
        let socket = locked(&self.socket);
        let answer = control::send(&socket, request, &[]).and_then(|()| control::receive(&socket));
        answer.map_or(Err(RelayError::Ended), |(answer, _)| answer)
    }
}
