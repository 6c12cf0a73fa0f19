//! Stands between a client and one server, and lets through only what a baseline and a policy approve.
//!
//! `filter` decides about each message and does no relaying. `local` and `remote` relay, and decide nothing.

mod approval;
mod client;
mod filter;
mod launch;
mod lines;
mod local;
mod log;
mod message;
mod offers;
mod remote;
mod replies;
mod requests;
mod withheld;

pub use approval::{Approval, Reason};
pub use filter::{Filter, Mode, Options};
pub use launch::Launch;
pub use local::{NotStarted, relay_process};
pub use log::{Log, with_given_secrets};
pub use remote::relay_http;
pub use replies::Replies;
pub use withheld::Withheld;

/// Huge pages speed up a scan. A guard, of which a client keeps one for each server, would only hold more memory.
pub fn avoid_huge_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
