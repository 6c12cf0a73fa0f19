//! Live inspection, through the real binary: against the official SDKs, and against a mock that misbehaves.

#[path = "../common/mod.rs"]
mod common;

mod bounds;
mod catalogs;
mod connecting;
mod contract;
mod credentials;
mod eras;
mod mock;
mod oauth;
mod protocol;
mod sdks;
mod tls;
