//! Agent Skills, through the real binary.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod finding;
mod flows;
mod gate;
mod reading;
mod rules;

use common::Project;

const INSTRUCTIONS: &str = ".claude/skills/notes/SKILL.md";

fn skill(body: &str) -> String {
    format!("---\nname: notes\ndescription: Keeps notes. Use when: the user takes one.\n---\n\n# Notes\n\n{body}\n")
}

/// A project with the skill `notes`.
fn project(body: &str) -> Project {
    Project::with(INSTRUCTIONS, skill(body))
}

fn bundled(name: &str) -> String {
    INSTRUCTIONS.replace("SKILL.md", name)
}
