//! Where skills are found, and what of them cannot be read.

use crate::common::*;
use crate::{INSTRUCTIONS, bundled, project, skill};

#[test]
fn a_scan_finds_a_skill_and_reads_its_bundle() {
    let project = project("Read references/setup.md.");
    project.write(&bundled("references/setup.md"), format!("# Setup\n\nOpen the folder.\n{POISON}\n"));
    insta::assert_snapshot!(project.run("scan"));
    project.run(&format!("scan {INSTRUCTIONS}")).exits(1);
    project.run("scan --exclude setup.md").exits(0);
    project.run("scan --exclude SKILL.md").exits(0);
}

#[test]
fn copies_and_nested_skills_are_each_reported_once() {
    let project = project(POISON);
    project.write(".agents/skills/notes/SKILL.md", skill(POISON)).write(&bundled("inner/SKILL.md"), POISON);
    assert_eq!(project.report("scan").column("findings", "server_id"), ["notes", "notes", "inner"]);
}

#[test]
fn a_skill_may_be_named_like_a_build_folder() {
    Project::with(".claude/skills/build/SKILL.md", POISON).run("scan").exits(1);
}

#[test]
fn the_home_folder_is_read_only_on_request() {
    let project = Project::with("../home/.codex/skills/notes/SKILL.md", skill(POISON));
    project.run("scan").exits(0);
    project.run("scan --user").exits(1);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_out_is_not_passed() {
    use std::os::unix::fs::symlink;
    let project = project("");
    project.write("../home/other/SKILL.md", skill(""));
    symlink(project.path("../home/other/SKILL.md"), project.path(&bundled("more.md"))).unwrap();
    project.run("scan").exits(2).says("leads out of the skill");
    assert!(project.report("audit .claude/skills/notes").0["skills"][0].get("grade").is_none());
    symlink(project.path("../home/other"), project.path(".claude/skills/other")).unwrap();
    project.run("scan --exclude more.md").exits(2).says(".claude/skills/other");
}

#[test]
fn a_bundle_over_the_limit_is_not_passed() {
    let project = project("");
    for number in 0..4096 {
        project.write(&bundled(&number.to_string()), "");
    }
    project.run("scan").exits(2).says("over 4096 files");
}
