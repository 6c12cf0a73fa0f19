//! JSON-RPC in both protocol eras; transports and budgets.
//!
//! Nothing here limits which methods are sent. Each user of a [`Client`] does that for itself.

mod budget;
mod call;
mod client;
mod error;
pub mod http;
mod lock;
mod message;
mod methods;
pub mod stdio;
mod transcript;
mod transport;

pub use budget::Budget;
pub use call::CallOutcome;
pub use client::{Client, SERVER_INFO};
pub use error::{Error, Fault, Limit};
pub(crate) use lock::locked;
pub use message::{Incoming, Message, Response};
pub use methods::{CALL, CANCELLED, DISCOVER, INITIALIZE, INITIALIZED};
pub use toolvet_core::model::{Era, Revision};
pub use transcript::{Channel, Entry, Transcript};
pub use transport::Transport;
