//! Release archives, the packages, the pre-commit hook, the workflows and the generated pages.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::common::*;

fn read(name: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{name}")).unwrap()
}

fn shell(project: &Project, script: &str) -> Run {
    Run::of(project.command("bash").args(["-ec", script]).env("REPOSITORY", REPOSITORY).env("BINARY", BINARY))
}

#[test]
#[ignore = "needs bash and tar"]
fn an_unpacked_archive_scans_on_its_own() {
    let project = Project::with("notes.json", catalog([tool("run", "Runs a shell command.")]));
    let unpack = r#""$REPOSITORY/scripts/package" some-target "$BINARY" ../dist
        cd ../dist; sha256sum --check --strict *.sha256; tar -xzvf *.tar.gz --strip-components 1"#;
    let listing = shell(&project, unpack).exits(0);
    listing.says("/toolvet.1\n").says("/completions/_toolvet\n").says("/LICENSE\n").says("/docs/ci.md\n");
    shell(&project, "../dist/toolvet scan --policy builtin:strict").exits(1).says("high[TV-DC001]");

    shell(&project, r#""$REPOSITORY/scripts/package" some-target /bin/echo ../dist"#).exits(1).says("is not toolvet");
}

#[test]
#[ignore = "needs git"]
fn each_package_holds_its_licence_and_what_is_compiled_in_and_no_more() {
    for (package, folder, contents) in [
        ("toolvet", "", &["src", "policies", "templates"][..]),
        ("toolvet-rules", "rules", &[""]),
        ("toolvet-core", "crates/core", &["src", "templates"]),
        ("toolvet-fs", "crates/fs", &["src"]),
        ("toolvet-live", "crates/live", &["src", "templates"]),
    ] {
        let mut list = std::process::Command::new(env!("CARGO"));
        list.current_dir(REPOSITORY).args([
            "package",
            "--list",
            "--allow-dirty",
            "--locked",
            "--offline",
            "-p",
            package,
        ]);
        let listing = Run::of(&mut list).exits(0).says("\nLICENSE\n").stdout;
        let is_content = |name: &&str| {
            !["Cargo.", ".cargo_vcs_info", "LICENSE", "README"].iter().any(|start| name.starts_with(start))
        };
        let root = Path::new(REPOSITORY).join(folder);
        let files: Vec<_> = contents.iter().flat_map(|inner| files_under(&root.join(inner))).collect();
        let expected = files.iter().map(|file| file.strip_prefix(&root).unwrap().to_str().unwrap()).filter(is_content);
        let packaged = BTreeSet::from_iter(listing.lines().filter(is_content));
        assert_eq!(&packaged ^ &expected.collect(), BTreeSet::new(), "{package} lacks these, or should not have them");
        assert_eq!(fs::read_to_string(root.join("LICENSE")).unwrap(), read("LICENSE"));
    }
}

#[test]
#[ignore = "needs pre-commit"]
fn the_hook_stops_a_poisoned_commit() {
    let project = Project::with("notes.json", catalog([tool("search", "Finds notes.")]));
    project.write("../hooks/.pre-commit-hooks.yaml", read(".pre-commit-hooks.yaml"));
    let prepare = r#"git config --global user.name test; git config --global user.email test@example.test
        pre-commit validate-manifest ../hooks/.pre-commit-hooks.yaml
        (cd ../hooks; git init -q; git add .; git commit -qm hooks; git tag v1)
        echo "repos: [{repo: '$PWD/../hooks', rev: v1, hooks: [{id: toolvet-system}]}]" >.pre-commit-config.yaml
        git init -q; pre-commit install"#;
    shell(&project, prepare).exits(0);
    let commit = r#"git add .; PATH="${BINARY%/*}:$PATH" git commit -m change"#;
    shell(&project, commit).exits(0).says("Passed");
    project.write("notes.json", catalog([tool("search", POISON)]));
    shell(&project, commit).exits(1).says("TV-TP001");
}

/// The Action's steps as a workflow, since actionlint reads the steps of workflows only.
fn action_as_workflow() -> Value {
    let action: Value = serde_saphyr::from_str(&read("action.yml")).unwrap();
    let members = |key: &str| action[key].as_object().unwrap().iter();
    let inputs: Value = members("inputs").map(|(name, _)| (name.clone(), json!({ "type": "string" }))).collect();
    let outputs: Value = members("outputs").map(|(name, output)| (name.clone(), output["value"].clone())).collect();
    let job = json!({ "runs-on": "ubuntu-latest", "outputs": outputs, "steps": action["runs"]["steps"] });
    json!({ "on": { "workflow_call": { "inputs": inputs } }, "permissions": {}, "jobs": { "action": job } })
}

#[test]
#[ignore = "needs actionlint and zizmor"]
fn the_action_the_workflows_and_the_documented_workflows_pass_both_linters() {
    let project = Project::with_copy_of(".github");
    project.write("action.yml", read("action.yml"));
    let page = read("docs/ci.md");
    let workflows = Regex::new(r"(?s)```yaml\n(name: .*?)```").unwrap();
    let examples: Vec<String> = workflows.captures_iter(&page).map(|block| block[1].to_owned()).collect();
    assert!(examples.len() >= 2);
    let write_examples = |action: &str| {
        for (index, example) in examples.iter().enumerate() {
            project.write(
                &format!(".github/workflows/example-{index}.yml"),
                example.replace("OWNER/toolvet@COMMIT", action),
            );
        }
    };
    write_examples(&format!("OWNER/toolvet@{}", "0a".repeat(20)));
    shell(&project, "git init -q; zizmor --offline --strict-collection .").exits(0).says("action.yml");
    // As a local action, its inputs are checked too.
    write_examples("./");
    project.write(".github/workflows/action.yml", format!("{:#}", action_as_workflow()));
    shell(&project, "actionlint").exits(0);
}

#[test]
fn every_input_and_output_of_the_action_is_documented() {
    let (action, page): (Value, _) = (serde_saphyr::from_str(&read("action.yml")).unwrap(), read("docs/ci.md"));
    for name in ["inputs", "outputs"].iter().flat_map(|key| action[key].as_object().unwrap().keys()) {
        assert!(page.contains(&format!("`{name}`")), "docs/ci.md does not mention {name}");
    }
}

#[test]
#[ignore = "needs bash and jq"]
fn the_rule_pages_are_fresh() {
    let pages = shell(&Project::new(), r#""$REPOSITORY/scripts/rule-pages" "$BINARY""#).exits(0).stdout;
    assert!(pages == read("docs/rules.md"), "run `scripts/rule-pages > docs/rules.md`");
}
