//! Attestations, the index, the policy's grade requirement and `serve`, through the real binary.

#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../inspect/mock.rs"]
mod mock;
#[allow(dead_code)]
#[path = "../inspect/tls.rs"]
mod tls;

#[cfg(target_os = "linux")]
mod chain;
mod faults;
mod gate;
mod index;
#[cfg(target_os = "linux")]
mod local;
mod policy;
mod remote;
mod serve;
mod signing;
mod team;
