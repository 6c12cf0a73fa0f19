//! toolvet's knowledge as data: the rule files beside this folder, and the language that they are written in.
//!
//! `build.rs` checks the files and embeds them, so a scan parses no YAML. The supported interface is the command line
//! and the file formats, and this library may change in any release.

/// What the build script embedded under `name`, read when it is first used.
macro_rules! embedded {
    ($name:literal) => {
        LazyLock::new(|| {
            serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/", $name, ".json")))
                .expect("the build script wrote it")
        })
    };
}

pub mod built_in;
pub mod commands;
mod context_cues;
mod credential_files;
mod example;
mod family;
pub mod flow;
pub mod language;
#[cfg(test)]
mod language_tests;
mod role;
mod rule;
mod severity;
mod token_shapes;
mod tool_signs;

use std::sync::LazyLock;

pub use context_cues::{ContextCue, ContextCues};
pub use credential_files::{CredentialFiles, PathPattern};
pub use example::{Example, Examples};
pub use family::Family;
pub use role::Role;
pub use rule::{Confidence, Pattern, Rule, Verdict};
pub use severity::{Severity, Threshold};
pub use token_shapes::{MIN_TOKEN_LEN, TOKEN_PUNCTUATION, TokenBody, TokenKind, TokenShape};
pub use tool_signs::{ToolSign, ToolSigns};

/// A constant for each word class of `language/words.yaml`.
pub mod classes {
    pub use crate::language::Classes;

    include!(concat!(env!("OUT_DIR"), "/classes.rs"));
}

pub static LANGUAGE: LazyLock<language::Language> = LazyLock::new(|| {
    let files = serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/language.json")));
    language::Language::compile(files.expect("the build script wrote it"))
        .expect("the build script compiled the same files")
});
/// How many phrases [`LANGUAGE`] has.
pub const PHRASE_COUNT: usize = include!(concat!(env!("OUT_DIR"), "/phrase_count.rs"));
pub static PROGRAM_TABLES: [LazyLock<commands::ProgramTable>; 4] = [
    embedded!("commands-runners"),
    embedded!("commands-wrappers"),
    embedded!("commands-interpreters"),
    embedded!("commands-utilities"),
];
pub static COMMAND_PATTERNS: LazyLock<commands::CommandPatterns> = embedded!("commands-patterns");
pub static EXFILTRATION_WORDS: LazyLock<commands::ExfiltrationWords> = embedded!("commands-exfiltration");
pub static CONTEXT_CUES: LazyLock<ContextCues> = embedded!("language-contexts");
pub static VENDORS: LazyLock<flow::Vendors> = embedded!("flow-vendors");
pub static CALLS: LazyLock<flow::Calls> = embedded!("flow-calls");
pub static PROCEDURES: LazyLock<flow::Procedures> = embedded!("flow-procedures");
pub static FLOW_FILES: LazyLock<flow::FlowFiles> = embedded!("flow-files");
pub static KNOWN_COMMANDS: LazyLock<Vec<flow::KnownCommand>> = embedded!("flow-commands");
pub static CREDENTIAL_FILES: LazyLock<CredentialFiles> = embedded!("credential-files");
pub static TOOL_SIGNS: LazyLock<ToolSigns> = embedded!("language-capabilities");
pub static TOKEN_SHAPES: LazyLock<Vec<TokenShape>> = embedded!("token-shapes");

/// OSV records of MCP servers, as a JSON list.
pub const ADVISORIES: &[u8] = include_bytes!("../advisories.json");
/// The learned model's weights, which `crates/train` writes.
pub const CLASSIFIER: &[u8] = include_bytes!("../classifier.bin");
/// One `registry name` a line.
pub const POPULAR_PACKAGES: &str = include_str!("../popular-packages.txt");
