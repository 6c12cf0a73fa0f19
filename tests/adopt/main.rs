//! Adopting toolvet and living with it: sync, init, fix, waive, known findings and drift, through the real binary.

#![cfg(unix)]
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code, reason = "the tests of inspect use the rest")]
#[path = "../inspect/issuer.rs"]
mod issuer;
#[allow(dead_code, reason = "the tests of inspect use the rest")]
#[path = "../inspect/mock.rs"]
mod mock;
#[allow(dead_code, reason = "the tests of inspect use the rest")]
#[path = "../inspect/tls.rs"]
mod tls;

mod changed;
mod fix;
mod guarded;
mod init;
mod known;
mod stories;
mod sync;
mod waive;
#[cfg(target_os = "linux")]
mod walk;

use std::collections::BTreeMap;
use std::path::PathBuf;

use common::*;
use serde_json::{Value, json};

const GATED: &str = "scan --policy toolvet-policy.yaml --baseline toolvet-baseline.json";

fn skill(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Writes {name}.\n---\n\n{body}\n")
}

fn hook(command: &str) -> Value {
    json!({ "hooks": { "PostToolUse": [{ "matcher": "Edit", "hooks": [{ "type": "command", "command": command }] }] } })
}

/// Every file of the working folder, with its bytes.
fn contents(project: &Project) -> BTreeMap<PathBuf, Vec<u8>> {
    files_under(&project.path("")).into_iter().map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}

#[test]
fn the_manual_works_as_written() {
    follow_page("docs/adopting.md", &Project::with_copy_of("examples"));
}
