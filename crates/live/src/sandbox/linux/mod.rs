//! The isolated sandbox: namespaces, a seccomp filter, a tracer and a sinkhole.
//!
//! ```text
//! toolvet ── supervisor (new user and network namespaces; the sinkhole)
//!              └─ strace ── bwrap (new mount, pid and ipc namespaces) ── init ── server
//! ```
//!
//! One socket joins toolvet to the init, which is process 1. However toolvet ends, that socket
//! closes, the init exits, and the kernel ends everything else.

mod control;
mod http;
mod init;
mod isolated;
mod isolation;
mod layout;
mod loader;
mod network;
mod relay;
mod requests;
mod seccomp;
mod sinkhole;
mod supervisor;
mod tls;
pub(super) mod trace;

use std::ffi::OsString;

use control::{INIT, SUPERVISOR};
pub(super) use isolated::Isolated;

pub(super) fn enter_if_helper(arguments: &[OsString]) {
    let result = match arguments {
        [_, role] if role == SUPERVISOR => supervisor::run(),
        [_, role] if role == INIT => init::run(),
        _ => return,
    };
    if let Err(error) = &result {
        eprintln!("{error}");
    }
    std::process::exit(i32::from(result.is_err()));
}
