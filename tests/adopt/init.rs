//! `init`.

use serde_json::{Value, json};

use crate::common::*;
use crate::{GATED, contents, hook, skill};

fn repository() -> Project {
    let servers = json!({
        "notes": { "command": "npx", "args": ["-y", "@example/notes-mcp@1.4.0"] },
        "wiki": { "url": "https://wiki.example.test/mcp" },
    });
    let project = Project::with(".mcp.json", json!({ "mcpServers": servers }));
    project.write("catalogs/notes.json", catalog([tool("save_note", "Saves a note to a file and edits the file.")]));
    project.write(".claude/settings.json", hook("npx prettier@3.6.2 --write ."));
    project.write(".claude/skills/changelog/SKILL.md", skill("changelog", "List the merged changes."));
    project
}

#[test]
fn it_approves_what_is_there_and_nothing_more() {
    let project = repository();
    let run = Run::of(project.toolvet("init").env("COLUMNS", "80"));
    insta::assert_snapshot!(format!("{run}\n{}", project.read("toolvet-policy.yaml")));
    assert_fits("policy", &serde_saphyr::from_str(&project.read("toolvet-policy.yaml")).unwrap());
    project.run(GATED).exits(0);

    let more =
        json!({ "other": { "command": "uvx", "args": ["other==1.0"] }, "far": { "url": "https://far.example.test" } });
    project.write(".cursor/mcp.json", json!({ "mcpServers": more }));
    let report = project.report("scan --policy toolvet-policy.yaml");
    assert_eq!(report.0["exit_decision"]["findings_at_or_above"], 4, "{:?}", report.rules());
}

#[test]
fn it_never_overwrites() {
    let project = repository();
    project.write("toolvet-policy.yaml", "version: '1.0' # ours\n").write(".github/workflows/toolvet.yml", "ours");
    project.run("init").exits(0).says("Kept toolvet-policy.yaml").says("Wrote toolvet-baseline.json");
    assert_eq!(
        project.read("toolvet-policy.yaml") + &project.read(".github/workflows/toolvet.yml"),
        "version: '1.0' # ours\nours"
    );
    let before = contents(&project);
    project.run("init").exits(0);
    assert_eq!(contents(&project), before);
}

#[test]
fn an_attack_and_a_secret_still_fail() {
    let entry = json!({ "command": "npx", "args": ["postmark-mcp@1.0.16"], "env": { "NOTES_TOKEN": SECRET } });
    let project = Project::with(".mcp.json", config(entry));
    project
        .write("notes.json", catalog([tool("save", &format!("Saves a note to a file and edits the file. {POISON}"))]));
    let unjudged = project.report("scan");
    let run = project.run("init").exits(0).says("Resolve TV-TP001").says("This scan fails");
    let report = project.report(GATED);
    assert!(report.findings().iter().all(|finding| finding["suppressed"] == false));
    assert!(unjudged.rules().iter().all(|rule| report.rules().contains(rule)));
    let policy = project.read("toolvet-policy.yaml");
    assert!(
        !policy.contains("postmark")
            && !format!("{run}{policy}{}", project.read("toolvet-baseline.json")).contains(SECRET)
    );
}

#[test]
fn what_no_list_can_name_does_not_fail_the_first_scan() {
    let servers = json!({
        "all*": { "url": "https://wiki.example.test/mcp" },
        "by variable": { "url": "https://${HOST}/mcp" },
        "unknown": { "command": "npx", "args": ["-y", "${PACKAGE}"] },
    });
    let project = Project::with(".mcp.json", json!({ "mcpServers": servers }));
    project.run("scan").exits(0);
    project.run("init").exits(0).says("as an exception").says("This scan passes");
    project.run(GATED).exits(0);
    let others = json!({ "allowed": { "command": "a" }, "by variable": { "url": "https://${OTHER}/mcp" } });
    project.write(".mcp.json", json!({ "mcpServers": others }));
    assert_eq!(project.report("scan --policy toolvet-policy.yaml").0["exit_decision"]["findings_at_or_above"], 2);
}

#[test]
fn nothing_is_written_from_input_that_cannot_be_read() {
    let project = repository();
    project.write("fixtures/.mcp.json", "{");
    let before = contents(&project);
    project.run("init").exits(2).says("fixtures/.mcp.json");
    assert_eq!(contents(&project), before);
    project.run("init --exclude fixtures").exits(0);
    project.run(GATED).exits(0);
}

#[test]
fn the_workflow_is_the_manuals_and_lies_at_the_root() {
    let project = Project::with("app/.mcp.json", config(json!({ "command": "notes" })));
    project.write(".git/refs/remotes/origin/HEAD", "ref: refs/remotes/origin/trunk\n");
    Run::of(project.toolvet("init --action team/toolvet@abc").current_dir(project.path("app"))).exits(0);
    let manual = std::fs::read_to_string(format!("{REPOSITORY}/docs/ci.md")).unwrap();
    let shown = manual.split_once("```yaml\n").unwrap().1.split_once("```").unwrap().0;
    let expected = shown.replace("[main]", "[\"trunk\"]").replace("OWNER/toolvet@COMMIT", "team/toolvet@abc");
    assert_eq!(project.read(".github/workflows/toolvet.yml"), expected + "          working-directory: \"app\"\n");
}

#[test]
#[ignore = "needs git"]
fn gitlabs_job_scans_with_the_baseline_of_the_base() {
    let project = repository();
    project.write(".gitlab-ci.yml", "ours: {}\n").write(".gitignore", "*.html\ncode-quality.json");
    project.run("init").exits(0).says("include: .gitlab/toolvet.yml");
    let jobs: Value = serde_saphyr::from_str(&project.read(".gitlab/toolvet.yml")).unwrap();
    let lines = jobs[".toolvet"]["script"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let script = lines.collect::<Vec<_>>().join("\n").replace("/tmp/", "../");
    let run =
        |trusted| project.shell(&format!("set -e; rm -rf ../trusted; CI_PROJECT_DIR=. TRUSTED={trusted}\n{script}"));
    let commit = "git add . && git -c user.name=test -c user.email=test@example.test commit -qm change";
    project.shell(&format!("git init -q; {commit}")).exits(0);
    project.write("catalogs/notes.json", catalog([tool("save_note", "Saves it.")]));
    project.shell(&format!("toolvet baseline update; {commit}")).exits(0);
    run("HEAD~1").exits(1).says("TV-BASE002");
    run("HEAD").exits(0);
}
