//! The manual's sample files and CI jobs, and its links.

use std::path::Path;

use regex::Regex;
use serde_json::{Value, json};

use crate::common::*;
use crate::page::Page;

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap()
}

fn assert_valid(policy: &Value) {
    Project::with("policy.json", policy).run("policy validate --policy policy.json").exits(0);
    assert_fits("policy", policy);
}

#[test]
fn every_sample_policy_is_valid() {
    let mut checked = 0;
    for page in Page::all() {
        for mut sample in page.blocks("yaml").map(|block| yaml(&block)) {
            if ["version", "defaults", "rules", "trust"].iter().any(|key| sample.get(key).is_some()) {
                sample["version"] = sample.get("version").cloned().unwrap_or("1.1".into());
                assert_valid(&sample);
                checked += 1;
            }
        }
    }
    assert!(checked >= 5);
}

/// A policy's own rules have the same format, and validating one runs its examples.
#[test]
fn the_sample_rule_matches_its_examples() {
    let mut rule = yaml(&Page::named("CONTRIBUTING.md").blocks("yaml").next().unwrap());
    rule["id"] = "SAMPLE".into();
    assert_valid(&json!({ "version": "1.0", "rules": { "custom": [rule] } }));
}

#[test]
#[ignore = "needs git"]
fn the_gitlab_job_scans_with_the_trusted_policy_keys_and_baseline() {
    let jobs = yaml(&Page::named("docs/ci.md").blocks("yaml").find(|block| block.starts_with(".toolvet:")).unwrap());
    let lines = |job: &str| jobs[job]["script"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let script = lines(".toolvet").collect::<Vec<_>>().join("\n").replace("/tmp/", "../");
    let commit = "git add . && git -c user.name=test -c user.email=test@example.test commit -qm change";

    let project = Project::with("notes.json", catalog([tool("search", "Finds notes.")]));
    // Each job has a new container.
    let run = |trusted: &str| project.shell(&format!("set -e; rm -rf ../trusted; TRUSTED={trusted}\n{script}"));
    project.write("toolvet-policy.yaml", "version: '1.0'\ntrust: {index: grades, signers: [team.pub]}");
    project.write("grades/index.txt", "").write(".gitignore", "team\n*.html\n*.xml\ncode-quality.json");
    project
        .shell(&format!("toolvet trust keygen --output team; toolvet baseline create; git init -q; {commit}"))
        .exits(0);
    project.write("notes.json", catalog([tool("search", "Finds all notes.")]));
    project.shell(&format!("toolvet baseline update; {commit}")).exits(0);
    run("HEAD~1").exits(1).says("TV-BASE002");
    for report in jobs[".toolvet"]["artifacts"]["reports"].as_object().unwrap().values() {
        assert!(project.read(report.as_str().unwrap()).contains("TV-BASE002"));
    }
    run("HEAD").exits(0);

    project.shell(&format!("rm team team.pub; toolvet trust keygen --output team; {commit}")).exits(0);
    run("HEAD~1").exits(1).says("Passed").says("team.pub").says("toolvet-approve");
    run("HEAD").exits(0);
    // This one needs a network.
    project.run(&format!("{} --help", lines("toolvet-drift").next().unwrap().trim_start_matches("toolvet"))).exits(0);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (link, mut checked) = (Regex::new(r"\]\(([^)#:\s]*)(?:#([^)]+))?\)").unwrap(), 0);
    let anchor = |heading: &str| {
        heading
            .trim_start_matches(['#', ' '])
            .to_lowercase()
            .replace(' ', "-")
            .replace(['`', ',', '\'', ':', '.', '+'], "")
    };
    for page in Page::all() {
        let own = Path::new(REPOSITORY).join(&page.name);
        for found in link.captures_iter(&page.passages().join("\n")) {
            let file = if found[1].is_empty() { own.clone() } else { own.with_file_name(&found[1]) };
            let has_heading = |wanted: regex::Match| {
                let text = std::fs::read_to_string(&file).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted.as_str())
            };
            assert!(file.exists() && found.get(2).is_none_or(has_heading), "{}: {}", page.name, &found[0]);
            checked += 1;
        }
    }
    assert!(checked >= 50);
}
