//! JSON-RPC in both protocol eras; transports and budgets.
//!
//! Nothing here limits which methods are sent. Each user of a [`Client`] does that for itself.

mod budget;
mod call;
mod client;
mod error;
pub mod http;
mod message;
mod secrets;
pub mod stdio;
mod transcript;

pub use budget::Budget;
pub use call::{CALL, CallOutcome};
pub use client::{Client, SERVER_INFO};
pub use error::{Error, Fault};
pub use message::{Incoming, Message, Response};
pub use secrets::{Secrets, is_distinctive, masked};
pub use toolvet_core::model::{Era, Revision};
pub use transcript::{Channel, Entry, Transcript};

/// Carries messages to one server, within a [`Budget`].
pub trait Transport {
    /// Sends a request and waits for its response, answering the server's own requests meanwhile.
    fn request(&mut self, id: u64, message: &Message) -> Result<Response, Fault>;

    fn notify(&mut self, message: &Message) -> Result<(), Fault>;

    /// Sends no request for this long. Where the server can send its own meanwhile, they are answered.
    fn wait(&mut self, time: std::time::Duration) -> Result<(), Fault> {
        std::thread::sleep(time);
        Ok(())
    }

    /// Ends the conversation. The next request starts a new one, which may be of the other era.
    fn hang_up(&mut self);

    /// Starts the limits that cover more than one request anew.
    fn renew_budget(&mut self);

    /// Whether this outcome of an opening request says that the server is not of that era.
    fn is_refusal(&self, fault: &Fault) -> bool;

    /// What the server was given or has handed out, and so could echo.
    fn secrets(&self) -> &Secrets;

    /// Capabilities that the client declares because of how it connects.
    fn client_capabilities(&self) -> serde_json::Value {
        serde_json::json!({})
    }
}
