//! Live inspection, through the real binary: against the official SDKs, and against a mock that misbehaves.

#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
#[path = "../probes/lab.rs"]
#[expect(dead_code, reason = "only the servers are used here")]
mod lab;

mod bounds;
mod catalogs;
mod conformance;
mod connecting;
mod contract;
mod credentials;
mod eras;
mod issuer;
mod kinds;
mod login;
mod mock;
mod oauth;
mod protocol;
mod sdks;
mod streams;
mod tls;
