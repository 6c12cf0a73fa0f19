//! Live inspection, through the real binary: against the official SDKs, and against a mock that misbehaves.

#[path = "../common/mod.rs"]
mod common;

mod bounds;
mod catalogs;
mod conformance;
mod connecting;
mod contract;
mod credentials;
mod eras;
mod issuer;
mod login;
mod mock;
mod oauth;
mod protocol;
mod sdks;
mod streams;
mod tls;
