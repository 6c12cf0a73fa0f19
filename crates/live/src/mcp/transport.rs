//! What a client needs of stdio and of HTTP.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Fault, Message, Response};
use toolvet_core::secret::Redactor;

/// Carries messages to one server, within a [`Budget`](super::Budget).
pub trait Transport {
    /// Sends a request and waits for its response, answering the server's own requests meanwhile.
    fn request(&mut self, id: u64, message: &Message) -> Result<Response, Fault>;

    fn notify(&mut self, message: &Message) -> Result<(), Fault>;

    /// Sends no request for this long. Where the server can send its own meanwhile, they are answered.
    fn wait(&mut self, time: Duration) -> Result<(), Fault> {
        std::thread::sleep(time);
        Ok(())
    }

    /// Ends the conversation. The next request starts a new one, which may be of the other era.
    fn hang_up(&mut self);

    /// False for a transport that is older than that era.
    fn carries_stateless_era(&self) -> bool {
        true
    }

    /// Starts the limits that cover more than one request anew.
    fn renew_budget(&mut self);

    /// Whether this outcome of an opening request says that the server is not of that era.
    fn is_refusal(&self, fault: &Fault) -> bool;

    /// It knows the credentials that the server was given or has handed out, and so could echo.
    fn redactor(&self) -> &Redactor;

    /// Capabilities that the client declares because of how it connects.
    fn client_capabilities(&self) -> Value {
        json!({})
    }
}
