//! `observe`, through the real binary.

#![cfg(target_os = "linux")]
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "shared with the tests of `audit`")]
#[path = "../probes/lab.rs"]
mod lab;
#[allow(dead_code, reason = "shared with the tests of `inspect`")]
#[path = "../inspect/tls.rs"]
mod tls;

mod calls;
mod evidence;
mod facts;
mod interruptions;
mod observed;
mod real_servers;
mod refusals;
mod upstream;
