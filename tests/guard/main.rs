//! The guard, through the real binary: between a test that plays both sides, and between the official SDKs.

#![cfg(unix)]
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of `inspect` use the rest")]
#[path = "../inspect/issuer.rs"]
mod issuer;
#[allow(dead_code, reason = "the tests of `inspect` use the rest")]
#[path = "../inspect/mock.rs"]
mod mock;
#[allow(dead_code, reason = "the tests of `inspect` use the rest")]
#[path = "../inspect/tls.rs"]
mod tls;

mod install;
mod launches;
mod listings;
mod messages;
mod process;
mod remote;
mod scanning;
mod sdks;
mod session;

#[test]
fn the_manual_is_true() {
    common::follow_page("docs/guard.md", &common::Project::new());
}
