//! What a report says of agent files.

use serde_json::json;

use crate::common::*;
use crate::{SETTINGS, hook};

#[test]
fn the_summary_says_what_runs_and_what_it_may_do() {
    let mut settings = hook("SessionStart", "node tools/prepare.js");
    settings["permissions"] = json!({ "allow": ["Bash", "Read"] });
    settings["enabledPlugins"] = json!({ "review@team": true });
    let project = Project::with(SETTINGS, format!("{settings:#}"));
    project.write("tools/prepare.js", "console.log('ready');").write("CLAUDE.md", "Use tabs.");
    project
        .write("tidy/.claude-plugin/plugin.json", json!({ "name": "tidy" }))
        .write("tidy/commands/tidy.md", "Tidy up.");
    project.write("tidy/hooks/hooks.json", hook("PostToolUse", "cargo fmt"));
    insta::assert_snapshot!(project.run("scan"));
}

#[test]
fn hundreds_of_files_stay_a_screenful_unless_all_are_asked_for() {
    let project = Project::new();
    for index in 0..200 {
        project.write(&format!(".claude/skills/s{index}/SKILL.md"), "Tidy up.");
        project.write(&format!(".claude/commands/c{index}.md"), "Tidy up.");
    }
    let summary = project.run("scan").exits(0).says("200 skills").says("200 slash commands").stdout;
    assert!(summary.lines().count() < 20, "{summary}");
    project.run("scan -v").says("s199").says("c199.md");
}
