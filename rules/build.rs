//! Checks the data files and embeds them as JSON, which is many times quicker to read than YAML.

#![allow(dead_code, unused_imports, reason = "the library uses the rest of the shared modules")]

#[path = "build/files.rs"]
mod files;
#[path = "build/language.rs"]
mod language_files;
#[path = "build/rule_files.rs"]
mod rule_files;

// The types of the data, which the library shares.
#[path = "src/commands.rs"]
mod commands;
#[path = "src/context_cues.rs"]
mod context_cues;
#[path = "src/credential_files.rs"]
mod credential_files;
#[path = "src/example.rs"]
mod example;
#[path = "src/family.rs"]
mod family;
#[path = "src/flow.rs"]
mod flow;
#[path = "src/language/mod.rs"]
mod language;
#[path = "src/role.rs"]
mod role;
#[path = "src/rule.rs"]
mod rule;
#[path = "src/severity.rs"]
mod severity;
#[path = "src/token_shapes.rs"]
mod token_shapes;
#[path = "src/tool_signs.rs"]
mod tool_signs;

use commands::{CommandPatterns, ExfiltrationWords, ProgramTable};
use context_cues::ContextCues;
use credential_files::CredentialFiles;
use files::{Refusal, embed};
use flow::{Calls, FlowFiles, KnownCommand, Procedures, Vendors};
use token_shapes::TokenShape;
use tool_signs::ToolSigns;

fn main() {
    println!("cargo::rerun-if-changed=.");
    if let Err(refusal) = embed_all() {
        refusal.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn embed_all() -> Result<(), Refusal> {
    language_files::embed(&rule_files::embed()?)?;
    for table in ["runners", "wrappers", "interpreters", "utilities"] {
        embed(&format!("commands/{table}.yaml"), ProgramTable::check)?;
    }
    embed("commands/patterns.yaml", CommandPatterns::check)?;
    embed("commands/exfiltration.yaml", ExfiltrationWords::check)?;
    embed("language/contexts.yaml", ContextCues::check)?;
    embed("language/capabilities.yaml", ToolSigns::check)?;
    embed("flow/vendors.yaml", Vendors::check)?;
    embed("flow/calls.yaml", Calls::check)?;
    embed("flow/procedures.yaml", Procedures::check)?;
    embed("flow/files.yaml", FlowFiles::check)?;
    embed("flow/commands.yaml", |commands: &Vec<KnownCommand>| commands.iter().try_for_each(KnownCommand::check))?;
    embed("credential-files.yaml", CredentialFiles::check)?;
    embed("token-shapes.yaml", |shapes: &Vec<TokenShape>| shapes.iter().try_for_each(TokenShape::check))?;
    Ok(())
}
